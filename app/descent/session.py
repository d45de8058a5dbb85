"""One run of the Descent being played. It has one life, so it only ever goes forward.

Its save is written at each turning point. In between, its replay serves as a journal: that is
flushed twice a second, so a run that is killed resumes from where the replay ends.
"""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from app.descent.epitaph import cause_of_death, killers_reason
from app.model.descent.outfit import level_of
from app.model.descent.progress import course_of, going_down, is_won, today
from app.model.run import Run, new_run
from app.play.session import Session
from app.storage import saves
from app.storage.descent_table import LONGEST_TEXT, Result, record_result, replay_folder
from app.storage.files import StorageError, find_slot
from app.storage.recorder import BusyError, Recorder
from app.storage.replays import Replay, read_replay
from core.ai.built_in import BUILT_IN
from core.base.codec import DataError
from core.behaviour import Repertoire
from core.catalog.descent.course import Course, Step
from core.command import Command
from core.events import Event
from core.world import World


class DescentSession(Session):
    """Make one with `begin` or `resume`."""

    def __init__(self, run: Run, world: World) -> None:
        super().__init__(run, world)
        self.result: Result | None = None  # This is set once the run is over.
        self.replay_path: Path | None = None
        self._copy_path: Path | None = None

    @classmethod
    def begin(
        cls, course: Course, difficulty: str, repertoire: Repertoire = BUILT_IN, **helps: bool
    ) -> "DescentSession":
        """Start a run. `helps` are `god`, `armory` and `full_map`, which make it assisted."""
        level = level_of(course)
        run = new_run(
            "descent",
            level,
            seed=course.seed,
            difficulty=difficulty,
            god=helps.get("god", False),
            armory=helps.get("armory", False),
            full_map=helps.get("full_map", False),
        )
        session = cls(run, run.begin(level, repertoire))
        session._open_journal(_journal_path(run), after=None)
        return session

    @classmethod
    def resume(cls, path: Path, repertoire: Repertoire = BUILT_IN) -> "DescentSession":
        """Go on with a saved run, or raise `StorageError`, as when another game is playing it."""
        save = saves.read_save(path, repertoire)
        slot = find_slot(_journal_path(save.run), partial(_read_to_end, repertoire=repertoire))
        journal = slot.content
        world = save.world
        if journal and _is_further_on(journal.timeline.world, world):
            world = journal.timeline.world
        session = cls(save.run, world)
        session.problems += slot.passed_over
        session._open_journal(slot.path, after=journal)
        session._note_ending()
        return session

    def _open_journal(self, path: Path, after: Replay | None) -> None:
        """Start recording. If that cannot be done, the run goes on with only its saves."""
        if _replaces_a_task(self.world.repertoire):
            self.run = replace(self.run, scored=False)
        with suppress(OSError):  # The recorder reports a folder that is missing.
            path.parent.mkdir(parents=True, exist_ok=True)
        try:
            self._recorder = Recorder(path, self.world, after)
        except BusyError as error:
            raise StorageError("That run is being played in another window.") from error
        except StorageError as error:
            self.problems.append(str(error))
        else:
            self.replay_path = path

    def copy_replay_to(self, path: Path) -> None:
        """Write the whole run's replay to a file: now, so that a fault shows, and on closing."""
        self._copy_path = path
        self._copy_replay()

    def _copy_replay(self) -> None:
        if self._copy_path and self.replay_path:
            replay = _read_to_end(self.replay_path, self.world.repertoire)
            Recorder(self._copy_path, replay.timeline.world, replay).close()

    @property
    def course(self) -> Course:
        return course_of(self.world)

    # Playing.

    def play(self, command: Command) -> list[Event]:
        if self.result:
            return []
        events = super().play(command)
        if events:
            self._note_ending()
        return events

    def seek(self, position: int) -> None:
        """Go to another moment of this depth, unless the run is over, which cannot be undone."""
        if self.result is None:
            super().seek(position)

    def forfeit_score(self) -> None:
        """Mark the run as assisted, and store that at once, so that no kill can wipe the mark."""
        if self.run.scored and self.result is None:
            super().forfeit_score()
            self.autosave()

    def descend(self, step: Step) -> None:
        """Go on from a finished depth to the next."""
        run, level = going_down(self.run, self.world, step)
        self.enter(run, run.begin(level, self.world.repertoire))
        self.autosave()

    def give_up(self) -> None:
        self._finish()

    def _note_ending(self) -> None:
        if self.world.outcome == "dead" or is_won(self.world):
            self._finish()
        elif self.world.outcome == "exit":
            self.autosave()

    # Saving and finishing.

    @property
    def can_save(self) -> bool:
        return False  # There is no quick save, since there is no quick load.

    def autosave(self) -> None:
        """Bring the journal up to date, and write the run's one save."""
        if self.result:
            return
        if self._recorder and self._last_recorded.is_current(self.world):
            with self._recording():
                self._recorder.checkpoint()
        try:
            self.problems += saves.write_descent_save(self.run, self.world)
        except StorageError as error:
            self.problems.append(str(error))

    def close(self) -> None:
        super().close()
        try:
            self._copy_replay()
        except StorageError as error:
            self.problems.append(str(error))

    def _finish(self) -> None:
        """End the run. The end is saved first, so that it stands even if the table fails."""
        self.autosave()
        self.result = self._result_now()
        if self._recorder:
            with self._recording():
                self._recorder.close()
            self._recorder = None
        try:
            self.result, passed_over = record_result(self.result)
        except StorageError as error:
            self.problems.append(str(error))
        else:
            self.problems += passed_over
            saves.delete_descent_save(self.run, self.world.repertoire)

    def _result_now(self) -> Result:
        world = self.world
        totals = self.run.earlier.adding(world)
        result = Result(
            id=self.run.id,
            course=self.course,
            difficulty=self.run.difficulty,
            outcome="won" if is_won(world) else "gave up",
            ticks=totals.ticks,
            kills=totals.kills,
            date=today(),
            is_assisted=not self.run.scored,
            replay=self.replay_path.name if self.replay_path else "",
        )
        if world.outcome != "dead":
            return result
        killer = cause_of_death(world)[:LONGEST_TEXT]
        reason = killers_reason(self.timeline)[:LONGEST_TEXT]
        return replace(result, outcome="died", killer=killer, reason=reason)


def _journal_path(run: Run) -> Path:
    return replay_folder() / f"run-{run.id}.replay"


def _read_to_end(path: Path, repertoire: Repertoire) -> Replay:
    replay = read_replay(path, repertoire)
    try:
        replay.timeline.seek(replay.timeline.end)
    except DataError as error:
        raise StorageError(f"{path} cannot be opened: {error}.") from error
    return replay


def _is_further_on(journalled: World, saved: World) -> bool:
    return journalled.level.course == saved.level.course and journalled.tick >= saved.tick


def _replaces_a_task(repertoire: Repertoire) -> bool:
    """Say whether a mod has changed what the Descent's monsters do."""
    return any(repertoire.tasks[key] is not task for key, task in BUILT_IN.tasks.items())
