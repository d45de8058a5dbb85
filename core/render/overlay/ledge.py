"""Warns of a ledge that is too near to be seen, since its edge has left the bottom of the view."""

from core.geometry import EPSILON, ahead
from core.player import PLAYER_RADIUS, Player
from core.render.image import colours
from core.render.image.frame import Frame
from core.render.scene.scene import Scene
from core.space.ground import CLIMB
from core.world import World

LOOK_AHEAD = 1.75  # The floor first shows about this many cells ahead, in a level view.
STRIDE = 0.25  # The ground ahead is tried at this many cells apart.
ROWS_FROM_BOTTOM = 2  # The last row is kept for the aim's arrows.


def draw_ledge_warning(frame: Frame, scene: Scene) -> None:
    """Say how far the player would fall by walking on, if that is too far to climb back."""
    world = scene.world
    player = world.player
    if not world.ground.has_heights or world.outcome != "playing" or player.watching:
        return
    drop = drop_ahead(world, player)
    if drop:
        row = frame.rows - ROWS_FROM_BOTTOM
        frame.write_centred(frame.columns / 2, row, f" ↓ drop {drop:.1f} ", colours.WHITE)


def drop_ahead(world: World, player: Player) -> float:
    """Return the height of a ledge that the player could walk off just ahead, or else 0."""
    if player.fall_speed:
        return 0.0
    furthest = ahead(player.at, player.angle, LOOK_AHEAD)
    if not world.ground.has_cliff_near(player.at, furthest, PLAYER_RADIUS):
        return 0.0
    height = player.z
    for number in range(1, round(LOOK_AHEAD / STRIDE) + 1):
        at = ahead(player.at, player.angle, number * STRIDE)
        if not world.grid.player_blocks.fits(at, PLAYER_RADIUS):
            break
        # The whole footprint is used, or a stair's corner would count as a ledge.
        floor = world.ground.floor_under(at, PLAYER_RADIUS)
        if floor - height > CLIMB + EPSILON:
            break
        if height - floor > CLIMB + EPSILON:
            return height - floor
        height = floor
    return 0.0
