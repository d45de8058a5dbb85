"""Play that can be gone through again: a snapshot every so often, and the commands between.

It is the debugger's history and a loaded replay alike. A position counts commands from the start.
"""

from bisect import bisect_right
from copy import deepcopy
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import NamedTuple

from core.ai.built_in import BUILT_IN
from core.base.clock import ticks
from core.behaviour import Repertoire
from core.command import Command
from core.enemy import State
from core.events import Event, subject_of
from core.history.agreement import difference
from core.history.snapshot import VERSION, copy_of, restore, take_snapshot
from core.level import Level
from core.simulation import step
from core.world import World

CHAPTER_TICKS = ticks(2)
HISTORY_TICKS = ticks(90)
MARKED_EVENTS = ("state", "shot", "enemy_hit", "enemy_died", "player_hit")  # weakest first


class Activity(NamedTuple):
    position: int
    state: State | None  # None is dead
    task: str


@dataclass
class Chapter:
    start: int
    level: Level
    snapshot: bytes
    cut: bool = False  # it does not follow from the one before: a new level, a load or a rewind
    version: int = VERSION  # of the snapshot
    commands: list[Command] = field(default_factory=list)
    marks: set[tuple[int, str, int | None]] = field(default_factory=set)  # position, kind, enemy
    activities: dict[int, list[Activity]] = field(default_factory=dict)  # by enemy, as each changes
    charted: int = 0  # how many of the commands `activities` covers

    def opening(self, repertoire: Repertoire = BUILT_IN) -> World:
        return restore(self.level, self.snapshot, repertoire, self.version)


class Timeline:
    def __init__(self, chapters: list[Chapter], world: World) -> None:
        """`world` is as the first chapter opens."""
        self.chapters, self.world, self.position = chapters, world, chapters[0].start
        # Where today's rules did not reproduce a snapshot, and the first thing that differed.
        self.drifted_at: dict[int, str] = {}

        self._doing: list[Activity] = []  # at the end of what is charted
        self._doing_at = -1

    @classmethod
    def starting_from(cls, world: World) -> "Timeline":
        return cls([Chapter(0, world.level, take_snapshot(world))], world)

    @property
    def start(self) -> int:
        return self.chapters[0].start

    @property
    def end(self) -> int:
        return self.chapters[-1].start + len(self.chapters[-1].commands)

    def play(self, command: Command) -> list[Event]:
        """Do something new from here. What had followed is forgotten, and so is the far past."""
        if self.position < self.end:
            del self.chapters[self._chapter_at(self.position) + 1 :]
            last = self.chapters[-1]
            del last.commands[self.position - last.start :]
            last.marks = {mark for mark in last.marks if mark[0] < self.position}
            last.charted = min(last.charted, len(last.commands))
            last.activities = {
                enemy: [doing for doing in activities if doing.position < self.position]
                for enemy, activities in last.activities.items()
            }
        if len(self.chapters[-1].commands) >= CHAPTER_TICKS:
            world = self.world
            self.chapters.append(Chapter(self.position, world.level, take_snapshot(world)))
            if self.position - self.chapters[1].start >= HISTORY_TICKS:
                del self.chapters[0]
        self.chapters[-1].commands.append(command)
        return self._step(self.chapters[-1], command)

    def follow(self) -> list[Event]:
        """Do what was done next, if anything was."""
        if self.position >= self.end:
            return []
        index = self._chapter_at(self.position)
        chapter = self.chapters[index]
        events = self._step(chapter, chapter.commands[self.position - chapter.start])
        for following in self.chapters[index + 1 : self._chapter_at(self.position) + 1]:
            recorded = following.opening(self.world.repertoire)
            if following.cut:
                self.world, events = recorded, []
            elif recorded != self.world:  # taken even when near, so that rounding cannot build up
                if differs := difference(self.world, recorded):
                    self.drifted_at[self.position], events = differs, []
                self.world = recorded
        return events

    def future(self) -> list[Command]:
        """What was done from here on, as far as the next cut, or as much as history holds."""
        first, *later = self.chapters[self._chapter_at(self.position) :]
        commands = first.commands[self.position - first.start :]
        for chapter in takewhile(lambda chapter: not chapter.cut, later):
            if len(commands) >= HISTORY_TICKS + CHAPTER_TICKS:
                break
            commands += chapter.commands
        return commands

    def branch(self) -> "Timeline":
        """A timeline at the same place, which can be played on without changing this one."""
        index, world = self._chapter_at(self.position), self.world
        own = self.chapters[index]
        chapters = [*self.chapters[:index], replace(own, commands=list(own.commands))]
        other = Timeline(chapters, copy_of(world))
        other.position = self.position
        other.chapters[-1].marks, other.chapters[-1].activities = (
            set(own.marks),
            deepcopy(own.activities),
        )
        return other

    def seek(self, position: int) -> None:
        position = max(self.start, min(self.end, position))
        chapter = self.chapters[self._chapter_at(position)]
        if not chapter.start <= self.position <= position:
            self.world, self.position = chapter.opening(self.world.repertoire), chapter.start
        while self.position < position:
            self.follow()

    def _chapter_at(self, position: int) -> int:
        return bisect_right(self.chapters, position, key=lambda chapter: chapter.start) - 1

    def _step(self, chapter: Chapter, command: Command) -> list[Event]:
        events = step(self.world, command)
        for event in events:
            if event["kind"] in MARKED_EVENTS:
                chapter.marks.add((self.position, event["kind"], subject_of(event)))
        if self.position - chapter.start >= chapter.charted:
            self._chart(chapter)
        self.position += 1
        return events

    def _chart(self, chapter: Chapter) -> None:
        follows_on = chapter.charted and self._doing_at == self.position
        known, enemies = self._doing if follows_on else [], self.world.enemies
        known += [Activity(0, None, "")] * (len(enemies) - len(known))
        for enemy, was in zip(enemies, known, strict=False):
            state = enemy.state if enemy.hp else None
            task = "" if enemy.unborn else enemy.task
            if state is not was[1] or task != was[2]:
                known[enemy.id] = doing = Activity(self.position, state, task)
                chapter.activities.setdefault(enemy.id, []).append(doing)
        self._doing, self._doing_at = known, self.position + 1
        chapter.charted = self.position + 1 - chapter.start
