"""Named countdowns. One that is started for n ticks is gone on its owner's turn n ticks later."""

from dataclasses import dataclass, field
from typing import Annotated

from core.base.bounds import between
from core.base.clock import TICK, ticks

Ticks = Annotated[int, between(1, 10**7)]


@dataclass(slots=True)
class Timer:
    left: Ticks
    total: Ticks


@dataclass(slots=True, kw_only=True)
class Timed:
    """A body that has named timers. A timer is running while its name is in `timers`."""

    timers: dict[str, Timer] = field(default_factory=dict)

    def start(self, name: str, seconds: float) -> None:
        """Start or restart a timer. A time of zero changes nothing."""
        count = ticks(seconds)
        if count > 0:
            self.timers[name] = Timer(count, count)

    def cancel(self, name: str) -> None:
        self.timers.pop(name, None)

    def seconds_left(self, name: str) -> float:
        return self.timers[name].left * TICK if name in self.timers else 0.0

    def progress(self, name: str) -> float:
        """Return how far a timer has run, from 0 at its start to 1 once it has run out."""
        timer = self.timers.get(name)
        return 1 - timer.left / timer.total if timer else 1.0

    def run_timers(self) -> None:
        """Take one tick off every timer, and drop those that have run out."""
        any_ended = False
        for timer in self.timers.values():
            timer.left -= 1
            if timer.left <= 0:
                any_ended = True
        if any_ended:
            self.timers = {name: timer for name, timer in self.timers.items() if timer.left > 0}
