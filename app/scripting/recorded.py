"""Lets a program read a replay. Every public name here is promised to users."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import Any

from app.scripting import arguments
from app.scripting.arguments import File, public_errors
from app.scripting.command import Command
from app.scripting.game import Game, SharedRenderer
from app.scripting.mods import load_mods, raise_if_hung, revive_hung_tasks
from app.scripting.observation import Observer
from app.scripting.source import Source
from app.storage import replays
from app.storage.moments import Moment, moments_of
from app.storage.recorder import Recorder
from core import command as rules
from core.base.clock import TICK
from core.history.agreement import difference
from core.history.snapshot import restore, take_snapshot
from core.history.timeline import Chapter
from core.simulation import step
from core.world import World
from levels.problems import printable


class RecordedGame(Game):
    """A `Game` at one moment of a replay. Stepping it plays on from there, by your own commands."""

    level_name: str
    descent_depth: int | None  # This is None unless the recording is a run of the Descent.
    replay_seconds: float  # Unlike a game's own time, this runs on across levels and restarts.
    next_command: Command | None  # The recording goes on with this, unless it ends or jumps here.

    def __init__(
        self,
        moment: Moment,
        chapters: Sequence[Chapter],
        mods: tuple[Source, ...],
        shared: SharedRenderer,
    ) -> None:
        """Only `read_replay` makes these. The `chapters` end with the one that has the moment."""
        self._mods = mods
        # Copying a world takes ten times as long as a tick. So this game borrows the reader's
        # until one of them moves on, and only then makes its own, if it is asked for anything.
        self._world = moment.world
        self._has_played = False
        self._snapshot = take_snapshot(moment.world)
        self._events = moment.world.events
        self._level = moment.world.level
        self._repertoire = moment.world.repertoire
        self._observer = Observer()
        self._commands = []  # These are only the ones that are played after the moment.
        self._shared = shared
        self._chapters = chapters
        self._position = moment.position
        self.level_name = moment.world.level.name
        course = moment.world.level.course
        self.descent_depth = course.depth if course else None
        self.replay_seconds = moment.position * TICK
        played = moment.position - chapters[-1].start
        to_come = chapters[-1].commands[played : played + 1]
        self.next_command = _public(to_come[0]) if to_come else None

    @cached_property
    def _world(self) -> World:  # type: ignore[override]
        world = restore(self._level, self._snapshot, self._repertoire)
        world.events = self._events
        return world

    def _give_back_world(self) -> None:
        if not self._has_played:
            vars(self).pop("_world", None)

    def _play(self, checked: rules.Command) -> list[dict[str, Any]]:
        self._give_back_world()
        self._has_played = True
        return super()._play(checked)

    def __getstate__(self) -> dict[str, Any]:
        state = super().__getstate__()
        del state["_repertoire"]
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self._repertoire = self._world.repertoire

    def save_replay(self, path: File) -> None:
        """Write the recording up to this game's moment, and then what has been played since."""
        repertoire = self._repertoire
        world = self._chapters[0].opening(repertoire)
        try:
            with public_errors(), closing(Recorder(Path(path), world)) as recorder:
                for chapter in self._chapters:
                    opening = chapter.opening(repertoire)
                    has_jumped = chapter.cut and chapter is not self._chapters[0]
                    if has_jumped or difference(world, opening):
                        world = opening
                        recorder.cut_to(world)
                    _record(recorder, world, chapter.commands[: self._position - chapter.start])
                _record(recorder, world, self._commands)
        finally:
            revive_hung_tasks(repertoire)


def _record(recorder: Recorder, world: World, commands: Iterable[rules.Command]) -> None:
    for command in commands:
        step(world, command)
        recorder.record(command)


def _public(command: rules.Command) -> Command:
    return Command(**{name: getattr(command, name) for name in Command.__slots__})


def read_replay(path: File, mods: Iterable[File] = ()) -> Iterator[RecordedGame]:
    """Return an iterator of a replay's games, one for each tick. Each is independent of the rest.

    `mods` are those that it was recorded with. A file that will not open is refused at once.
    """
    with public_errors():
        file = Path(arguments.path_of("path", path, "a replay"))
        sources = arguments.sources_of(mods)
        replay = replays.read_replay(file, load_mods(sources))
    return _games(replay, sources)


def _games(replay: replays.Replay, mods: tuple[Source, ...]) -> Iterator[RecordedGame]:
    timeline = replay.timeline
    shared = SharedRenderer()
    reached: tuple[Chapter, ...] = ()
    has_warned = False
    with public_errors():
        for moment in moments_of(replay):
            raise_if_hung(moment.world.repertoire)
            if timeline.drifted_at and not has_warned:
                has_warned = True
                warnings.warn(printable(replays.describe_drift(replay)), stacklevel=2)
            reached = _chapters_up_to(moment, timeline.chapters, reached)
            game = RecordedGame(moment, reached, mods, shared)
            yield game
            game._give_back_world()


def _chapters_up_to(
    moment: Moment, chapters: Sequence[Chapter], reached: tuple[Chapter, ...]
) -> tuple[Chapter, ...]:
    """Add to those that have been reached any chapter that begins at this moment."""
    while len(reached) < len(chapters):
        following = chapters[len(reached)]
        if following.start > moment.position or (following.cut and not moment.is_cut):
            break
        reached = (*reached, following)
    return reached
