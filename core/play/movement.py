"""The player's turning, looking and walking."""

import math

from core.base.clock import TICK, ticks
from core.command import Command
from core.geometry import EPSILON, Point, ahead, bearing, cell_of, cells_under
from core.level import PROP_RADIUS
from core.play.fixtures import walk_into
from core.player import MAX_STAMINA, PLAYER_RADIUS, PUSH_SECONDS, Player
from core.world import World

WALK_SPEED = 4.5
STRAFE_SPEED = 3.0
TURN_SPEED = 2.0  # radians a second
LOOK_SPEED, MAX_PITCH = 0.8, 0.35  # in rise per unit of distance
SPRINT_FACTOR = 1.6
STAMINA_SPENT, STAMINA_REGAINED = 30.0, 20.0  # a second
SECOND_WIND = 25.0  # stamina needed to sprint again after running out
PUSH_DISTANCE = 1.0
BUMP_REACH = 0.5  # a door starts to open this far ahead, so a walk hardly pauses
CORNER_ASSIST = 0.35  # clipping a corner by less than this slips round it


def move_player(world: World, command: Command) -> None:
    player = world.player
    player.angle = (player.angle + command.turn * TURN_SPEED * TICK) % math.tau
    pitch = player.pitch + command.look * LOOK_SPEED * TICK
    player.pitch = max(-MAX_PITCH, min(MAX_PITCH, pitch))

    throttle = math.hypot(command.forward, command.strafe)
    factor = _sprint(player, command.sprint and throttle > 0) * player.weapon.walk_factor
    if throttle:
        factor *= TICK / max(1.0, throttle)
        forward, right = (
            command.forward * WALK_SPEED * factor,
            command.strafe * STRAFE_SPEED * factor,
        )
        cos, sin = math.cos(player.angle), math.sin(player.angle)
        dx, dy = cos * forward - sin * right, sin * forward + cos * right
        start = player.at
        _slide(world, dx, dy)
        player.walked += math.dist(start, player.at)
        _, cell = world.grid.walls.ray(player.at, math.atan2(dy, dx), BUMP_REACH)
        if cell is not None:
            walk_into(world, cell)
    if "push" in player.timers:
        # The timer has already counted down once when the first share is due.
        share = PUSH_DISTANCE / (ticks(PUSH_SECONDS) - 1)
        _slide(world, *ahead((0.0, 0.0), player.hurt_from, -share))


def _sprint(player: Player, wanted: bool) -> float:
    if wanted and not player.winded:
        player.stamina = max(0.0, player.stamina - STAMINA_SPENT * TICK)
        player.winded = player.stamina == 0
        return SPRINT_FACTOR
    player.stamina = min(MAX_STAMINA, player.stamina + STAMINA_REGAINED * TICK)
    player.winded = player.winded and player.stamina < SECOND_WIND
    return 1.0


def _slide(world: World, dx: float, dy: float) -> None:
    player, walls = world.player, world.grid.player_walls
    start = player.at
    wanted = _round_bodies(world, start, (start[0] + dx, start[1] + dy))
    at = start
    for axis in (0, 1):
        at = _advance(world, at, axis, wanted[axis])
    if math.dist(at, start) < 0.3 * math.dist(wanted, start):
        at = _slip_past_corner(world, at, dx, dy)
    if walls.fits(at, PLAYER_RADIUS) and math.dist(_round_bodies(world, start, at), at) < 0.01:
        player.at = at


def _with(point: Point, axis: int, value: float) -> Point:
    return (value, point[1]) if axis == 0 else (point[0], value)


def _advance(world: World, at: Point, axis: int, value: float) -> Point:
    """Move along one axis, up to any wall."""
    if not world.grid.player_walls.fits(_with(at, axis, value), PLAYER_RADIUS):
        if value > at[axis]:
            value = math.ceil(at[axis] + PLAYER_RADIUS - 2 * EPSILON) - PLAYER_RADIUS
        else:
            value = math.floor(at[axis] - PLAYER_RADIUS + 2 * EPSILON) + PLAYER_RADIUS
    return _with(at, axis, value)


def _slip_past_corner(world: World, at: Point, dx: float, dy: float) -> Point:
    along, across = (0, 1) if abs(dx) > abs(dy) else (1, 0)
    beyond = _with(at, along, at[along] + (dx, dy)[along])
    for side in (1, -1):
        shifted = _with(beyond, across, at[across] + side * CORNER_ASSIST)
        if world.grid.player_walls.fits(shifted, PLAYER_RADIUS):
            return _advance(world, at, across, at[across] + side * math.hypot(dx, dy))
    return at


def _round_bodies(world: World, start: Point, to: Point) -> Point:
    """Push a destination out of any enemy or prop, so the player slides round it."""
    for enemy in sorted(world.crowd.touching(to, to, PLAYER_RADIUS), key=lambda enemy: enemy.id):
        nearest = min(enemy.radius + PLAYER_RADIUS, math.dist(enemy.at, start))
        if enemy.solid and math.dist(enemy.at, to) < nearest:
            to = ahead(enemy.at, bearing(enemy.at, to), nearest)
    for post in posts_near(world, to):
        nearest = min(PROP_RADIUS + PLAYER_RADIUS, math.dist(post, start))
        if math.dist(post, to) < nearest:
            to = ahead(post, bearing(post, to), nearest)
    return to


def posts_near(world: World, at: Point) -> list[Point]:
    """Solid props, which to the player are round."""
    if not world.grid.cluttered:
        return []
    cells = cells_under(at, PROP_RADIUS + PLAYER_RADIUS)
    posts = [post for cell in cells for post in world.posts.get(cell, ())]
    return posts + [keg.at for keg in world.kegs if cell_of(keg.at) in cells]
