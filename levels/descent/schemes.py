"""Decides what each room is, as a few features that go well together."""

from typing import NamedTuple

from core.base.rng import Rng
from levels.descent.patches import cells_of, nearest, patch_of, shifted, square
from levels.descent.relief import court, gallery, mound, perch, tier
from levels.descent.site import Room, Site
from levels.descent.stairs import Feature, attempt
from levels.descent.structures import avenue, colonnade, furniture, monument, pillars, tower
from levels.descent.walking import path_to
from levels.descent.waters import channel, fall, flood, lake, spring


class Scheme(NamedTuple):
    """Whatever finds no place is left out."""

    before: tuple[Feature, ...]  # The way is laid over these, or round them.
    after: tuple[Feature, ...]  # These keep off the way.


LARGE_SCHEMES = (
    Scheme((), (lake, spring, avenue, perch, perch, colonnade)),
    Scheme((monument,), (lake, pillars, perch, colonnade)),
    Scheme((mound, gallery), (flood, fall, perch, furniture)),
    Scheme((court, monument), (lake, colonnade, perch, pillars, furniture)),
    Scheme((tier, gallery), (flood, fall, colonnade, avenue, furniture)),
    Scheme((gallery,), (channel, fall, tower, colonnade, avenue, perch)),
    Scheme((gallery, gallery), (colonnade, avenue, pillars, flood, furniture)),
)
SMALL_SCHEMES = (
    Scheme((gallery,), (colonnade, furniture)),
    Scheme((), (channel, fall, perch, furniture)),
    Scheme((tier,), (flood, fall, pillars)),
    Scheme((court,), (lake, perch, furniture)),
    Scheme((), (lake, pillars, perch)),
    Scheme((), (perch, furniture, furniture)),
    Scheme((gallery,), (tower, flood, perch)),
)


def furnish(rng: Rng, site: Site, rooms: list[Room]) -> None:
    """Build every room to a scheme, so that no two are alike until the schemes run out."""
    large = list(rng.shuffled(LARGE_SCHEMES))
    small = list(rng.shuffled(SMALL_SCHEMES))
    for room in rooms:
        deck = large if room.is_large else small
        scheme = deck.pop(0)
        deck.append(scheme)
        for feature in scheme.before:
            attempt(rng, site, room, feature)
        _mark_way(site, room)
        for feature in scheme.after:
            attempt(rng, site, room, feature)


def _mark_way(site: Site, room: Room) -> None:
    """Keep a way clear between the doorways, and pave it, so that it leads the player on."""
    level_ground = room.used_as("floor", "terrace")
    for landing in room.landings:
        path = path_to(room, nearest(landing.patch & ~room.out_of_reach, landing.cell))
        line = patch_of(path)
        if landing.link not in ("secret", "window"):
            wide = line | shifted(line, -1, 0)
            wide |= shifted(wide, 0, -1)
            for cell in path:
                floor = room.spots[cell].floor
                near = cells_of(wide & square(cell, 1) & level_ground)
                line |= patch_of(one for one in near if room.spots[one].floor == floor)
            room.change(line & room.used_as("floor"), ground=site.place.path)
        room.way |= line
