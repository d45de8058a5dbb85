"""Watching a recording."""

from collections.abc import Iterator
from contextlib import contextmanager

from app.screens.play.viewing import Hint, ViewingScreen
from app.storage.replays import Replay
from app.terminal.reports import Key, Report
from core.base.clock import ticks
from core.base.codec import DataError
from core.render.image import colours
from core.world import Event

ARROW_TICKS = ticks(5)
_PLAYER_KEYS = {"space": "freeze", "up": "faster", "down": "slower"}


class ReplayScreen(ViewingScreen):
    FASTEST = 4.0

    def __init__(self, replay: Replay, *, debug: bool = False) -> None:
        super().__init__(replay.timeline, debug=debug)
        self._replay, self._drifts_told = replay, 0
        self.level_title = f"Replay: {self.world.level.name}"

    @property
    def time_is_in_hand(self) -> bool:
        return True

    def tick(self, now: float) -> list[Event]:
        events = []
        with self._reading():
            events = self.timeline.follow()
        if self.timeline.position >= self.timeline.end:
            self.debugger.frozen = True
            self.redraw()
        return events

    def jump(self, position: int) -> None:
        with self._reading():
            super().jump(position)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        """Snapshots are only unpacked as they are reached."""
        try:
            yield
        except DataError as error:
            self.debugger.frozen = True
            self.messages.say(f"{self._replay.path} is damaged here: {error}", colours.RED)
        self.level_title = f"Replay: {self.world.level.name}"
        if len(self.timeline.drifted_at) > self._drifts_told:
            self._drifts_told = len(self.timeline.drifted_at)
            self.messages.say("Resynchronised: this version plays it differently", colours.AMBER)

    def pause(self) -> None:
        self.debugger.frozen = True
        self.redraw()

    def perform(self, action: str) -> None:
        super().perform("freeze" if action == "pause" else action)

    def intercept(self, report: Report) -> bool:
        if isinstance(report, Key) and report.kind != "release":
            if report.name in ("left", "right"):
                frozen = self.debugger.frozen and self.timeline.position < self.timeline.end
                self.jump(
                    self.timeline.position + ARROW_TICKS * (1 if report.name == "right" else -1)
                )
                self.debugger.frozen = frozen
                self.redraw()
            elif report.name in _PLAYER_KEYS and report.kind == "press":
                self.perform(_PLAYER_KEYS[report.name])
        return super().intercept(report)

    def prompt(self) -> str:
        if self.timeline.position < self.timeline.end:
            return ""
        return (
            "The recording was cut short here" if self._replay.cut_short else "End of the recording"
        )

    def hints(self) -> list[Hint]:
        key = self.environment.keymap.caption
        leaving = [(key("ai-panel"), "AI", "ai-panel"), (key("quit"), "quit", "quit")]
        if self.debugging:
            return [*self.debugger_hints(), *leaving]
        plain = [("Space", "pause", "freeze"), ("←→", "5 s", ""), ("↑↓", "speed", "")]
        return [*plain, *self.debugger_hints()[1:3], *leaving]
