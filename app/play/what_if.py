"""The user's changes to types, and the future that there was before them."""

from dataclasses import dataclass, replace

from core.catalog.enemy_type import EnemyType
from core.command import Command, Retype
from core.events import Event
from core.history.futures import Futures
from core.history.snapshot import copy_of
from core.history.timeline import Timeline
from core.world import World


@dataclass(frozen=True)
class Baseline:
    """A future that has been given up, to be compared with."""

    fork: int
    opening: World
    commands: list[Command]


class WhatIf:
    def __init__(self) -> None:
        # These outlast a rewind: whatever is played next is brought into line with them.
        self.wishes: dict[str, EnemyType] = {}
        self._undo: list[EnemyType] = []
        self.baseline: Baseline | None = None
        self.futures: Futures | None = None

    def type_now(self, world: World, name: str) -> EnemyType:
        return self.wishes.get(name, world.types[name])

    def wish(self, world: World, kind: EnemyType) -> None:
        self._undo.append(self.type_now(world, kind.id))
        self.wishes[kind.id] = kind

    def undo(self) -> EnemyType | None:
        if not self._undo:
            return None
        kind = self._undo.pop()
        self.wishes[kind.id] = kind
        return kind

    @property
    def has_changes(self) -> bool:
        return bool(self._undo)

    def with_wishes(self, world: World, command: Command) -> Command:
        """Another kind of order keeps its tick, and the wishes take the next."""
        if not (self.wishes and isinstance(command.stage, Retype | None)):
            return command
        ordered = {kind.id: kind for kind in (command.stage.types if command.stage else ())}
        due = tuple(k for k in (ordered | self.wishes).values() if k != world.types.get(k.id))
        return replace(command, stage=Retype(due) if due else None)

    def keep_future(self, timeline: Timeline) -> None:
        """Call before the timeline is given a new one. The oldest baseline that fits is kept."""
        position, old = timeline.position, self.baseline
        if old and old.fork < timeline.start:
            old = self.baseline = None
        if position >= timeline.end or (old and old.fork <= position):
            return
        commands = timeline.future()
        if old and old.fork - position <= len(commands):
            commands = commands[: old.fork - position] + old.commands
        self.baseline = Baseline(position, copy_of(timeline.world), commands)
        self.compare()

    def compare(self) -> None:
        if old := self.baseline:
            self.futures = Futures(old.opening, old.fork, old.commands)

    def old_input(self, position: int) -> Command | None:
        old = self.baseline
        return (
            old.commands[position - old.fork]
            if old and 0 <= position - old.fork < len(old.commands)
            else None
        )

    def stepped(self, position: int, world: World, events: list[Event]) -> None:
        """The new future has gone on from this position."""
        if self.futures and position < self.futures.position:
            self.futures = None  # it has been played over
        elif self.futures and position == self.futures.position:
            self.futures.advance(world, events)
