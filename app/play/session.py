"""One game being played: its run, its history, its recording and its saves."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path

from app.model.run import Run
from app.play.feed import Feed
from app.play.watch import LevelWatch
from app.scripting.agent import Agent
from app.storage import saves
from app.storage.files import StorageError
from app.storage.recorder import Recorder
from core.ai.built_in import BUILT_IN
from core.behaviour import Repertoire
from core.command import Command
from core.enemy import Enemy
from core.events import Event
from core.history.timeline import Timeline
from core.level import Level
from core.player import Kit
from core.script.arrivals import teleport
from core.world import World


@dataclass(frozen=True)
class Abandoned:
    """The game that a restart or a load has just replaced."""

    by: str
    run: Run
    run_on_entry: Run
    timeline: Timeline


class Session(Feed):
    def __init__(
        self, run: Run, world: World, record: Path | None = None, *, loaded: bool = False
    ) -> None:
        super().__init__(Timeline.starting_from(world))
        self.run = self._run_on_entry = run  # a retry undoes a forfeit made since
        self._recorder = Recorder(record, world) if record else None
        self._recorded = world, world.tick
        self._closed = False
        self._saved = (world, world.tick) if loaded else None
        self.watch: LevelWatch | None = None
        self.agent: Agent | None = None  # that plays in the user's place
        self.undoable: Abandoned | None = None

    @classmethod
    def starting(cls, run: Run, level: Level, repertoire: Repertoire = BUILT_IN) -> "Session":
        return cls(run, run.begin(level, repertoire))

    @property
    def title(self) -> str:
        return self.run.title(self.world.level)

    @property
    def reveals_map(self) -> bool:
        return self.run.full_map

    @property
    def is_scored(self) -> bool:
        return self.run.scored

    @property
    def is_practice(self) -> bool:
        return self.run.mode == "practice"

    @property
    def killer(self) -> Enemy | None:
        marks = self.timeline.chapters[-1].marks
        hits = [(at, enemy) for at, kind, enemy in marks if kind == "player_hit"]
        last = (
            max(hits, key=lambda hit: hit[0])[1] if hits and self.world.outcome == "dead" else None
        )
        return None if last is None else self.world.enemies[last]

    def enter(self, run: Run, world: World) -> None:
        self.run = self._run_on_entry = run
        self.timeline, self.undoable = Timeline.starting_from(world), None
        if self.agent:
            self.agent.close()
            self.forfeit_score()

    def retry(self) -> None:
        run, world = self._run_on_entry, self.world
        if level := self._take_newer_level():
            run = replace(run, entry_kit=_with_weapons_of(level, run.entry_kit))
        self._replace("restart", run, run.begin(level or world.level, world.repertoire))

    def reload(self) -> bool:
        """The changed level afresh, with the player where they were if there is still room."""
        if (level := self._take_newer_level()) is None:
            return False
        before, on_entry = self.world.player, self._run_on_entry
        world = self.run.begin(level, self.world.repertoire)
        world.player.kit, world.player.keys = _with_weapons_of(level, before.kit), before.keys[:]
        world.player.angle, world.player.pitch = before.angle, before.pitch
        teleport(world, before.at)
        self._replace("reload", replace(self.run, scored=False), world)
        self._run_on_entry = replace(
            on_entry, entry_kit=_with_weapons_of(level, on_entry.entry_kit)
        )
        return True

    def _take_newer_level(self) -> Level | None:
        if self.watch is None or self.run.mode != "custom":
            return None
        self.problems += filter(None, [self.watch.read()])
        level, self.watch.newer = self.watch.newer, None
        return level

    def load(self, save: saves.Save) -> None:
        self._replace("load", save.run, save.world)
        self._saved = save.world, save.world.tick

    def _replace(self, by: str, run: Run, world: World) -> None:
        abandoned = Abandoned(by, self.run, self._run_on_entry, self.timeline)
        self.enter(run, world)
        if abandoned.timeline.world.outcome != "dead":
            self.undoable = abandoned

    def undo(self) -> None:
        if back := self.undoable:
            self.undoable = Abandoned("undo", self.run, self._run_on_entry, self.timeline)
            self.run, self._run_on_entry, self.timeline = back.run, back.run_on_entry, back.timeline

    def play(self, command: Command) -> list[Event]:
        world = self.world
        if world.outcome != "playing":
            return []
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

    @property
    def can_save(self) -> bool:
        return not self.is_practice and self.world.outcome == "playing"

    def quick_save(self) -> bool:
        return self._save(saves.write_quick_save)

    def find_quick_save(self) -> saves.Save | None:
        """This run's, or else the newest."""
        found, problems = saves.find_saves(saves.QUICK, self.world.repertoire)
        self.problems += problems
        found.sort(key=lambda save: save.run.id != self.run.id)
        return found[0] if found and not self.is_practice else None

    def autosave(self) -> None:
        """Not when dead: then the save made on entering the level is the one worth having."""
        world = self.world
        unchanged = self._saved and self._saved[0] is world and self._saved[1] == world.tick
        if not (unchanged or self.is_practice or self.agent or world.outcome == "dead"):
            self._save(saves.write_autosave)

    def _save(self, write: Callable[[Run, World], list[str]]) -> bool:
        try:
            self.problems += write(self.run, self.world)
        except StorageError as error:
            self.problems.append(str(error))
            return False
        return True

    def close(self) -> None:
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
        try:
            yield
        except StorageError as error:
            self.problems.append(str(error))
            self._recorder = None


def _with_weapons_of(level: Level, kit: Kit) -> Kit:
    kit = deepcopy(kit)
    for name in (name for name in level.weapons if name not in kit.weapons):
        kit.take_weapon(name)
    return kit
