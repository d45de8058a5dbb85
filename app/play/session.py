"""One game being played: its run, its history, its recording and its saves."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path

from app.model.route import Footstep, Route, extend_route
from app.model.run import Run
from app.play.feed import Feed
from app.play.watch import LevelWatch
from app.play.watched_bot import WatchedBot
from app.scripting.agent import Agent
from app.storage import saves
from app.storage.files import StorageError
from app.storage.recorder import Recorder
from core.ai.built_in import BUILT_IN
from core.behaviour import Repertoire
from core.command import Command
from core.events import Event
from core.history.snapshot import copy_of
from core.history.timeline import Timeline
from core.level import Level
from core.player import Kit
from core.script.arrivals import teleport
from core.script.triggers import has_passed_checkpoint
from core.world import World


@dataclass(frozen=True)
class Checkpoint:
    """A moment within the level from which the player may try again."""

    run: Run
    world: World
    route: Route

    @classmethod
    def of(cls, run: Run, world: World, route: Route) -> "Checkpoint | None":
        """Return this moment as a checkpoint, or None if the level has not reached one."""
        if world.outcome == "playing" and has_passed_checkpoint(world):
            return cls(run, copy_of(world), tuple(route))
        return None


@dataclass(frozen=True)
class Abandoned:
    """A game that has just been replaced. `by` is "restart", "reload", "load" or "undo"."""

    by: str
    run: Run
    run_on_entry: Run
    timeline: Timeline
    checkpoint: Checkpoint | None
    route: list[Footstep]


class _Moment:
    """Remembers a world's tick, to tell later whether play has moved on from there."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._tick = world.tick

    def is_current(self, world: World) -> bool:
        # A rewind or a load makes a new world, which may well be at the same tick.
        return world is self._world and world.tick == self._tick


