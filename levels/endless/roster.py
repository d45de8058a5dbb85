"""Chooses and places the enemies of a generated level, which get harder with depth."""

import math
from dataclasses import dataclass
from typing import Literal

from core.ai.built_in import BUILT_IN
from core.base.rng import Rng
from core.behaviour import Makeup
from core.catalog import CATALOG
from core.catalog.demons import DEMONS
from core.catalog.enemy_type import EnemyType
from core.catalog.legion import LEGION
from core.catalog.myths import MYTHS
from core.geometry import SIDES, Cell, centre_of
from core.level import EnemyGroup
from levels.endless.carve import Layout, Room

WALL_HEIGHT = 1.6  # A type that is taller than this many cells needs sky overhead.
HALF_CELL = 0.5  # A type whose radius is under this fits through a corridor.

# These give the level's `chase`, which is the demons' base speed in cells a second.
FIRST_CHASE = 0.8
CHASE_PER_DEPTH = 0.15
FASTEST_CHASE = 2.6

# These give the HP of the enemies in one room. Half of it stands guard there. The rest roams the
# level, and the difficulty scales its number.
FIRST_ROOM_HP = 2.0
ROOM_HP_PER_DEPTH = 0.6
MOST_ROOM_HP = 18.0
SPLITTER_WEIGHT = 2.5  # A type that splits counts as this many times its own HP.
GUARD_SPACING = 3  # Guards stand more than this many of their radii apart.

# Never add to these types. The level that a seed gives is promised, and would change.
CAST = (*DEMONS, *MYTHS, *LEGION)

BOSS_HP = 20  # A type with this much HP appears only as a boss.
BOSSES = (("cyber", 30), ("sleipnir", 30), ("snake", 40), ("overmind", 60))  # Each has its HP.
BOSS_HP_PER_ROUND = 20  # A boss gains this much each time that its turn comes again.
MOST_BOSS_HP = 150
BOSS_TAG = "boss"

_AROUND = (*SIDES, (1, 1), (1, -1), (-1, 1), (-1, -1))


@dataclass(frozen=True)
class FamilyRule:
    """When a family's types join endless mode, which is in the order of the campaign."""

    first_debut: int  # The family first appears on this level of the campaign.
    first_depth: int  # The types of that level join at this depth.
    depths_per_debut: int  # Those of each later level join this much deeper.
    most_types: int  # One level has no more of the family's types than this.


FAMILY_RULES = {
    "demon": FamilyRule(first_debut=1, first_depth=1, depths_per_debut=1, most_types=3),
    "myth": FamilyRule(first_debut=11, first_depth=2, depths_per_debut=2, most_types=2),
    "legion": FamilyRule(first_debut=16, first_depth=5, depths_per_debut=2, most_types=2),
}


@dataclass(frozen=True)
class Roster:
    """The types that appear on one level."""

    regulars: tuple[EnemyType, ...]
    boss: EnemyType | None = None
    boss_hp: int | None = None


def chase_at(depth: int) -> float:
    """Return the demons' base speed at this depth."""
    chase = FIRST_CHASE + CHASE_PER_DEPTH * (depth - 1)
    return round(min(FASTEST_CHASE, chase), 2)


def roster_at(rng: Rng, depth: int, boss_number: int) -> Roster:
    """Choose a few types from each family. Bosses are numbered from 1, and 0 means no boss."""
    known = [kind for kind in CAST if kind.hp < BOSS_HP and _first_depth(kind) <= depth]
    regulars = []
    for family, rule in FAMILY_RULES.items():
        members = [kind for kind in rng.shuffled(known) if kind.family == family]
        regulars += members[: rule.most_types]
    if boss_number == 0:
        return Roster(tuple(regulars))
    rounds, turn = divmod(boss_number - 1, len(BOSSES))
    name, first_hp = BOSSES[turn]
    hp = min(MOST_BOSS_HP, first_hp + BOSS_HP_PER_ROUND * rounds)
    return Roster(tuple(regulars), CATALOG[name], hp)


def needs_sky(roster: Roster) -> bool:
    """Return whether any of the types is taller than the walls."""
    kinds = filter(None, (*roster.regulars, roster.boss))
    return any(kind.lift + kind.height > WALL_HEIGHT for kind in kinds)


def place_enemies(rng: Rng, layout: Layout, roster: Roster, depth: int) -> tuple[EnemyGroup, ...]:
    """Return the guards or the boss of each room but the first, and then the groups that roam."""
    guard_hp = _room_hp(depth) / 2
    plots = layout.graph.plots[1:]
    groups = []
    for plot in plots:
        room = layout.rooms[plot]
        if roster.boss and plot == layout.graph.exit:
            at = centre_of(room.centre)
            boss = EnemyGroup(roster.boss.id, at=at, hp=roster.boss_hp, boss=True, tag=BOSS_TAG)
            groups.append(boss)
        else:
            groups += _guards(rng, layout, room, rng.choice(roster.regulars), guard_hp)
    roamers = _roamers(roster)
    hp_per_type = guard_hp * len(plots) / len(roamers)
    groups += [EnemyGroup(kind.id, _count_worth(kind, hp_per_type)) for kind in roamers]
    return tuple(groups)


def wave(rng: Rng, roster: Roster, depth: int, area: str) -> EnemyGroup:
    """Return a group that waits to be spawned in an area. Its tag is the area's name."""
    kind = rng.choice(_roamers(roster))
    count = _count_worth(kind, _room_hp(depth))
    return EnemyGroup(kind.id, count, area=area, tag=area, waiting=True)


def _room_hp(depth: int) -> float:
    return min(MOST_ROOM_HP, FIRST_ROOM_HP + ROOM_HP_PER_DEPTH * (depth - 1))


def _roamers(roster: Roster) -> list[EnemyType]:
    """Return the types that are narrow enough to go from room to room."""
    return [kind for kind in roster.regulars if kind.radius < HALF_CELL]


def _first_depth(kind: EnemyType) -> int:
    rule = FAMILY_RULES[kind.family]
    return rule.first_depth + (kind.debut - rule.first_debut) * rule.depths_per_debut


def _count_worth(kind: EnemyType, hp: float) -> int:
    """Return how many of a type are about as much trouble as this much HP. It is at least one."""
    weight: float = max(kind.hp, kind.damage)
    if "split" in kind.traits:
        weight *= SPLITTER_WEIGHT
    return max(1, round(hp / weight))


def _guards(rng: Rng, layout: Layout, room: Room, kind: EnemyType, hp: float) -> list[EnemyGroup]:
    wanted = _count_worth(kind, hp)
    cells: list[Cell] = []
    # The loop cannot stop early: the shuffle draws a random number for each cell that is taken.
    for cell in rng.shuffled(room.free):
        is_apart = all(math.dist(cell, other) > GUARD_SPACING * kind.radius for other in cells)
        if len(cells) < wanted and is_apart and _fits(layout, kind, cell):
            cells.append(cell)
    state: Literal["dormant", "wander"] = "dormant" if Makeup(kind, BUILT_IN).sleeps else "wander"
    return [EnemyGroup(kind.id, at=centre_of(cell), state=state) for cell in cells]


def _fits(layout: Layout, kind: EnemyType, cell: Cell) -> bool:
    if kind.radius <= HALF_CELL:
        return True
    x, y = cell
    return all(layout.is_floor((x + dx, y + dy)) for dx, dy in _AROUND)
