"""Feeds a viewer from a recording, or from a what-if that has branched off it."""

from collections.abc import Iterator
from contextlib import contextmanager

from app.play.feed import Feed
from app.storage.replays import Replay
from core.base.codec import DataError
from core.command import Command
from core.events import Event


class Playback(Feed):
    is_recording = True

    def __init__(self, replay: Replay) -> None:
        super().__init__(replay.timeline)
        self.replay = replay
        self._damaged_at: int | None = None

    @property
    def title(self) -> str:
        kind = "Replay" if self.timeline is self.replay.timeline else "What if"
        return f"{kind}: {self.world.level.name}"

    @property
    def can_go_on(self) -> bool:
        return self.timeline.position not in (self.timeline.end, self._damaged_at)

    def play(self, command: Command) -> list[Event]:
        """Play the recorded tick, whatever the command. A damaged one has no events."""
        with self._reading():
            return self.timeline.follow()
        return []

    def diverge(self, command: Command) -> list[Event]:
        if self.world.outcome != "playing":
            return []
        if self.timeline is self.replay.timeline:
            self.timeline = self.timeline.branch()
        return self.timeline.play(command)

    def rejoin(self) -> bool:
        position = self.timeline.position
        self.timeline = self.replay.timeline
        self.seek(position)
        return True

    def seek(self, position: int) -> None:
        with self._reading():
            super().seek(position)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        """Turn damage and drift into problems. They show only as each snapshot is reached."""
        drifts = len(self.timeline.drifted_at)
        try:
            yield
        except DataError as error:
            self._damaged_at = self.timeline.position
            self.problems.append(f"{self.replay.path} is damaged here: {error}")
        if len(self.timeline.drifted_at) > drifts:
            self.problems.append("Resynchronised: this version plays it differently")
