"""A beat sixty times a second. Late beats are merged, so game time keeps to the clock."""

import asyncio
from collections.abc import Callable

from core.base.clock import TICK

MOST_CATCH_UP = 20  # ticks; after a longer stall the game loses time rather than lurching


class FrameLoop:
    def __init__(self, beat: Callable[[int], None], failed: Callable[[Exception], None]) -> None:
        """`beat` is given the number of ticks that have passed."""
        self._beat, self._failed = beat, failed
        self._due = 0.0
        self._next: asyncio.TimerHandle | None = None

    def start(self) -> None:
        self._due = asyncio.get_running_loop().time()
        self._run()

    def stop(self) -> None:
        if self._next is not None:
            self._next.cancel()

    def _run(self) -> None:
        loop = asyncio.get_running_loop()
        passed = 1 + max(0, int((loop.time() - self._due) / TICK))
        self._due += passed * TICK
        self._next = loop.call_at(self._due, self._run)
        try:
            self._beat(min(passed, MOST_CATCH_UP))
        except Exception as error:
            self.stop()
            self._failed(error)
