"""This queue makes keys take effect in the order that they were typed, however many come at once.

A screen deals with some keys at once. The rest go to Textual, which passes them from widget to
widget over several turns of the event loop, and a new screen takes some turns to open. Left
alone, a Tab would overtake the letters before it, and letters would miss the form they were
typed for.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any

from textual.app import App

from app.terminal.reports import Focus, Key, Mouse, Paste, Report

# A message takes up to three turns of the event loop to get from the driver to the app's queue,
# so Textual has finished only when its queues have been empty for longer than that.
QUIET_TURNS = 4
# It is waited for at most this many turns, since a screen that is always busy must get its keys.
MOST_TURNS = 100


class InputQueue:
    """This holds back each of the user's reports until Textual has dealt with the one before."""

    def __init__(self, app: App[Any], deliver: Callable[[Report], None]) -> None:
        self._app = app
        self._deliver = deliver
        self._held: deque[Report] = deque()
        self._waiting: asyncio.Task[None] | None = None

    @property
    def is_idle(self) -> bool:
        """Say whether every report so far has taken effect."""
        return self._waiting is None

    def put(self, reports: Iterable[Report]) -> None:
        """Deliver each report now if nothing is in its way, and otherwise in its turn."""
        for report in reports:
            if isinstance(report, Key | Paste | Mouse | Focus):
                self._held.append(report)
            else:
                self._deliver(report)  # The terminal's own answers depend on no screen.
        self._deliver_held()

    def clear(self) -> None:
        """Forget the reports that are still held."""
        self._held.clear()

    def _deliver_held(self) -> None:
        while self._held and self._waiting is None:
            if self._screen_is_opening():
                self._waiting = asyncio.create_task(self._wait_for_textual())
                return
            report = self._held.popleft()
            self._deliver(report)
            if self._may_take_time(report):
                self._waiting = asyncio.create_task(self._wait_for_textual())

    def _screen_is_opening(self) -> bool:
        screens = self._app.screen_stack
        return bool(screens) and not screens[-1].is_mounted

    def _may_take_time(self, report: Report) -> bool:
        """Say whether Textual may still be busy with a report that was just delivered.

        In play no widget has the focus, so keys are never held back there.
        """
        if self._screen_is_opening():
            return True
        if isinstance(report, Mouse):
            return report.kind == "up"
        if isinstance(report, Key) and report.kind == "release":
            return False
        screens = self._app.screen_stack
        return bool(screens) and screens[-1].focused is not None

    async def _wait_for_textual(self) -> None:
        turns = 0
        quiet_turns = 0
        while self._app.is_running and quiet_turns < QUIET_TURNS and turns < MOST_TURNS:
            await asyncio.sleep(0)
            if self._screen_is_opening():
                turns = 0
                quiet_turns = 0
            else:
                turns += 1
                quiet_turns = 0 if self._has_messages() else quiet_turns + 1
        self._waiting = None
        if self._app.is_running:
            self._deliver_held()

    def _has_messages(self) -> bool:
        if self._app.message_queue_size:
            return True
        return any(
            widget.message_queue_size
            for screen in self._app.screen_stack[-1:]
            for widget in screen.walk_children(with_self=True)
        )
