"""One game being played: its run, its history, its recording and its saves."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from app.model.run import Run
from app.storage import saves
from app.storage.files import StorageError
from app.storage.replays import Recorder
from core.command import Command
from core.history.timeline import Timeline
from core.world import Event, World


class Session:
    def __init__(self, run: Run, world: World, record: Path | None = None) -> None:
        self.enter(run, world)
        self.problems: list[str] = []  # with files; the screen shows and clears them
        self._recorder = Recorder(record, world) if record else None
        self._recorded = world, world.tick

    @property
    def world(self) -> World:
        return self.timeline.world

    def enter(self, run: Run, world: World) -> None:
        self.run = self.run_on_entry = run  # a retry undoes a forfeit made since
        self.timeline = Timeline.starting_from(world)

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

    def quick_save(self) -> bool:
        return self._save(partial(saves.write_save, saves.QUICK))

    def autosave(self) -> None:
        """Not when dead: then the save made on entering the level is the one worth having."""
        if self.run.mode != "practice" and self.world.outcome != "dead":
            self._save(saves.write_autosave)

    def _save(self, write: Callable[[Run, World], list[str]]) -> bool:
        try:
            self.problems += write(self.run, self.world)
        except StorageError as error:
            self.problems.append(str(error))
            return False
        return True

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
