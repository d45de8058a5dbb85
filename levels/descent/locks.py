"""Hangs the doors, sets the locks with their keys and switches, and places the exit."""

from core.base.rng import Rng
from core.catalog.themes import LIT_WALL
from core.space import tiles
from levels.descent.dressing import flank, jambs_of
from levels.descent.errors import NoFitError
from levels.descent.patches import (
    across,
    beside,
    cells_of,
    gap_squared,
    grown,
    moved,
    nearest,
    patch_of,
    shrunk,
    square,
)
from levels.descent.site import Doorway, Room, Site, Table

ARCH_HEIGHTS = (9, 10, 12)
# Lights of its colour stand beside each lock, and beside what opens it.
LIGHT_OF_LOCK = {"B": "blue_torch", "R": "torch", "Y": "candelabra", tiles.GRATE: "green_torch"}


def hang_doors(rng: Rng, site: Site) -> None:
    locks = rng.shuffled([*tiles.LOCKS, tiles.GRATE])
    fixed = {"window": tiles.WINDOW, "secret": tiles.SECRET, "postern": tiles.GRATE}
    for doorway in site.doorways:
        if doorway.link in fixed:
            doorway.tile = fixed[doorway.link]
        elif doorway.link == "lock":
            doorway.tile = next(locks)
        elif doorway.link == "open" and len(doorway.cells) == 2 and not doorway.second.is_closet:
            doorway.tile = tiles.DOOR
        else:
            doorway.height = rng.choice(ARCH_HEIGHTS)


def way_back(site: Site, room: Room) -> Doorway:
    """Return the drop or the postern by which a wing's last room leads back to its hall."""
    return next(one for one in site.doorways_of(room) if one.link == room.part.back_by)


def place_opener(site: Site, room: Room) -> Table:
    """Put a key or a switch where the hall can see it, and return the cause that using it is."""
    lock = site.way_in(site.rooms[room.part.opens])
    back = way_back(site, room)
    light = LIGHT_OF_LOCK[lock.tile]
    flank(lock, lock.first, light)
    flank(back, room, light)
    site.walls |= dict.fromkeys(jambs_of(lock), LIT_WALL)
    cause: Table
    if lock.tile in tiles.LOCKS:
        colour = tiles.LOCKS[lock.tile]
        # A key just behind bars could be taken through them.
        steps = 2 if back.link == "postern" else 1
        site.add_pickup(f"{colour}_key", moved(back.middle, back.way_into(room), steps))
        cause = {"pickup": f"{colour}_key"}
        site.hint = site.hint or f"The way down is locked. Find the {colour} key."
    else:
        cause = {"switch": _add_switch(room, back)}
        site.triggers.append({"when": cause, "open": lock.cells, "message": "The far bars rise."})
        site.hint = site.hint or "The way down is barred. Find the switch."
    if back.link == "postern":
        site.triggers.append({"when": cause, "open": back.cells})
    return cause


def _add_switch(room: Room, back: Doorway) -> tuple[int, int]:
    """Stand a switch on a pillar of its own, just inside the way back."""
    level = patch_of(
        cell
        for cell, spot in room.spots.items()
        if spot.floor == back.floor and spot.use in ("floor", "terrace")
    )
    places = shrunk(level) & ~room.kept() & square(back.middle, 4)
    if not places:
        raise NoFitError
    cell = nearest(places, back.middle)
    room.change(square(cell, 1), is_kept=True)
    room.change(patch_of([cell]), tile=tiles.SWITCH)
    return cell


def place_exit(site: Site, room: Room) -> None:
    """Put the exit at the foot of the last stair, in a wall that no other room can touch."""
    (landing,) = room.landings
    others = site.hollow() & ~room.patch
    end = landing.cell
    while end in room.spots:
        end = moved(end, landing.inward)
    places = beside(room.patch) & ~grown(others) & ~square(landing.cell, 1)
    if not places:
        raise NoFitError
    cell = min(cells_of(places), key=lambda one: gap_squared(one, end))
    site.walls[cell] = tiles.EXIT
    for steps in (-1, 1):
        lamp = moved(cell, across(landing.inward), steps)
        if patch_of([lamp]) & places:
            site.walls[lamp] = LIT_WALL
