"""Gives each room its theme, its roof or its sky, and its light."""

from core.base.rng import Rng
from levels.descent.patches import (
    bounds,
    broad,
    largest_piece,
    middle_of,
    patch_of,
    shrunk,
    square,
)
from levels.descent.places import pick
from levels.descent.site import Doorway, Room, Site

HEADROOM = 9  # Every ceiling is at least this many notches above all that can be stood on.
VAULT = 4  # The middle of a roof is this much higher than its edge.
TOWER = 6  # Under the sky, the wall round a doorway is this much higher than the rest.
BEAM_SPACING = 4

# Light is in hundredths.
DAYLIGHT = (105, 115, 125)
LAMPLIGHT = (70, 90, 110, 125)
SHADE = 75
SHAFT_LIGHT = 150


def choose_themes(rng: Rng, site: Site) -> None:
    place = site.place
    for room in site.rooms.values():
        chance = place.open_air * (3 if room.is_large else 1) // 2
        if room is site.first_room:  # The first view shows the place as it mostly is.
            chance = 100 if place.open_air > 40 else 0
        room.has_sky = not room.is_closet and rng.between(1, 100) <= chance
        if room.has_sky:
            room.theme = place.outdoors
        else:
            room.theme = place.indoors.split()[0] if room.is_large else pick(rng, place.indoors)


def build_roofs(rng: Rng, site: Site) -> None:
    for doorway in site.doorways:
        if doorway.link == "window":
            doorway.floor = _sill_of(doorway)
    for room in site.rooms.values():
        eaves = max(
            max(spot.highest for spot in room.spots.values()) + HEADROOM,
            *(doorway.floor + doorway.height + 1 for doorway in site.doorways_of(room)),
        )
        if room.has_sky:
            _open_to_sky(rng, site, room, eaves)
        else:
            _roof_over(rng, site, room, eaves)


def _sill_of(window: Doorway) -> int:
    """Return the height of the highest floor that a window is looked through from."""
    rooms = (window.first, window.second)
    spots = [room.spots[cell] for room in rooms for cell in window.cells_before(room)]
    walked = [spot.floor for spot in spots if spot.use != "block"]
    return max(window.first.base, window.second.base, *walked)


def _open_to_sky(rng: Rng, site: Site, room: Room, eaves: int) -> None:
    room.change(room.patch, ceiling=eaves + 1, has_sky=True, light=rng.choice(DAYLIGHT))
    room.change(room.porch, ceiling=eaves - 1, has_sky=False, light=SHADE)
    # Walls are as high as the ceiling before them, so this stands a tower over each doorway.
    for doorway in site.doorways_of(room):
        if doorway.link in ("open", "lock", "drop"):
            tower = square(doorway.middle, 2) & ~room.porch
            room.change(tower, ceiling=eaves + TOWER)
    if site.place.floor:
        plain = patch_of(cell for cell, spot in room.spots.items() if spot.ground is None)
        room.change(plain, ground=site.place.floor)


def _roof_over(rng: Rng, site: Site, room: Room, eaves: int) -> None:
    light = rng.choice(LAMPLIGHT[2:] if room.is_large or room.is_closet else LAMPLIGHT)
    if room is site.first_room:
        light = LAMPLIGHT[-1]
    room.flickers = light == LAMPLIGHT[0] and rng.chance(0.5)
    room.change(room.patch, ceiling=eaves, light=light)
    if room.is_closet:
        return
    vault = broad(shrunk(room.patch, 2 if room.is_large else 1) & ~room.porch, 2)
    if rng.chance(0.5):
        _, _, width, height = bounds(room.patch)
        axis = 0 if width > height else 1
        vault &= patch_of(cell for cell in room.spots if cell[axis] % BEAM_SPACING)
    elif vault and rng.chance(0.6):
        shaft = largest_piece(vault) & square(middle_of(vault), 2 if room.is_large else 1)
        room.change(shaft, ceiling=eaves + 3 * VAULT, has_sky=True, light=SHAFT_LIGHT)
        vault &= ~shaft
    room.change(vault, ceiling=eaves + VAULT)
