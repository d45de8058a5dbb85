"""A course is a run's seed and its choices so far, which between them decide its level."""

from dataclasses import dataclass, replace
from typing import Annotated

from msgspec import Meta

from core.catalog.descent.boons import BOONS, Boon
from core.catalog.descent.curses import CURSES, Curse
from core.catalog.descent.rewards import REWARDS


@dataclass(frozen=True, slots=True)
class Way:
    """One way down, by the ids of its curse, its reward and any boon that the reward gives."""

    curse: str
    reward: str
    gift: str | None = None


@dataclass(frozen=True, slots=True)
class Step:
    """What the player chose after one depth."""

    boon: str
    way: Way

    @property
    def boons(self) -> list[Boon]:
        return [BOONS[name] for name in (self.boon, self.way.gift) if name]


@dataclass(frozen=True, slots=True)
class Course:
    seed: int
    is_daily: bool = False  # It was begun as the day's run, and its seed spells the date.
    steps: Annotated[tuple[Step, ...], Meta(max_length=100)] = ()

    @property
    def depth(self) -> int:
        return len(self.steps) + 1

    @property
    def boons(self) -> list[Boon]:
        """Return the boons held, in the order in which they came."""
        return [boon for step in self.steps for boon in step.boons]

    @property
    def curse(self) -> Curse | None:
        """Return the curse on the present depth. The first has none."""
        return CURSES[self.steps[-1].way.curse] if self.steps else None

    @property
    def is_known(self) -> bool:
        """Say whether every id is in the tables. A stored course may be damaged."""
        return all(
            step.boon in BOONS
            and step.way.curse in CURSES
            and step.way.reward in REWARDS
            and (step.way.gift is None or step.way.gift in BOONS)
            for step in self.steps
        )

    def taking(self, step: Step) -> "Course":
        return replace(self, steps=(*self.steps, step))
