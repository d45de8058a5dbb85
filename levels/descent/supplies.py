"""Hands out the weapons, and lays down enough ammunition and health for a level's monsters."""

from core.base.rng import Rng
from core.catalog import CATALOG
from core.geometry import Cell
from levels.descent.fights import standing_room
from levels.descent.patches import cells_of, grown, middle_of, nearest, patch_of, square
from levels.descent.site import Room, Site
from levels.descent.walking import mainland

# Each weapon lies on the way at this depth.
FOUND_AT = {"shotgun": 1, "chaingun": 2, "chainsaw": 3, "incinerator": 4, "rocket": 6, "bfg": 8}
# A box does about this much damage. Ammunition is laid down in this order, round and round.
BOXES = (
    ("shotgun", 24), ("chaingun", 30), ("rocket", 24), ("shotgun", 24), ("incinerator", 30),
    ("pistol", 12), ("chaingun", 30),
)  # fmt: skip
AMMUNITION = 120  # A level's boxes do this many hundredths of its monsters' HP, on normal.

NOT_HARD = ("easy", "normal")
EASY = ("easy",)


def weapons_before(depth: int) -> list[str]:
    """Return what a player has found above a depth, with the one to have in hand last."""
    return [name for name, found in reversed(FOUND_AT.items()) if found < depth]


def add_supplies(rng: Rng, site: Site, rooms: list[Room]) -> None:
    """Spread supplies along the way. `rooms` are in the order that the player comes to them."""
    for name, depth in FOUND_AT.items():
        if depth == site.depth:
            _show_weapon(site, rooms[1], name)
    _spread(rng, site, rooms, [(box, ()) for box in _boxes(rng, site)])
    health = [("heart", ())] * (1 + site.depth // 4) + [("heart", NOT_HARD), ("heart", EASY)]
    _spread(rng, site, rooms[1:], health)
    armour = [("shard", ()), ("armor", NOT_HARD), ("ammo", EASY), ("armor", EASY)]
    _spread(rng, site, rooms, list(rng.shuffled(armour)))
    for room in site.rooms.values():
        for kind in room.part.stock:
            site.add_pickup(kind, _place_by_the_way(rng, site, room))


def _show_weapon(site: Site, room: Room, name: str) -> None:
    """Lay a new weapon on the way, where it cannot be missed."""
    way = room.way & standing_room(site, room)
    site.add_pickup(name, nearest(way, middle_of(room.way)))


def _boxes(rng: Rng, site: Site) -> list[str]:
    on_normal = [one for one in site.enemies if not one["on"] or "normal" in one["on"]]
    hp = sum(CATALOG[one["type"]].hp for one in on_normal if one["type"] in CATALOG)
    kinds = [box for box in BOXES if FOUND_AT.get(box[0], 0) <= site.depth]
    boxes = ["bfg_ammo"] if FOUND_AT["bfg"] < site.depth else []
    wanted = hp * AMMUNITION // 100
    turn = rng.between(0, len(kinds) - 1)
    while wanted > 0:
        name, damage = kinds[(turn + len(boxes)) % len(kinds)]
        boxes.append(f"{name}_ammo")
        wanted -= damage
    return boxes


def _spread(
    rng: Rng, site: Site, rooms: list[Room], pickups: list[tuple[str, tuple[str, ...]]]
) -> None:
    """Share pickups evenly among the rooms."""
    for number, (kind, on) in enumerate(pickups):
        room = rooms[(2 * number + 1) * len(rooms) // (2 * len(pickups))]
        site.add_pickup(kind, _place_by_the_way(rng, site, room), on)


def _place_by_the_way(rng: Rng, site: Site, room: Room) -> Cell:
    free = standing_room(site, room) & mainland(room) & ~square(site.start, 1)
    pickups = patch_of(one["at"] for one in site.pickups)
    beside_way = free & grown(room.way, 2) & ~room.way & ~grown(pickups)
    return rng.choice(cells_of(beside_way or free))
