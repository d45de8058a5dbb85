"""Turns and walks the player, who slides along walls and ledges, and round bodies."""

import math

from core.base.clock import TICK, ticks
from core.command import Command
from core.geometry import EPSILON, Point, ahead, bearing, cell_of, cells_under
from core.level import PROP_RADIUS
from core.play.fixtures import bump
from core.play.footing import can_step, out_of_slants, settle
from core.player import MAX_STAMINA, ON_THE_MOVE, PLAYER_RADIUS, PUSH_SECONDS, Player
from core.space.ground import ANY_HEIGHT, CLIMB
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
MOVING_SECONDS = 0.2  # The player still counts as on the move for this long after a step.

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
        _slide(world, player, dx, dy, drop=CLIMB)  # It may push down a step, but off no ledge.
    if not world.ground.is_flat:
        settle(world.ground, player)


def _walk(world: World, command: Command) -> None:
    player = world.player
    throttle = math.hypot(command.forward, command.strafe)
    factor = _spend_stamina(player, wants_sprint=command.sprint and throttle > 0)
    if world.perks:
        factor *= 1 + world.perks.speed_bonus
        if world.perks.tireless:
            player.stamina = MAX_STAMINA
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
    _slide(world, player, dx, dy, drop=ANY_HEIGHT)
    player.walked += math.dist(start, player.at)
    if world.perks and player.at != start:
        player.start(ON_THE_MOVE, MOVING_SECONDS)
    bump(world, player, math.atan2(dy, dx), BUMP_REACH)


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


def _slide(world: World, player: Player, dx: float, dy: float, *, drop: float) -> None:
    """Move the player by as much of a step as walls, heights and bodies allow."""
    start = player.at
    wanted = _clear_of_bodies(world, start, (start[0] + dx, start[1] + dy))
    slanted = out_of_slants(world.ground, wanted)
    # A slant is followed in one move, because either axis alone would catch on the next wall.
    if slanted != wanted and _can_move(world, player, start, slanted, drop):
        at = slanted
    else:
        at = _advance(world, player, start, _X, slanted[_X], drop)
        at = _advance(world, player, at, _Y, slanted[_Y], drop)
        if math.dist(at, start) < BLOCKED_SHARE * math.dist(slanted, start):
            at = _slip_past_corner(world, player, at, dx, dy, drop)
    if not world.grid.player_blocks.fits(at, PLAYER_RADIUS):
        return
    # A wall may have steered the step back into a body.
    if math.dist(_clear_of_bodies(world, start, at), at) < OVERLAP_ALLOWED:
        player.at = at


def _can_move(world: World, player: Player, start: Point, end: Point, drop: float) -> bool:
    """Return whether the player fits at the end of a short move, and the ground allows it."""
    if not world.grid.player_blocks.fits(end, PLAYER_RADIUS):
        return False
    return world.ground.is_flat or can_step(world.ground, player, start, end, drop)


def _with_coordinate(point: Point, axis: int, value: float) -> Point:
    return (value, point[1]) if axis == _X else (point[0], value)


def _advance(
    world: World, player: Player, at: Point, axis: int, value: float, drop: float
) -> Point:
    """Return the point moved to a value on one axis, or up to the wall or ledge in the way."""
    to = _with_coordinate(at, axis, value)
    if _can_move(world, player, at, to, drop):
        return to
    if value > at[axis]:
        edge = math.ceil(at[axis] + PLAYER_RADIUS - 2 * EPSILON) - PLAYER_RADIUS
    else:
        edge = math.floor(at[axis] - PLAYER_RADIUS + 2 * EPSILON) + PLAYER_RADIUS
    to = _with_coordinate(at, axis, edge)
    if world.ground.is_flat:
        return to
    # A slant or a drop stops the player short of any cell's edge.
    is_on_the_way = abs(edge - at[axis]) <= abs(value - at[axis]) + 2 * EPSILON
    return to if is_on_the_way and _can_move(world, player, at, to, drop) else at


def _slip_past_corner(
    world: World, player: Player, at: Point, dx: float, dy: float, drop: float
) -> Point:
    """Return the point moved sideways by the step's length, if a gap lies just to that side."""
    if abs(dx) > abs(dy):
        across = _Y
        beyond = (at[0] + dx, at[1])
    else:
        across = _X
        beyond = (at[0], at[1] + dy)
    for side in (1, -1):
        value = at[across] + side * CORNER_ASSIST
        aside = _with_coordinate(at, across, value)
        # The player did not ask to go sideways, so this never leads off a ledge.
        if not world.ground.is_flat and not world.ground.can_walk(at, aside, PLAYER_RADIUS, CLIMB):
            continue
        if _can_move(world, player, aside, _with_coordinate(beyond, across, value), drop):
            return _advance(
                world, player, at, across, at[across] + side * math.hypot(dx, dy), CLIMB
            )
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
    return posts + [keg.at for keg in world.kegs if cell_of(keg.at) in cells and not keg.is_own]
