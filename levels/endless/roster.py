"""Who lives on a generated level, and how that hardens with depth."""

import math
from dataclasses import dataclass
from typing import Literal

from core.ai.built_in import BUILT_IN
from core.base.rng import Rng
from core.behaviour import Makeup
from core.catalog import CATALOG
from core.catalog.enemy_type import EnemyType
from core.geometry import SIDES, Cell, centre_of
from core.level import EnemyGroup
from levels.endless.carve import Room, Site

WALL_HEIGHT = 1.6
FIRST_CHASE, CHASE_PER_DEPTH, FASTEST_CHASE = 0.8, 0.15, 2.6
BOSS_HP = 20  # a type this tough appears only as a boss
# A family's first level in the campaign, the depth at which that one's types join, and the depths
# for each level after it.
JOINING = {"demon": (1, 1, 1), "myth": (11, 2, 2), "legion": (16, 5, 2)}
TYPES_PER_FAMILY = {"demon": 3, "myth": 2, "legion": 2}
BOSS_TAG = "boss"
# The HP that a room holds. Half stands guard there; the rest roams, and scales with difficulty.
FIRST_ROOM_HP, ROOM_HP_PER_DEPTH, MOST_ROOM_HP = 2.0, 0.6, 18.0
BOSSES = (("cyber", 30), ("sleipnir", 30), ("snake", 40), ("overmind", 60))
BOSS_HP_PER_ROUND, MOST_BOSS_HP = 20, 150  # more, each time they come round again


@dataclass(frozen=True)
class Cast:
    regulars: tuple[EnemyType, ...]
    boss: EnemyType | None = None
    boss_hp: int | None = None


def chase_at(depth: int) -> float:
    return round(min(FASTEST_CHASE, FIRST_CHASE + CHASE_PER_DEPTH * (depth - 1)), 2)


def cast_at(rng: Rng, depth: int, boss_number: int) -> Cast:
    """A few types from each family. Bosses are numbered from 1, and 0 is none."""
    known = [kind for kind in CATALOG.values() if kind.hp < BOSS_HP and _first_depth(kind) <= depth]
    regulars: list[EnemyType] = []
    for family, most in TYPES_PER_FAMILY.items():
        regulars += [kind for kind in rng.shuffled(known) if kind.family == family][:most]
    if not boss_number:
        return Cast(tuple(regulars))
    rounds, turn = divmod(boss_number - 1, len(BOSSES))
    name, hp = BOSSES[turn]
    return Cast(tuple(regulars), CATALOG[name], min(MOST_BOSS_HP, hp + BOSS_HP_PER_ROUND * rounds))


def needs_sky(cast: Cast) -> bool:
    return any(
        kind and kind.lift + kind.height > WALL_HEIGHT for kind in (*cast.regulars, cast.boss)
    )


def muster(rng: Rng, site: Site, cast: Cast, depth: int) -> tuple[EnemyGroup, ...]:
    room_hp, groups = _room_hp(depth), []
    plots = site.plan.plots[1:]
    for plot in plots:
        room = site.rooms[plot]
        if cast.boss and plot == site.plan.exit:
            at = centre_of(room.centre)
            groups.append(EnemyGroup(cast.boss.id, at=at, hp=cast.boss_hp, boss=True, tag=BOSS_TAG))
        else:
            groups += _guards(rng, site, room, rng.choice(cast.regulars), room_hp / 2)
    roamers = _roamers(cast)
    share = room_hp / 2 * len(plots) / len(roamers)
    groups += [EnemyGroup(kind.id, max(1, round(share / _weight(kind)))) for kind in roamers]
    return tuple(groups)


def wave(rng: Rng, cast: Cast, depth: int, area: str) -> EnemyGroup:
    """It waits, and has its area's name for a tag."""
    kind = rng.choice(_roamers(cast))
    count = max(1, round(_room_hp(depth) / _weight(kind)))
    return EnemyGroup(kind.id, count, area=area, tag=area, waiting=True)


def _room_hp(depth: int) -> float:
    return min(MOST_ROOM_HP, FIRST_ROOM_HP + ROOM_HP_PER_DEPTH * (depth - 1))


def _roamers(cast: Cast) -> list[EnemyType]:
    return [kind for kind in cast.regulars if kind.radius < 0.5]  # corridors are one cell wide


def _first_depth(kind: EnemyType) -> int:
    level, depth, pace = JOINING[kind.family]
    return depth + (kind.debut - level) * pace


def _weight(kind: EnemyType) -> float:
    """Roughly how much trouble one is, in HP."""
    return max(kind.hp, kind.damage) * (2.5 if "split" in kind.traits else 1.0)


def _guards(rng: Rng, site: Site, room: Room, kind: EnemyType, hp: float) -> list[EnemyGroup]:
    def roomy(cell: Cell) -> bool:
        around = (*SIDES, (1, 1), (1, -1), (-1, 1), (-1, -1)) if kind.radius > 0.5 else ()
        return all(site.is_floor((cell[0] + dx, cell[1] + dy)) for dx, dy in around)

    guards: list[Cell] = []
    for cell in filter(roomy, rng.shuffled(room.free)):
        spaced = all(math.dist(cell, other) > 3 * kind.radius for other in guards)
        if spaced and len(guards) < max(1, round(hp / _weight(kind))):
            guards.append(cell)
    state: Literal["dormant", "wander"] = "dormant" if Makeup(kind, BUILT_IN).sleeps else "wander"
    return [EnemyGroup(kind.id, at=centre_of(cell), state=state) for cell in guards]
