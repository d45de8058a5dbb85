"""Watching a recording."""

from app.play.playback import Playback
from app.screens.play.world_screen import Hint, WorldScreen
from app.terminal.reports import Key, Report
from core.base.clock import ticks

ARROW_TICKS = ticks(5)
_PLAYER_KEYS = {"space": "freeze", "up": "faster", "down": "slower"}


class ReplayScreen(WorldScreen):
    def __init__(self, playback: Playback, *, debug: bool = False) -> None:
        super().__init__(playback, debug=debug)
        self._playback = playback

    def pause(self) -> None:
        self.debugger.frozen = True
        self.redraw()

    def perform(self, action: str) -> None:
        super().perform("freeze" if action == "pause" else action)

    def intercept(self, report: Report) -> bool:
        if isinstance(report, Key) and report.kind != "release":
            if report.name in ("left", "right"):
                frozen = self.debugger.frozen and self._playback.can_go_on
                leap = ARROW_TICKS * (1 if report.name == "right" else -1)
                self.viewer.jump(self._playback.timeline.position + leap)
                self.debugger.frozen = frozen
                self.redraw()
            elif report.name in _PLAYER_KEYS and report.kind == "press":
                self.perform(_PLAYER_KEYS[report.name])
        return super().intercept(report)

    def prompt(self) -> str:
        if self._playback.timeline.position < self._playback.timeline.end:
            return ""
        return (
            "The recording was cut short here"
            if self._playback.replay.cut_short
            else "End of the recording"
        )

    def hints(self) -> list[Hint]:
        key = self.environment.keymap.caption
        leaving = [(key("ai-panel"), "AI", "ai-panel"), (key("quit"), "quit", "quit")]
        if self.viewer.debugging:
            return [*self.debugger_hints(), *leaving]
        plain = [("Space", "pause", "freeze"), ("←→", "5 s", ""), ("↑↓", "speed", "")]
        return [*plain, *self.debugger_hints()[1:3], *leaving]
