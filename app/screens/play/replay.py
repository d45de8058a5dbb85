"""This is the screen on which a recording is watched."""

from app.play.playback import Playback
from app.screens.base import Hint
from app.screens.play.hints import replay_hints, replay_panel_hints
from app.screens.play.world_screen import WorldScreen
from app.terminal.reports import Key, Report
from core.base.clock import ticks

# These keys work as in a video player, whatever they are bound to in a game.
SEEK_TICKS = {"left": -ticks(5), "right": ticks(5)}
PLAYBACK_ACTIONS = {"space": "freeze", "up": "faster", "down": "slower"}


class ReplayScreen(WorldScreen):
    def __init__(self, playback: Playback, *, debug: bool = False) -> None:
        super().__init__(playback, debug=debug)
        self._playback = playback

    def pause(self) -> None:
        self.debugger.frozen = True
        self.redraw()

    def perform(self, action: str) -> None:
        # A replay has no pause menu, so that key both stops and starts it.
        super().perform("freeze" if action == "pause" else action)

    def intercept(self, report: Report) -> bool:
        if isinstance(report, Key) and report.kind != "release":
            if report.name in SEEK_TICKS:
                self._seek_by(SEEK_TICKS[report.name])
            elif report.name in PLAYBACK_ACTIONS and report.kind == "press":
                self.perform(PLAYBACK_ACTIONS[report.name])
        return super().intercept(report)

    def _seek_by(self, ticks: int) -> None:
        """Move through the recording. It stays paused only if it was paused before its end."""
        self.end_tour()
        stays_paused = self.debugger.frozen and self._playback.can_go_on
        self.viewer.jump(self._playback.timeline.position + ticks)
        self.debugger.frozen = stays_paused
        self.redraw()

    def prompt(self) -> str:
        timeline = self._playback.timeline
        if timeline.position < timeline.end:
            return ""
        if self._playback.replay.cut_short:
            return "The recording was cut short here"
        return "End of the recording"

    def hints(self) -> list[Hint]:
        if self.viewer.debugging:
            return replay_panel_hints(self.environment.keymap, self.debugger)
        return replay_hints(self.environment.keymap)
