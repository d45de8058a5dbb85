"""The set pieces. Each is placed before the eyes of the player who sets it off."""

from dataclasses import dataclass

from core.base.rng import Rng
from core.catalog import CATALOG
from core.geometry import Cell
from core.space import tiles
from levels.descent.cast import Cast, Role
from levels.descent.errors import NoFitError
from levels.descent.fights import (
    HARD,
    NOT_EASY,
    cost_of_fight,
    has_headroom,
    squad_worth,
    standing_room,
)
from levels.descent.locks import way_back
from levels.descent.patches import (
    Patch,
    ahead_of,
    box,
    cells_of,
    corners_for,
    gap_squared,
    grown,
    middle_of,
    moved,
    patch_of,
    shrunk,
    square,
)
from levels.descent.site import Room, Site, Table
from levels.descent.walking import line_between, mainland, sees

SHAFT_DEPTH = 8
VAULT_HEIGHT = 8
MOVE_SECONDS = 1.5


@dataclass(frozen=True)
class Trapdoor:
    """A floor that moves to show what it hid: a shaft that rises, or a vault whose sides sink."""

    moving: Patch
    hidden: Patch  # The monsters stand here.
    message: str


def build_trapdoor(rng: Rng, site: Site, room: Room) -> Trapdoor:
    """Build one in full view of a room's entry."""
    entry = room.landings[0]
    free = ahead_of(room.bare() & shrunk(room.patch), entry.cell, entry.inward, 3, 13)
    free &= ~grown(room.kept())
    for side in rng.shuffled((4, 3)):
        corners = cells_of(corners_for(free, side, side))
        in_view = [(x, y) for x, y in corners if sees(room, entry.cell, (x + 1, y + 1))]
        if in_view:
            break
    else:
        raise NoFitError
    x, y = rng.choice(in_view)
    patch = box(x, y, side, side)
    room.view |= grown(patch_of(line_between(entry.cell, middle_of(patch))))
    room.change(grown(patch), is_kept=True)
    room.change(patch, use="terrace", ground=site.place.terrace)
    if side == 3:
        room.change(patch, starts_at=room.base - SHAFT_DEPTH)
        return Trapdoor(patch, patch, "Something is coming up.")
    room.change(patch & ~shrunk(patch), starts_at=room.base + VAULT_HEIGHT)
    return Trapdoor(patch & ~shrunk(patch), shrunk(patch), "The vault opens.")


def spring_trapdoor(rng: Rng, site: Site, room: Room, trapdoor: Trapdoor, cast: Cast) -> None:
    """Fill a trapdoor with monsters, and have it move as the player comes in."""
    if not sees(room, room.entry, middle_of(trapdoor.hidden)):
        raise NoFitError
    cells = rng.shuffled(cells_of(trapdoor.hidden))
    cost = cost_of_fight(site, room.patch.bit_count())
    roles: tuple[Role, ...] = ("heavy", "rusher")
    for role in roles:
        actor, count = squad_worth(rng, cast[role], cost // 2)
        for number, cell in zip(range(count), cells, strict=False):
            if has_headroom(room, cell, actor):
                site.add_enemy(actor.type, cell, NOT_EASY if number else (), **_waiting("trap"))
    site.named["trapdoor"] = trapdoor.moving
    # The trapdoor is part of the cause, so that nobody can be in a shaft that will not rise.
    cause = _on_entering(site, room, also=trapdoor.moving)
    move = {"area": "trapdoor", "to": room.base, "seconds": MOVE_SECONDS}
    site.triggers.append({"when": cause, "spawn": "trap"})
    site.triggers.append({"when": cause, "move": move, "delay": 0.4, "message": trapdoor.message})


def _on_entering(site: Site, room: Room, also: Patch = 0) -> Table:
    """Return the cause that holds as the player comes into a room, by any doorway."""
    name = room.part.name
    site.named[name] = site.named.get(name, 0) | also
    for landing in room.landings:
        site.named[name] |= landing.patch
    return {"enter": name}


def fill_hall(rng: Rng, site: Site, room: Room, cause: Table, cast: Cast) -> None:
    """Bring monsters into the hall as its key is taken, where the way back looks out on them."""
    back = way_back(site, room)
    hall = back.second
    cells = _in_view(site, hall, moved(back.middle, back.way), back.way)
    tag = f"after_{room.part.name}"
    cost = cost_of_fight(site, hall.patch.bit_count())
    if not _bring(rng, site, cells, tag, cast, {"rusher": cost // 2, "thrower": cost // 3}):
        raise NoFitError
    site.triggers.append({"when": cause, "spawn": tag, "delay": 0.5})


def guard_exit(site: Site, room: Room, cast: Cast) -> None:
    """Bar the last stair until its keeper, who comes as the player does, is dead."""
    bars = site.way_in(site.rooms["exit"])
    entry = room.landings[0]
    cells = _in_view(site, room, entry.cell, entry.inward)
    keeper = cast["heavy"][0]
    cells = [cell for cell in cells if has_headroom(room, cell, keeper)]
    if not cells:
        return
    post = min(cells, key=lambda cell: gap_squared(cell, bars.middle))
    hp = CATALOG[keeper.type].hp + 4 + site.depth
    site.add_enemy(keeper.type, post, hp=hp, **_waiting("keeper"))
    bars.tile = tiles.GRATE
    warning = f"{CATALOG[keeper.type].the_name.capitalize()} keeps the stair."
    site.triggers += [
        {"when": _on_entering(site, room), "spawn": "keeper", "message": warning},
        {"when": {"dead": "keeper"}, "open": bars.cells, "message": "The stair is open."},
    ]


def _in_view(site: Site, room: Room, eye: Cell, way: Cell) -> list[Cell]:
    """Return the free floor that a player sees from here, and that is not too near for safety."""
    ahead = ahead_of(room.patch, eye, way, 5, 13) & mainland(room) & standing_room(site, room)
    return [cell for cell in cells_of(ahead) if sees(room, eye, cell)]


def _bring(
    rng: Rng, site: Site, cells: list[Cell], tag: str, cast: Cast, costs: dict[Role, int]
) -> bool:
    """Have squads wait to appear in these cells, and say whether there was room for anyone."""
    free = patch_of(cells)
    placed = 0
    for role, cost in costs.items():
        actor, count = squad_worth(rng, cast[role], cost)
        for number in range(count + 1):
            if free:
                cell = rng.choice(cells_of(free))
                free &= ~square(cell, 1)
                on = HARD if number == count else NOT_EASY if number % 2 else ()
                site.add_enemy(actor.type, cell, on, **_waiting(tag))
                placed += 1
    return placed > 0


def _waiting(tag: str) -> Table:
    return {"tag": tag, "waiting": True}
