"""Turns and walks the player, who slides along walls and round bodies."""

import math

from core.base.clock import TICK, ticks
from core.command import Command
from core.geometry import EPSILON, Point, ahead, bearing, cell_of, cells_under
from core.level import PROP_RADIUS
from core.play.fixtures import walk_into
from core.player import MAX_STAMINA, PLAYER_RADIUS, PUSH_SECONDS, Player
from core.world import World

WALK_SPEED = 4.5  # The player walks this many cells a second, forward or back.
STRAFE_SPEED = 3.0  # The player steps this many cells a second sideways.
TURN_SPEED = 2.0  # A held key turns this many radians a second.
LOOK_SPEED = 0.8  # A held key changes the pitch by this much a second.
MAX_PITCH = 0.35  # The crosshair rises or falls at most this much for each cell of distance.

SPRINT_FACTOR = 1.6  # Sprinting multiplies both speeds by this.
STAMINA_SPENT = 30.0  # A second of sprinting costs this much stamina.
STAMINA_REGAINED = 20.0  # Any other second gives this much back.
SECOND_WIND = 25.0  # After running out, the player needs this much stamina to sprint again.

PUSH_DISTANCE = 1.0  # A hit pushes the player back by this many cells.
BUMP_REACH = 0.5  # A door starts to open this many cells ahead, so that a walk hardly pauses.
CORNER_ASSIST = 0.35  # A player who clips a corner by less than this many cells slips round it.
BLOCKED_SHARE = 0.3  # A step that covers less than this share of its length has met a corner.
OVERLAP_ALLOWED = 0.01  # A step may end this many cells inside a body.

# These are the places of the two axes in a point.
_X = 0
_Y = 1


def move_player(world: World, command: Command) -> None:
    """Turn, look and walk as the command says, and give way to the push of a recent hit."""
    player = world.player
    player.angle = (player.angle + command.turn * TURN_SPEED * TICK) % math.tau
    pitch = player.pitch + command.look * LOOK_SPEED * TICK
    player.pitch = max(-MAX_PITCH, min(MAX_PITCH, pitch))
    _walk(world, command)
    if "push" in player.timers:
        # The timer has already counted down once when the first share is due.
        share = PUSH_DISTANCE / (ticks(PUSH_SECONDS) - 1)
        dx, dy = ahead((0.0, 0.0), player.hurt_from, -share)
        _slide(world, dx, dy)


def _walk(world: World, command: Command) -> None:
    player = world.player
    throttle = math.hypot(command.forward, command.strafe)
    factor = _spend_stamina(player, wants_sprint=command.sprint and throttle > 0)
    if not throttle:
        return
    factor *= player.weapon.walk_factor
    factor *= TICK / max(1.0, throttle)  # Two keys at once are no faster than one.
    forward = command.forward * WALK_SPEED * factor
    right = command.strafe * STRAFE_SPEED * factor
    cos, sin = math.cos(player.angle), math.sin(player.angle)
    dx = cos * forward - sin * right
    dy = sin * forward + cos * right
    start = player.at
    _slide(world, dx, dy)
    player.walked += math.dist(start, player.at)
    _, cell = world.grid.walls.ray(player.at, math.atan2(dy, dx), BUMP_REACH)
    if cell is not None:
        walk_into(world, cell)


def _spend_stamina(player: Player, *, wants_sprint: bool) -> float:
    """Spend or regain a tick's stamina, and return the factor on the player's speed."""
    if wants_sprint and not player.winded:
        player.stamina = max(0.0, player.stamina - STAMINA_SPENT * TICK)
        player.winded = player.stamina == 0
        return SPRINT_FACTOR
    player.stamina = min(MAX_STAMINA, player.stamina + STAMINA_REGAINED * TICK)
    if player.stamina >= SECOND_WIND:
        player.winded = False
    return 1.0


def _slide(world: World, dx: float, dy: float) -> None:
    """Move the player by as much of a step as walls and bodies allow."""
    player = world.player
    start = player.at
    wanted = _clear_of_bodies(world, start, (start[0] + dx, start[1] + dy))
    at = _advance(world, start, _X, wanted[_X])
    at = _advance(world, at, _Y, wanted[_Y])
    if math.dist(at, start) < BLOCKED_SHARE * math.dist(wanted, start):
        at = _slip_past_corner(world, at, dx, dy)
    if not world.grid.player_walls.fits(at, PLAYER_RADIUS):
        return
    # A wall may have steered the step back into a body.
    if math.dist(_clear_of_bodies(world, start, at), at) < OVERLAP_ALLOWED:
        player.at = at


def _with_coordinate(point: Point, axis: int, value: float) -> Point:
    return (value, point[1]) if axis == _X else (point[0], value)


def _advance(world: World, at: Point, axis: int, value: float) -> Point:
    """Return the point moved to a value on one axis, or as far as the wall that is in the way."""
    if not world.grid.player_walls.fits(_with_coordinate(at, axis, value), PLAYER_RADIUS):
        if value > at[axis]:
            value = math.ceil(at[axis] + PLAYER_RADIUS - 2 * EPSILON) - PLAYER_RADIUS
        else:
            value = math.floor(at[axis] - PLAYER_RADIUS + 2 * EPSILON) + PLAYER_RADIUS
    return _with_coordinate(at, axis, value)


def _slip_past_corner(world: World, at: Point, dx: float, dy: float) -> Point:
    """Return the point moved sideways by the step's length, if a gap lies just to that side."""
    if abs(dx) > abs(dy):
        across = _Y
        beyond = (at[0] + dx, at[1])
    else:
        across = _X
        beyond = (at[0], at[1] + dy)
    for side in (1, -1):
        shifted = _with_coordinate(beyond, across, at[across] + side * CORNER_ASSIST)
        if world.grid.player_walls.fits(shifted, PLAYER_RADIUS):
            return _advance(world, at, across, at[across] + side * math.hypot(dx, dy))
    return at


def _clear_of_bodies(world: World, start: Point, to: Point) -> Point:
    """Return a destination pushed out of any enemy or prop, so that the player slides round it.

    A player who already overlaps a body may stay that close to it, but may come no closer.
    """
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
    """Return the centres of the solid props and kegs that a player at this point might touch."""
    if not world.grid.cluttered:
        return []
    cells = cells_under(at, PROP_RADIUS + PLAYER_RADIUS)
    posts = [post for cell in cells for post in world.posts.get(cell, ())]
    return posts + [keg.at for keg in world.kegs if cell_of(keg.at) in cells]
