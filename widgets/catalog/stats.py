"""The catalog shows and sorts by these figures, which the rules themselves work out."""

from collections.abc import Callable, Mapping

from msgspec import Struct, field

from core.base.clock import TICK, ticks
from core.catalog import figures
from core.catalog.difficulty import Difficulty
from core.catalog.enemy_type import EnemyType
from core.catalog.weapons import Arsenal


class Conditions(Struct, frozen=True):
    """Everything outside a type that changes its figures."""

    difficulty: Difficulty
    depth: int
    chase: float  # This is the demons' base speed, in cells a second.
    arsenal: Arsenal
    # This is the least and the most HP that a level gives each type, before difficulty scales it.
    level_hp: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    # This is the level and the unscaled HP of a boss that the campaign makes of the type.
    boss_of: Callable[[str], tuple[int, int] | None] = lambda _: None

    def hp_range(self, kind: EnemyType) -> tuple[int, int]:
        """Return the unscaled HP of the weakest and the strongest enemy of a type."""
        return self.level_hp.get(kind.id, (kind.hp, kind.hp))


class Stat(Struct, frozen=True):
    """One figure of a type: how it is worked out, and the format that it is written in."""

    of: Callable[[EnemyType, Conditions], float]
    pattern: str
    least: Callable[[EnemyType, Conditions], float] | None = None  # With this, it may be a range.

    def text(self, kind: EnemyType, conditions: Conditions) -> str:
        """Return the figure as it is shown, which is a dash for zero."""
        value = self.of(kind, conditions)
        if not value:
            return "-"
        least = self.least(kind, conditions) if self.least else value
        return range_text(self.pattern.format(least), self.pattern.format(value))


def range_text(least: object, most: object, between: str = "-") -> str:
    return str(most) if least == most else f"{least}{between}{most}"


def _most_hp(kind: EnemyType, conditions: Conditions) -> float:
    return conditions.difficulty.scale_hp(max(conditions.hp_range(kind)))


def _least_hp(kind: EnemyType, conditions: Conditions) -> float:
    return conditions.difficulty.scale_hp(min(conditions.hp_range(kind)))


def _speed(kind: EnemyType, conditions: Conditions) -> float:
    return figures.walking_speed(kind, conditions.chase, conditions.difficulty)


def _windup(kind: EnemyType, conditions: Conditions) -> float:
    return _in_whole_ticks(kind.windup)


def _cooldown(kind: EnemyType, conditions: Conditions) -> float:
    return _in_whole_ticks(figures.cooldown_seconds(kind, conditions.depth))


def _in_whole_ticks(seconds: float) -> float:
    """Round a time as the rules' timers do."""
    return ticks(seconds) * TICK


STATS = {
    "HP": Stat(_most_hp, "{:.0f}", _least_hp),
    "damage": Stat(lambda kind, _: kind.damage, "{:.0f}"),
    "speed": Stat(_speed, "{:.2f}"),
    "range": Stat(lambda kind, _: kind.range, "{:.1f}"),
    "windup": Stat(_windup, "{:.2f}s"),
    "cooldown": Stat(_cooldown, "{:.2f}s"),
    "pain": Stat(lambda kind, _: kind.pain_chance, "{:.0%}"),
    "bolt": Stat(lambda kind, _: kind.bolt_speed or 0, "{:.1f}"),
    "radius": Stat(lambda kind, _: kind.radius, "{:.2f}"),
    "sight": Stat(lambda kind, _: kind.sight, "{:g}"),
    "view": Stat(lambda kind, _: kind.view, "{:g}°"),
    "hearing": Stat(lambda kind, _: kind.hearing, "{:g}"),
}
SORTS = {"debut": Stat(lambda kind, _: kind.debut, "L{:.0f}"), **STATS}
