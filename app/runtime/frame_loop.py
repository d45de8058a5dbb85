"""The game's pace: when a beat comes, and which beats draw a frame."""

import asyncio
from collections.abc import Callable

from core.base.clock import TICK, TICKS_PER_SECOND

# One beat makes up at most this many ticks. After a longer stall the game loses time, and does
# not lurch forward.
MOST_CATCH_UP_TICKS = 20


class FrameLoop:
    """Calls `beat` sixty times a second, with the number of ticks that have passed.

    Late beats are merged into one, so game time keeps to the clock. If a beat raises an exception,
    the loop stops and passes it to `failed`.
    """

    def __init__(self, beat: Callable[[int], None], failed: Callable[[Exception], None]) -> None:
        self._beat = beat
        self._failed = failed
        self._due = 0.0
        self._timer: asyncio.TimerHandle | None = None

    def start(self) -> None:
        self._due = asyncio.get_running_loop().time()
        self._run()

    def stop(self) -> None:
        if self._timer is not None:
            self._timer.cancel()

    def _run(self) -> None:
        loop = asyncio.get_running_loop()
        lateness = max(0.0, loop.time() - self._due)
        ticks = 1 + int(lateness / TICK)
        self._due += ticks * TICK
        # The next beat is scheduled first, so that this one can cancel it by calling `stop`.
        self._timer = loop.call_at(self._due, self._run)
        try:
            self._beat(min(ticks, MOST_CATCH_UP_TICKS))
        except Exception as error:
            self.stop()
            self._failed(error)


class FrameLimiter:
    """Holds drawing to a frame rate. Passing time earns credit, and a frame costs one unit."""

    def __init__(self) -> None:
        self._credit = 0.0

    def earn(self, ticks: int, fps: int) -> None:
        earned = ticks * fps / TICKS_PER_SECOND
        # At most one frame is saved up, so that dropped frames do not come later in a burst.
        self._credit = min(1.0, self._credit) + earned

    def take_frame(self) -> bool:
        """Return whether a frame is due, and pay for it if it is."""
        if self._credit < 1:
            return False
        self._credit = min(1.0, self._credit - 1)
        return True
