"""Describes a change to the monsters' types, as a curse or a boon makes one."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from core.catalog.enemy_type import EnemyType, When

_CHASES = ("demon_chase", "chase", "direct_chase")
# A scaled figure stays within what a type may hold.
_LIMITS = {"hearing": 40, "shout": 40, "sight": 50.0, "range": 50.0, "bolt_life": 30.0}


@dataclass(frozen=True, kw_only=True)
class MindChange:
    """New tasks and figures, for the types of one kind. Only a type that chases is changed."""

    of: Literal["all", "fighters", "shooters"] = "all"
    # Each of these tasks outranks all of the type's own.
    first_tasks: tuple[str, ...] = ()
    # Each of these comes just before its chase, and so gives way to its attacks.
    moving_tasks: tuple[str, ...] = ()
    when: dict[str, When] = field(default_factory=dict)
    factors: dict[str, float] = field(default_factory=dict)  # These multiply its figures.
    figures: dict[str, float] = field(default_factory=dict)  # These replace its figures.

    @property
    def tasks(self) -> tuple[str, ...]:
        return (*self.first_tasks, *self.moving_tasks)

    def applies_to(self, kind: EnemyType) -> bool:
        """Say whether the type is of the right kind, and does not have one of the tasks already."""
        if not any(key in kind.tasks for key in _CHASES):
            return False
        if any(key in kind.tasks for key in self.tasks):
            return False
        if any(getattr(kind, name) is None for name in self.factors):
            return False
        if "bolt_homing" in self.figures and (kind.bolt_homing or not kind.bolt_speed):
            return False
        return self.of == "all" or (self.of == "shooters") == (kind.attack == "ranged")

    def applied_to(self, kind: EnemyType) -> EnemyType:
        """Return the changed type."""
        highest = max(kind.tasks.values())
        chase = max(kind.tasks.get(key, 0) for key in _CHASES)
        tasks = (
            kind.tasks
            | dict.fromkeys(self.first_tasks, highest + 10)
            | dict.fromkeys(self.moving_tasks, chase + 2)
        )
        figures: dict[str, Any] = dict(self.figures)
        for name, factor in self.factors.items():
            figures[name] = _scaled(name, getattr(kind, name), factor)
        return replace(kind, tasks=tasks, when=kind.when | self.when, **figures)


def _scaled(name: str, value: float, factor: float) -> float:
    scaled = round(value * factor) if name in ("hearing", "shout") else round(value * factor, 3)
    return min(scaled, _LIMITS.get(name, scaled))
