"""One game being played: its run, its history, its recording and its saves."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from app.run import Run
from app.storage import saves
from app.storage.files import StorageError
from app.storage.replays import Recorder
from core.command import Command
from core.timeline import Timeline
from core.world import Event, World


class Session:
    def __init__(self, run: Run, world: World, record: Path | None = None) -> None:
        self.run, self.timeline = run, Timeline.starting_from(world)
        self.problems: list[str] = []  # with files; the screen shows and clears them
        self._recorder = Recorder(record, world) if record else None
        self._recorded = world, world.tick

    @property
    def world(self) -> World:
        return self.timeline.world

    def enter(self, run: Run, world: World) -> None:
        self.run, self.timeline = run, Timeline.starting_from(world)

    def play(self, command: Command) -> list[Event]:
        world = self.world
        if command.stage or self.timeline.position < self.timeline.end:
            self.forfeit_score()
        if self._recorder and (self._recorded[0] is not world or self._recorded[1] != world.tick):
            with self._recording():
                self._recorder.cut_to(world)
        events = self.timeline.play(command)
        if self._recorder:
            self._recorded = world, world.tick
            with self._recording():
                self._recorder.record(command)
        return events

    def forfeit_score(self) -> None:
        if self.run.scored:
            self.run = replace(self.run, scored=False)

    def save(self, slot: str) -> bool:
        try:
            self.problems += saves.write_save(slot, self.run, self.world)
        except StorageError as error:
            self.problems.append(str(error))
            return False
        return True

    def autosave(self) -> None:
        """Not when dead: then the save made on entering the level is the one worth having."""
        if self.run.mode != "practice" and self.world.outcome != "dead":
            self.save(f"auto-{self.run.mode}")

    def close(self) -> None:
        self.autosave()
        if self._recorder:
            with self._recording():
                self._recorder.close()

    @contextmanager
    def _recording(self) -> Iterator[None]:
        try:
            yield
        except StorageError as error:
            self.problems.append(str(error))
            self._recorder = None
