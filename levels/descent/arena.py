"""The last fight. Abaddon rises from a shaft, and the arena changes twice as he is wounded.

First he throws rings of bolts, which the standing stones stop. Then the stones sink, and wardens
rise on towers to shield him. Last the towers fall and the stones return, and he leaps.
"""

from core.base.rng import Rng
from core.space import tiles
from levels.descent.errors import NoFitError
from levels.descent.fights import HARD, standing_room
from levels.descent.patches import (
    Patch,
    box,
    broad,
    cells_of,
    corners_for,
    gap_squared,
    grown,
    middle_of,
    nearest,
    patch_of,
    pieces,
    rim,
    shrunk,
    square,
    union,
)
from levels.descent.places import pick
from levels.descent.site import Room, Site, Table
from levels.descent.stairs import attempt
from levels.descent.supplies import EASY, NOT_HARD
from levels.descent.walking import line_between, mainland
from levels.descent.waters import fall

BOSS = "abaddon"
SECOND_PHASE = 0.7  # Each phase begins once he is down to this share of his HP.
THIRD_PHASE = 0.35

BOSS_TYPE: Table = {
    "base": "archvile",
    "name": "Abaddon",
    "family": "legion",
    "hp": 480,
    "speed": 1.2,
    "radius": 0.7,
    "height": 2.7,
    "drop": 3,
    "tint": 157,
    "head": 231,
    "body": 157,
    "legs": 71,
    "resists": [],
    "traits": [],
    "pain_chance": 0,
    "sight": 30,
    "range": 24,
    "windup": 0.9,
    "cooldown": 1.5,
    "damage": 2,
    # The number is odd, so that one bolt of the ring always comes straight at the player.
    "volley": 15,
    "spread": 24,
    "bolt_speed": 4.5,
    "bolt_life": 6,
    "bolts_die": True,
    "tasks": {
        "pounce": 40,
        "snipe": 30,
        "attack": 20,
        "keep_distance": 15,
        "demon_chase": 10,
        "demon_hunt": 5,
    },
    "when": {
        # His rings have no gaps from close by, so he never crowds the player.
        "keep_distance": {"closer_than": 6},
        "demon_chase": {"farther_than": 9},
        "snipe": {"hp_below": SECOND_PHASE, "hp_above": THIRD_PHASE, "farther_than": 10},
        "pounce": {"hp_below": THIRD_PHASE, "farther_than": 7},
    },
    "advice": "His rings have gaps, which widen with distance, so take one short step aside. "
    "Shoot the wardens off their towers, and leave the mark when he leaps.",
}

STONES = 4
TOWERS = 3
STONE_HEIGHT = 9
TOWER_HEIGHT = 5
SHAFT_DEPTH = 14
NEAREST_SHAFT = 8  # The shaft is at least this many cells from where the player drops in.

ON_THE_FLOOR = (
    *[(kind, ()) for kind in ("ammo", "heart", "chaingun_ammo", "shotgun_ammo") * 2],
    *[(kind, ()) for kind in ("rocket_ammo", "rocket_ammo", "chaingun_ammo", "armor")],
    ("heart", NOT_HARD),
    ("ammo", NOT_HARD),
    ("soulsphere", EASY),
)


def build_arena(rng: Rng, site: Site, room: Room) -> None:
    site.hint = "Something waits at the bottom. Kill it."
    site.types[BOSS] = BOSS_TYPE
    room.has_sky = True
    room.theme = site.place.outdoors
    _dig_shaft(site, room)
    stones, towers = _place_stones_and_towers(rng, site, room)
    if not attempt(rng, site, room, _lava_shore, tries=4):
        raise NoFitError
    for _ in range(3):
        attempt(rng, site, room, fall)
    _stage_entrance(site, room)
    _stage_phases(site, room, stones, towers)
    _stock(rng, site, room)


def _dig_shaft(site: Site, room: Room) -> None:
    places = shrunk(room.bare(), 4) & ~square(room.entry, NEAREST_SHAFT - 1)
    if not places:
        raise NoFitError
    centre = nearest(places, middle_of(room.patch))
    site.named["shaft"] = square(centre, 1)
    room.change(square(centre, 2), ground=site.place.path, is_kept=True)
    room.change(square(centre, 1), ground="flesh", starts_at=room.base - SHAFT_DEPTH)
    x, y = centre
    room.change(
        patch_of((x + dx, y + dy) for dy in (-2, 2) for dx in (-2, 2)), prop="short_green_torch"
    )
    room.view |= patch_of(line_between(room.entry, centre))


