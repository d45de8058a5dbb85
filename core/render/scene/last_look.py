"""Turns a dead player's view to whatever killed them. The player's own angle is left alone."""

import math

from msgspec import Struct
from msgspec.structs import replace

from core.enemy import Enemy
from core.geometry import Point, ahead, bearing, distance_to_segment, toward, turn_between
from core.render.scene.camera import Camera, looming_depth
from core.render.scene.figure import Figure
from core.world import World

FALLEN_EYE_HEIGHT = 0.25
# The view closes in or draws back, until the killer fills between these shares of its height.
SMALLEST_SHARE = 0.4
LARGEST_SHARE = 0.7
LEAST_ZOOM = 0.45
MOST_ZOOM = 3.0
TOO_NEAR = 0.5  # A killer that is within this many cells cannot be seen from where the player lies.
STEP_BACK = 2.0  # The view then draws back by this many cells.
BYSTANDER_OPACITY = 0.25  # What stands in front of the killer fades to this.
BYSTANDER_GAP = 0.8  # It is in front if it is within this many cells of the line of sight.


class LastLook(Struct, frozen=True):
    """Says how far a dead player's view has turned, and where it will put the killer."""

    progress: float = 1.0  # It runs from 0 at the death to 1 once the view has come to rest.
    across: float = 0.5  # The killer ends up this share of the way from the left edge.


AT_REST = LastLook()


def fallen_camera(camera: Camera, world: World, look: LastLook) -> Camera:
    """Return the player's camera as it sinks to the floor and turns to the killer."""
    player = world.player
    killer = world.killer
    at = player.at
    eye = player.z + FALLEN_EYE_HEIGHT
    angle = player.angle
    pitch = player.pitch
    zoom = 1.0
    if killer is not None:
        chest = killer.z + (killer.feet + killer.top) / 2
        if math.dist(at, killer.at) < TOO_NEAR:
            at = _drawn_back(world, camera.eye)
        # From the floor, the edge of a ledge or a sill could hide the killer.
        if at != player.at or not world.ground.clear_line(at, eye, killer.at, chest):
            eye = camera.eye
        distance = math.dist(at, killer.at)
        angle = bearing(at, killer.at)
        zoom = _zoom_on(killer, distance, camera)
        aside = math.atan((0.5 - look.across) * camera.width / (camera.focal * zoom))
        angle += aside
        pitch = (chest - eye) / looming_depth(distance * math.cos(aside))
    elif player.hurt_at == world.tick:  # A keg or the player's own rocket has burst there.
        angle = player.hurt_from

    eased = look.progress**2 * (3 - 2 * look.progress)
    angle = player.angle + turn_between(player.angle, angle) * eased
    pitch = player.pitch + (pitch - player.pitch) * eased
    zoom = 1 + (zoom - 1) * eased
    return replace(
        camera,
        at=toward(camera.at, at, math.dist(camera.at, at) * eased),
        eye=camera.eye + (eye - camera.eye) * eased,
        cos=math.cos(angle),
        sin=math.sin(angle),
        focal=camera.focal * zoom,
        focal_down=camera.focal_down * zoom,
        horizon=camera.height / 2 + pitch * camera.focal_down * zoom,
    )


def _drawn_back(world: World, eye: float) -> Point:
    """Return a clear place from which to look at the player's own spot, as far behind as can be."""
    player = world.player
    for degrees in (180, 135, -135, 90, -90, 45, -45, 0):
        place = ahead(player.at, player.angle + math.radians(degrees), STEP_BACK)
        if world.ground.clear_line(player.at, eye, place, eye):
            return place
    return player.at


def _zoom_on(killer: Enemy, distance: float, camera: Camera) -> float:
    share = (killer.top - killer.feet) * camera.focal_down / looming_depth(distance)
    share /= camera.height
    wanted = max(SMALLEST_SHARE, min(LARGEST_SHARE, share))
    return max(LEAST_ZOOM, min(MOST_ZOOM, wanted / share))


def fade_bystanders(figures: list[Figure], world: World) -> None:
    """Make whatever stands between the dead player and the killer faint enough to see through."""
    killer = world.killer
    if killer is None:
        return
    start = world.player.at
    distance = math.dist(start, killer.at)
    for figure in figures:
        is_nearer = figure.at != killer.at and math.dist(start, figure.at) < distance
        if is_nearer and distance_to_segment(figure.at, start, killer.at) < BYSTANDER_GAP:
            figure.opacity = min(figure.opacity, BYSTANDER_OPACITY)
