"""The secrets: a closet that is seen through its window, and a ledge that only a drop leads to."""

from core.base.rng import Rng
from levels.descent.patches import (
    across,
    beside,
    farthest,
    gap_squared,
    grown,
    joined_to,
    moved,
    nearest,
    patch_of,
    rim,
    square,
)
from levels.descent.site import Doorway, Room, Site
from levels.descent.storeys import behind

LEDGE_LENGTH = 7
LEAST_LEDGE = 4  # The prize lies at least this many cells from the drop.
PRIZES = ("soulsphere", "soulsphere", "armor", "ammo")
BACKPACK_DEPTHS = (3, 6)


def stock_hideaway(rng: Rng, site: Site, room: Room) -> None:
    _, window = room.landings
    prize = "backpack" if site.depth in BACKPACK_DEPTHS else rng.choice(PRIZES)
    site.add_pickup(prize, window.cell)
    others = room.patch & ~square(window.cell, 1)
    if others:
        site.add_pickup("shard", nearest(others, window.cell))
    room.change(patch_of([farthest(room.patch, room.entry)]), prop="candle")


def add_ledge(rng: Rng, site: Site, drop: Doorway) -> None:
    """Run a ledge along the hall's wall from beneath a drop, with a prize at its end."""
    hall = drop.second
    sill = patch_of(drop.cells_before(hall))
    free = rim(hall.patch) & square(drop.middle, LEDGE_LENGTH)
    for landing in hall.landings:
        if not landing.patch & sill:
            free &= ~grown(landing.patch, 2)
    for doorway in site.doorways_of(hall):
        if doorway.link == "window":
            free &= ~patch_of(doorway.cells_before(hall))
    dx, dy = across(drop.way)
    for side in rng.shuffled([(dx, dy), (-dx, -dy)]):
        one_side = behind(hall, moved(drop.middle, side), side)
        ledge = joined_to(sill, free & one_side | sill)
        end = farthest(ledge, drop.middle)
        if gap_squared(end, drop.middle) >= LEAST_LEDGE**2:
            break
    else:
        return
    hall.out_of_reach = ledge
    hall.change(beside(ledge) | ledge, is_kept=True)
    hall.change(ledge, floor=drop.floor - 1, use="block", ground=site.place.terrace)
    site.named["ledge"] = patch_of([end])
    site.triggers.append({"when": {"enter": "ledge"}, "secret": True})
    site.add_pickup(rng.choice(("armor", "soulsphere", "berserk")), end)