class Session(Feed):
    """`record` is a file to record to. `loaded` says that the world has just come from a save.

    `route` is the way that the player came to be where they are.
    """

    def __init__(
        self,
        run: Run,
        world: World,
        record: Path | None = None,
        *,
        loaded: bool = False,
        route: Route = (),
    ) -> None:
        super().__init__(Timeline.starting_from(world))
        self.run = run
        self.route = list(route)
        self.watch: LevelWatch | None = None
        # An agent or the bot plays in the user's place.
        self.agent: Agent | WatchedBot | None = None
        self.undoable: Abandoned | None = None
        # A retry goes back to this, which restores a score that was forfeited since.
        self._run_on_entry = run
        # A save from after a checkpoint stands in for it.
        self.checkpoint = Checkpoint.of(run, world, route)
        self._recorder = Recorder(record, world) if record else None
        self._last_recorded = _Moment(world)
        self._loaded_at = _Moment(world) if loaded else None
        self._closed = False

    @classmethod
    def starting(cls, run: Run, level: Level, repertoire: Repertoire = BUILT_IN) -> "Session":
        """Return a session at the start of a level."""
        return cls(run, run.begin(level, repertoire))

    @property
    def title(self) -> str:
        return self.run.title(self.world.level)

    @property
    def stand_in(self) -> str:
        if self.agent is None:
            return ""
        return "bot" if isinstance(self.agent, WatchedBot) else "agent"

    @property
    def reveals_map(self) -> bool:
        return self.run.full_map

    @property
    def is_scored(self) -> bool:
        return self.run.scored

    @property
    def is_practice(self) -> bool:
        return self.run.mode == "practice"

    # Playing.

    def play(self, command: Command) -> list[Event]:
        world = self.world
        if world.outcome != "playing":
            return []
        has_rewound = self.timeline.position < self.timeline.end
        if command.stage or has_rewound:
            self.forfeit_score()
        if self._recorder and not self._last_recorded.is_current(world):
            with self._recording():
                self._recorder.cut_to(world)
        events = self.timeline.play(command)
        extend_route(self.route, self.world)
        if self._recorder:
            self._last_recorded = _Moment(world)
            with self._recording():
                self._recorder.record(command)
        if any(event["kind"] == "checkpoint" for event in events):
            self.checkpoint = Checkpoint.of(self.run, self.world, self.route) or self.checkpoint
            self.autosave()
        return events

    def forfeit_score(self) -> None:
        if self.run.scored:
            self.run = replace(self.run, scored=False)

    def close(self) -> None:
        """Save the game, and finish with the agent and the recording. Only the first call acts."""
        if self._closed:
            return
        self._closed = True
        self.autosave()
        if self.agent:
            self.agent.close()
        if self._recorder:
            with self._recording():
                self._recorder.close()

    @contextmanager
    def _recording(self) -> Iterator[None]:
        """If recording fails, tell the player, and let the game go on without it."""
        try:
            yield
        except StorageError as error:
            self.problems.append(str(error))
            self._recorder = None

    # Changing to another world.

    def enter(self, run: Run, world: World, route: Route = ()) -> None:
        """Go on in another world, with a new history."""
        self.run = run
        self._run_on_entry = run
        self.timeline = Timeline.starting_from(world)
        self.route = list(route)
        self.checkpoint = Checkpoint.of(run, world, route)
        self.undoable = None
        if self.agent:
            # The agent starts afresh in the new world, and its play never sets a score.
            self.agent.close()
            self.forfeit_score()

    def retry(self) -> None:
        """Start the level again, in its newest version if its file has changed."""
        run = self._run_on_entry
        level = self.world.level
        newer = self._take_newer_level()
        if newer is not None:
            run = _equipped_for(newer, run)
            level = newer
        self._replace("restart", run, run.begin(level, self.world.repertoire))

    def retry_from(self, checkpoint: Checkpoint) -> None:
        """Go back to a checkpoint, which stays as it is for the next retry."""
        self._replace("load", checkpoint.run, copy_of(checkpoint.world), checkpoint.route)

    def reload(self) -> bool:
        """Start a changed level afresh, with the player where they were if there is still room.

        Return False if the level's file has no good changes.
        """
        level = self._take_newer_level()
        if level is None:
            return False
        before = self.world.player
        run_on_entry = self._run_on_entry
        world = self.run.begin(level, self.world.repertoire)
        world.player.kit = _with_weapons_of(level, before.kit)
        world.player.keys = list(before.keys)
        world.player.angle = before.angle
        world.player.pitch = before.pitch
        teleport(world, before.at)
        self._replace("reload", replace(self.run, scored=False), world)
        # A retry from the level's real start can still set a score.
        self._run_on_entry = _equipped_for(level, run_on_entry)
        return True

    def _take_newer_level(self) -> Level | None:
        if self.watch is None or self.run.mode != "custom":
            return None
        problem = self.watch.read()
        if problem:
            self.problems.append(problem)
        level = self.watch.newer
        self.watch.newer = None
        return level

    def load(self, save: saves.Save) -> None:
        self._replace("load", save.run, save.world, save.route)
        self._loaded_at = _Moment(save.world)

    def _replace(self, by: str, run: Run, world: World, route: Route = ()) -> None:
        """Enter another world. Unless the player was dead, `undo` can take them back."""
        abandoned = self._abandon(by)
        self.enter(run, world, route)
        if abandoned.timeline.world.outcome != "dead":
            self.undoable = abandoned

    def undo(self) -> None:
        """Go back to the game that was last replaced. This too can be undone."""
        earlier = self.undoable
        if earlier is None:
            return
        self.undoable = self._abandon("undo")
        self.run = earlier.run
        self._run_on_entry = earlier.run_on_entry
        self.timeline = earlier.timeline
        self.checkpoint = earlier.checkpoint
        self.route = earlier.route

    def _abandon(self, by: str) -> Abandoned:
        return Abandoned(
            by, self.run, self._run_on_entry, self.timeline, self.checkpoint, self.route
        )

    # Saves.

    @property
    def can_save(self) -> bool:
        return not self.is_practice and self.world.outcome == "playing"

    def quick_save(self) -> bool:
        """Write the quick save, and return whether that worked."""
        return self._save(saves.write_quick_save)

    def find_quick_save(self) -> saves.Save | None:
        """Return this run's quick save or, if it has none, the newest of any run."""
        found, problems = saves.find_saves(saves.QUICK, self.world.repertoire)
        self.problems += problems
        if self.is_practice or not found:
            return None
        own = [save for save in found if save.run.id == self.run.id]
        return own[0] if own else found[0]

    def autosave(self) -> None:
        """Write an autosave, if there is progress of the player's own to keep."""
        if self.is_practice or self.agent:
            return
        # After a death, the save from the level's start or its checkpoint is the one worth having.
        if self.world.outcome == "dead":
            return
        if self._loaded_at and self._loaded_at.is_current(self.world):
            return
        self._save(saves.write_autosave)

    def _save(self, write: Callable[[Run, World, Route], list[str]]) -> bool:
        try:
            self.problems += write(self.run, self.world, self.route)
        except StorageError as error:
            self.problems.append(str(error))
            return False
        return True


def _equipped_for(level: Level, run: Run) -> Run:
    return replace(run, entry_kit=_with_weapons_of(level, run.entry_kit))


def _with_weapons_of(level: Level, kit: Kit) -> Kit:
    """Return a copy of the kit that also has the weapons which the level starts a player with."""
    kit = deepcopy(kit)
    for name in level.weapons:
        if name not in kit.weapons:
            kit.take_weapon(name, level.arsenal())
    return kit