def _place_stones_and_towers(rng: Rng, site: Site, room: Room) -> tuple[Patch, Patch]:
    """Stand them apart from one another and from the walls, so that none can shut anyone in."""
    free = shrunk(room.bare()) & shrunk(room.patch, 2) & ~room.view
    centre = middle_of(site.named["shaft"])
    blocks = []
    for _ in range(STONES + TOWERS):
        corners = cells_of(corners_for(free, 2, 2))
        if not corners:
            raise NoFitError
        corners.sort(key=lambda corner: gap_squared(corner, centre))
        x, y = rng.choice(corners[:8])
        blocks.append(box(x, y, 2, 2))
        free &= ~grown(blocks[-1], 2)
    stones = union(blocks[::2])
    towers = union(blocks[1::2])
    room.change(grown(stones | towers), is_kept=True)
    room.change(stones, ground="tomb", starts_at=room.base + STONE_HEIGHT)
    room.change(towers, ground="marble", rises_to=room.base + TOWER_HEIGHT)
    return stones, towers


def _lava_shore(rng: Rng, site: Site, room: Room) -> bool:
    """Flood the arena's edge, and stand statues in the lava."""
    doorways = patch_of(landing.cell for landing in room.landings)
    lava = broad(rim(room.patch, 2) & room.bare() & ~grown(doorways, 3), 2)
    room.change(lava, tile=tiles.LIQUID, floor=room.base - 1, use="pool")
    places = lava & rim(room.patch) & ~grown(room.patch & ~lava) & ~room.view
    while places:
        cell = rng.choice(cells_of(places))
        plinth = patch_of([cell])
        room.change(plinth, tile=tiles.FLOOR, floor=room.base + 4, use="block", ground="marble")
        room.change(plinth, prop=pick(rng, "gargoyle fire fire"))
        places &= ~square(cell, 5)
    return bool(lava)


def _stage_entrance(site: Site, room: Room) -> None:
    shaft = site.named["shaft"]
    site.add_enemy(BOSS, middle_of(shaft), boss=True, tag=BOSS, waiting=True)
    # He waits until the player has dropped in, and can no longer step back from the brink.
    site.named["arena"] = room.patch & ~grown(patch_of(site.way_in(room).cells))
    cause = {"enter": "arena"}
    rise = {"area": "shaft", "to": room.base, "seconds": 3}
    bars = site.way_in(site.rooms["exit"])
    bars.tile = tiles.GRATE
    site.triggers += [
        {"when": cause, "spawn": BOSS},
        {"when": cause, "move": rise, "delay": 0.6, "message": "Abaddon rises from the pit."},
        {"when": {"dead": BOSS}, "open": bars.cells, "message": "The pit is still."},
    ]


def _stage_phases(site: Site, room: Room, stones: Patch, towers: Patch) -> None:
    site.named |= {"stones": stones, "towers": towers}
    for tower in pieces(towers):
        first, *_, last = cells_of(tower)
        site.add_enemy("warden", first, tag="wardens", waiting=True)
        site.add_enemy("stoker", last, HARD, tag="wardens", waiting=True)

    def moving(area: str, rise: int) -> Table:
        return {"move": {"area": area, "to": room.base + rise, "seconds": 1.5}}

    second = {"when": {"wounded": BOSS}, "below": SECOND_PHASE}
    third = {"when": {"wounded": BOSS}, "below": THIRD_PHASE}
    site.triggers += [
        second | moving("stones", 0) | {"message": "The stones sink. He calls his wardens."},
        second | moving("towers", TOWER_HEIGHT),
        second | {"spawn": "wardens", "delay": 1.5},
        third | moving("towers", 0) | {"message": "The towers fall. He crouches to leap."},
        third | moving("stones", STONE_HEIGHT),
    ]


def _stock(rng: Rng, site: Site, room: Room) -> None:
    """Spread supplies round the arena, so that fetching them means moving."""
    free = standing_room(site, room) & mainland(room) & ~site.named["towers"]
    for kind, on in ON_THE_FLOOR:
        if not free:
            raise NoFitError
        cell = rng.choice(cells_of(free))
        site.add_pickup(kind, cell, on)
        free &= ~square(cell, 2)
