"""Keeps play so that it can be gone through again: a snapshot every so often, and the commands.

A timeline is the debugger's history and a loaded replay alike. A position counts commands from
the start.
"""

from bisect import bisect_right
from copy import deepcopy
from dataclasses import dataclass, field, replace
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

CHAPTER_TICKS = ticks(2)  # A snapshot is taken this often, so a seek replays at most this much.
HISTORY_TICKS = ticks(90)  # Live play can be rewound by at least this much.
# The time bar marks these events. Of several in one cell, it shows the one that is listed last.
MARKED_EVENTS = ("state", "shot", "enemy_hit", "enemy_died", "player_hit")


class Activity(NamedTuple):
    """Holds what an enemy was doing from this position on."""

    position: int
    state: State | None  # This is None while the enemy is dead, or has not arrived.
    task: str  # This is empty while the enemy has not arrived.


_NOT_ARRIVED = Activity(0, None, "")


@dataclass
class Chapter:
    """One snapshot, with the commands that were played after it."""

    start: int
    level: Level
    snapshot: bytes
    cut: bool = False  # It does not follow from the last chapter: a new level, a load or a rewind.
    version: int = VERSION  # The snapshot is in this format.
    commands: list[Command] = field(default_factory=list)
    # Each mark is an event's position, its kind, and the id of the enemy that it is about.
    marks: set[tuple[int, str, int | None]] = field(default_factory=set)
    # Each enemy has an activity for the chapter's start, and one for every change after that.
    activities: dict[int, list[Activity]] = field(default_factory=dict)
    charted: int = 0  # The activities cover this many of the commands.

    def opening(self, repertoire: Repertoire = BUILT_IN) -> World:
        """Return a new world as it was at the chapter's start."""
        return restore(self.level, self.snapshot, repertoire, self.version)

    def truncate(self, position: int) -> None:
        """Forget what happened from this position on."""
        del self.commands[position - self.start :]
        self.marks = {mark for mark in self.marks if mark[0] < position}
        self.charted = min(self.charted, len(self.commands))
        self.activities = {
            enemy: [activity for activity in activities if activity.position < position]
            for enemy, activities in self.activities.items()
        }


class Timeline:
    """A run of chapters, and the world at one position in them."""

    def __init__(self, chapters: list[Chapter], world: World) -> None:
        """Start at the beginning. `world` must be as the first chapter opens."""
        self.chapters = chapters
        self.world = world
        self.position = chapters[0].start
        # For each position at which the rules did not reproduce a snapshot, this names the first
        # thing that differed.
        self.drifted_at: dict[int, str] = {}
        # This is each enemy's activity, by id, as it was last charted, and the position after it.
        self._latest: list[Activity] = []
        self._latest_at = -1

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
            self.chapters[-1].truncate(self.position)
        if len(self.chapters[-1].commands) >= CHAPTER_TICKS:
            world = self.world
            self.chapters.append(Chapter(self.position, world.level, take_snapshot(world)))
            if self.position - self.chapters[1].start >= HISTORY_TICKS:
                del self.chapters[0]
        self.chapters[-1].commands.append(command)
        return self._step(self.chapters[-1], command)

    def follow(self) -> list[Event]:
        """Play the recorded command at this position, if there is one, and return its events.

        At the start of a chapter, the world becomes the recorded one. If that is a cut, or the
        rules have drifted from the recording, the events belong to another world and are dropped.
        """
        if self.position >= self.end:
            return []
        index = self._chapter_at(self.position)
        chapter = self.chapters[index]
        events = self._step(chapter, chapter.commands[self.position - chapter.start])
        for following in self.chapters[index + 1 : self._chapter_at(self.position) + 1]:
            recorded = following.opening(self.world.repertoire)
            if following.cut:
                self.world = recorded
                events = []
            elif recorded != self.world:
                if differs := difference(self.world, recorded):
                    self.drifted_at[self.position] = differs
                    events = []
                self.world = recorded  # It is taken even when near, so rounding cannot build up.
        return events

    def future(self) -> list[Command]:
        """Return the commands from here on, up to the next cut or as many as history holds."""
        first, *later = self.chapters[self._chapter_at(self.position) :]
        commands = first.commands[self.position - first.start :]
        for chapter in later:
            if chapter.cut or len(commands) >= HISTORY_TICKS + CHAPTER_TICKS:
                break
            commands += chapter.commands
        return commands

    def branch(self) -> "Timeline":
        """Return a timeline at the same place, which can be played on without changing this one."""
        index = self._chapter_at(self.position)
        current = self.chapters[index]
        copied = replace(
            current,
            commands=list(current.commands),
            marks=set(current.marks),
            activities=deepcopy(current.activities),
        )
        other = Timeline([*self.chapters[:index], copied], copy_of(self.world))
        other.position = self.position
        return other

    def seek(self, position: int) -> None:
        """Go to a position, or to the nearer end if it is outside the timeline."""
        position = max(self.start, min(self.end, position))
        chapter = self.chapters[self._chapter_at(position)]
        if not chapter.start <= self.position <= position:
            self.world = chapter.opening(self.world.repertoire)
            self.position = chapter.start
        while self.position < position:
            self.follow()

    def _chapter_at(self, position: int) -> int:
        """Return the index of the last chapter that starts at or before this position."""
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
        """Add an activity for each enemy whose state or task has changed on this tick."""
        enemies = self.world.enemies
        follows_on = chapter.charted > 0 and self._latest_at == self.position
        latest = self._latest if follows_on else []
        latest += [_NOT_ARRIVED] * (len(enemies) - len(latest))
        for enemy, last in zip(enemies, latest, strict=False):
            state = enemy.state if enemy.hp else None
            task = "" if enemy.unborn else enemy.task
            if state is not last.state or task != last.task:
                activity = Activity(self.position, state, task)
                latest[enemy.id] = activity
                chapter.activities.setdefault(enemy.id, []).append(activity)
        self._latest = latest
        self._latest_at = self.position + 1
        chapter.charted = self.position + 1 - chapter.start
