"""The figures that the catalog shows and sorts by, all worked out by the rules."""

from collections.abc import Callable

from msgspec import Struct

from core.base.clock import TICK, ticks
from core.catalog import figures
from core.catalog.difficulty import Difficulty
from core.catalog.enemy_type import EnemyType


class Conditions(Struct, frozen=True):
    difficulty: Difficulty
    depth: int
    chase: float  # the demons' base speed there


class Stat(Struct, frozen=True):
    of: Callable[[EnemyType, Conditions], float]
    pattern: str

    def text(self, kind: EnemyType, conditions: Conditions) -> str:
        value = self.of(kind, conditions)
        return self.pattern.format(value) if value else "-"


STATS = {
    "HP": Stat(lambda kind, at: at.difficulty.scale_hp(kind.hp), "{:.0f}"),
    "damage": Stat(lambda kind, _: kind.damage, "{:.0f}"),
    "speed": Stat(lambda kind, at: figures.walking_speed(kind, at.chase, at.difficulty), "{:.2f}"),
    "range": Stat(lambda kind, _: kind.range, "{:.1f}"),
    "windup": Stat(lambda kind, _: ticks(kind.windup) * TICK, "{:.2f}s"),
    "cooldown": Stat(
        lambda kind, at: ticks(figures.cooldown_seconds(kind, at.depth)) * TICK, "{:.2f}s"
    ),
    "pain": Stat(lambda kind, _: kind.pain_chance, "{:.0%}"),
    "bolt": Stat(lambda kind, _: kind.bolt_speed or 0, "{:.1f}"),
    "radius": Stat(lambda kind, _: kind.radius, "{:.2f}"),
    "sight": Stat(lambda kind, _: kind.sight, "{:g}"),
    "view": Stat(lambda kind, _: kind.view, "{:g}°"),
    "hearing": Stat(lambda kind, _: kind.hearing, "{:g}"),
}
SORTS = {"debut": Stat(lambda kind, _: kind.debut, "L{:.0f}"), **STATS}
