"""A finished run's replay is watched on this screen, from which Esc leads back."""

from app.play.playback import Playback
from app.screens.base import Hint
from app.screens.play.replay import ReplayScreen
from core.base.clock import ticks

REVIEW_TICKS = ticks(2)  # A review begins this long before the death.


class RunReplayScreen(ReplayScreen):
    def __init__(self, playback: Playback, *, reviews_death: bool) -> None:
        """With `reviews_death`, it opens frozen just before the end, on the killer's mind."""
        killer = None
        if reviews_death:
            playback.seek(playback.timeline.end)
            killer = playback.world.killer
            playback.seek(playback.timeline.end - REVIEW_TICKS)
        super().__init__(playback, debug=reviews_death)
        self.debugger.frozen = reviews_death
        if killer and killer.id < len(playback.world.enemies):
            self.debugger.select(killer.id)

    def perform(self, action: str) -> None:
        if action == "pause":
            self.leave()
        else:
            super().perform(action)

    def hints(self) -> list[Hint]:
        return [Hint(self.environment.keymap.caption("pause"), "leave", "pause"), *super().hints()]
