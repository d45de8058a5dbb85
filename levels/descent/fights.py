"""Builds each room's fight from roles and ground: throwers above the way, rushers on the stairs."""

from typing import Literal

from core.base.rng import Rng
from core.catalog import CATALOG
from core.geometry import Cell
from core.space import tiles
from core.space.relief import NOTCHES_PER_UNIT
from levels.descent.cast import Actor, Cast, Role
from levels.descent.patches import Patch, beside, cells_of, gap_squared, grown, patch_of, square
from levels.descent.site import STEP, Room, Site
from levels.descent.walking import is_dry, line_between, mainland, sees

Post = Literal["above", "stairs", "floor", "back"]
Squad = tuple[Role, Post, int]  # The number is its share of the fight, in tenths.

FIGHTS: tuple[tuple[Squad, ...], ...] = (
    (("thrower", "above", 5), ("rusher", "stairs", 5)),
    (("rusher", "floor", 7), ("thrower", "back", 3)),
    (("heavy", "floor", 4), ("thrower", "above", 3), ("rusher", "stairs", 3)),
    (("thrower", "above", 4), ("thrower", "back", 3), ("rusher", "floor", 3)),
    (("pouncer", "above", 5), ("rusher", "floor", 5)),
    (("helper", "back", 3), ("heavy", "floor", 3), ("rusher", "stairs", 4)),
    (("helper", "above", 3), ("rusher", "floor", 7)),
)

# A room of 100 cells has a fight that costs this much, and this much more for each depth.
FIRST_COST = 3
COST_PER_DEPTH = 2
MOST_IN_A_SQUAD = 4
DOORSTEP = 4  # Nobody waits within this many cells of where the player comes in.
OVERLOOK_RANGE = 9

NOT_EASY = ("normal", "hard", "nightmare")
HARD = ("hard", "nightmare")


def cost_of_fight(site: Site, cells: int) -> int:
    """Return what a fight may cost. Twice the room has only half as much again."""
    return (FIRST_COST + COST_PER_DEPTH * site.depth) * (cells + 100) // 200


def add_fights(rng: Rng, site: Site, rooms: list[Room], cast: Cast, hard_cast: Cast) -> None:
    """Give each room a fight that differs from those just before it."""
    possible = [fight for fight in FIGHTS if all(role in cast for role, _, _ in fight)]
    deck = list(rng.shuffled(possible))
    for number, room in enumerate(rooms):
        posts = _posts(site, room)
        cost = cost_of_fight(site, room.patch.bit_count())
        if room.part.ambush or room is site.first_room:
            cost = cost * 2 // 3
        placed = 0
        for role, post, share in deck[number % len(deck)]:
            actor, count = squad_worth(rng, cast[role], cost * share // 10)
            for cell in _places(rng, site, room, posts[post] or posts["floor"], actor, count):
                placed += 1
                on = NOT_EASY if placed % 3 == 0 else ()
                site.add_enemy(actor.type, cell, on, state="dormant")
        role, post = ("thrower", "above") if number % 2 else ("rusher", "back")
        actor, count = squad_worth(rng, hard_cast[role], cost // 4)
        for cell in _places(rng, site, room, posts[post] or posts["floor"], actor, count):
            site.add_enemy(actor.type, cell, HARD, state="dormant")


def squad_worth(rng: Rng, actors: list[Actor], cost: int) -> tuple[Actor, int]:
    """Choose a type, and how many of it cost about this much. There is always one."""
    affordable = [one for one in actors if 2 * one.cost <= 3 * cost]
    worthy = [one for one in affordable if MOST_IN_A_SQUAD * one.cost >= cost]
    actor = rng.choice(worthy or affordable or [min(actors, key=lambda one: one.cost)])
    return actor, max(1, min(MOST_IN_A_SQUAD, (2 * cost + actor.cost) // (2 * actor.cost)))


def standing_room(site: Site, room: Room) -> Patch:
    """Return the cells where a monster or a pickup could be put."""
    return patch_of(
        cell
        for cell, spot in room.spots.items()
        if is_dry(spot)
        and not spot.prop
        and spot.use not in ("block", "lift")
        and spot.starts_at is None
        and cell not in site.taken
    )


def _posts(site: Site, room: Room) -> dict[Post, Patch]:
    free = standing_room(site, room) & ~square(room.entry, DOORSTEP - 1)
    floor = free & mainland(room)
    far_half = sorted(cells_of(floor), key=lambda cell: -gap_squared(cell, room.entry))
    return {
        "above": _overlooking(room, free),
        "stairs": floor & grown(room.used_as("stair")),
        "floor": floor & grown(room.way, 2),
        "back": patch_of(far_half[: len(far_half) // 3]),
    }


def _overlooking(room: Room, free: Patch) -> Patch:
    """Return the edges of the high ground from which the way can be seen below."""
    way = cells_of(room.way)[::3]
    edges = free & room.used_as("terrace", "perch") & beside(room.used_as("floor", "pool"))

    def overlooks(cell: Cell, below: Cell) -> bool:
        is_above = room.spots[cell].floor > room.spots[below].floor + STEP
        return (
            is_above and gap_squared(cell, below) <= OVERLOOK_RANGE**2 and sees(room, cell, below)
        )

    return patch_of(cell for cell in cells_of(edges) if any(overlooks(cell, one) for one in way))


def _places(rng: Rng, site: Site, room: Room, post: Patch, actor: Actor, count: int) -> list[Cell]:
    """Return up to this many cells of a post, near one another but not touching."""
    cells = [
        cell
        for cell in cells_of(post)
        if cell not in site.taken
        and has_headroom(room, cell, actor)
        and not _could_see_start(site, room, cell, actor)
    ]
    if not cells:
        return []
    leader = rng.choice(cells)
    chosen: list[Cell] = []
    for cell in sorted(cells, key=lambda one: gap_squared(one, leader)):
        if len(chosen) < count and all(gap_squared(cell, other) >= 4 for other in chosen):
            chosen.append(cell)
    return chosen


def has_headroom(room: Room, cell: Cell, actor: Actor) -> bool:
    kind = CATALOG[actor.type]
    spot = room.spots[cell]
    return (kind.lift + kind.height) * NOTCHES_PER_UNIT <= spot.ceiling - spot.floor


def _could_see_start(site: Site, room: Room, cell: Cell, actor: Actor) -> bool:
    """Return whether a monster here might notice a player who has not yet moved."""
    reach = int(CATALOG[actor.type].sight)
    if gap_squared(cell, site.start) > reach * reach + reach:
        return False
    if room is site.first_room:
        return True
    openings = [one for one in site.doorways_of(site.first_room) if one.tile in tiles.SEE_THROUGH]
    near_line = grown(patch_of(line_between(cell, site.start)))
    return any(near_line & patch_of(doorway.cells) for doorway in openings)
