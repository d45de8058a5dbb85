"""Keeps the player on ground that is not flat: on steps, off ledges and out of slanted walls."""

from core.base.clock import TICK
from core.geometry import EPSILON, Point, cells_under
from core.player import PLAYER_RADIUS, Player
from core.space.ground import CLIMB, EYE, LEAST_OPENING, Ground

GRAVITY = 40.0  # A fall gains this much speed, in cells a second, with each second.
FIRST_FALL_SPEED = 1.5  # A fall starts at this speed, so that the player never hangs in the air.
VIEW_LAG_KEPT = 0.87  # The view keeps this share of its lag on each tick after a step.
LEAST_VIEW_LAG = 0.002  # A smaller lag is dropped.
MOST_VIEW_LAG = 0.5  # The view lags by no more than this, which keeps it well above the floor.
VIEW_HEADROOM = 0.05  # It also stays this far below the ceiling.


def can_step(ground: Ground, player: Player, start: Point, end: Point, drop: float) -> bool:
    """Return whether heights and slants let the player make a short move.

    A step is judged from the floor beneath even during a fall, so that no gap can be jumped.
    """
    if ground.uneven.box_is_clear(start, end, PLAYER_RADIUS) and not player.fall_speed:
        return True
    if not ground.can_walk(start, end, PLAYER_RADIUS, drop):
        return False
    if player.fall_speed:
        _, ceiling = ground.room_at(end, PLAYER_RADIUS)
        if ceiling - player.z < LEAST_OPENING - EPSILON:
            return False
    return out_of_slants(ground, end) == end


def out_of_slants(ground: Ground, at: Point) -> Point:
    """Return a place for the player, pushed straight out of any slanted wall that it overlaps."""
    slants = ground.relief.slants
    if not slants:
        return at
    x, y = at
    for cell in cells_under(at, PLAYER_RADIUS):
        if cell in slants:
            east, south = slants[cell]
            # This is how far the footprint's nearest corner is past the slant, on both axes added.
            depth = (x - cell[0] - 0.5) * east + (y - cell[1] - 0.5) * south + 2 * PLAYER_RADIUS
            if depth > EPSILON:
                x -= east * depth / 2
                y -= south * depth / 2
    return x, y


def settle(ground: Ground, player: Player) -> None:
    """Step the player up or down to the floor, or let them fall for a tick, and ease the view."""
    floor, ceiling = ground.room_at(player.at, PLAYER_RADIUS)
    rise = floor - player.z
    if rise >= 0 or (rise >= -CLIMB - EPSILON and not player.fall_speed):
        player.z = floor
        player.view_lag += rise
    else:
        player.fall_speed = max(FIRST_FALL_SPEED, player.fall_speed + GRAVITY * TICK)
        player.z = max(floor, player.z - player.fall_speed * TICK)
    if player.z == floor:
        player.fall_speed = 0.0
    if player.view_lag:
        lag = max(-MOST_VIEW_LAG, min(MOST_VIEW_LAG, player.view_lag * VIEW_LAG_KEPT))
        lag = max(lag, player.z + EYE + VIEW_HEADROOM - ceiling)
        player.view_lag = lag if abs(lag) > LEAST_VIEW_LAG else 0.0


def place(ground: Ground, player: Player, at: Point) -> None:
    """Stand the player at a point at once, with no fall and no easing of the view."""
    player.at = at
    player.z = ground.floor_under(at, PLAYER_RADIUS)
    player.fall_speed = 0.0
    player.view_lag = 0.0
