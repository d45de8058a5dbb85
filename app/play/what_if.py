"""Tuning enemy types during a game, and comparing what follows with what happened before.

The player rewinds, changes a type, and plays on or runs the same inputs again. The future that the
rewind gave up is kept as a baseline, so that the two futures can be shown side by side.
"""

from dataclasses import dataclass, replace

from app.play.feed import Feed
from core.catalog.enemy_type import EnemyType
from core.command import IDLE, Command, Retype
from core.events import Event
from core.history.futures import Futures
from core.history.snapshot import copy_of
from core.world import World


@dataclass(frozen=True)
class Baseline:
    """A future that was given up: the position where it forks off, the world there, its inputs."""

    fork: int
    opening: World
    commands: list[Command]


class WhatIf:
    def __init__(self, feed: Feed) -> None:
        self.baseline: Baseline | None = None
        # This plays the baseline beside the new future. It is None while nothing is compared.
        self.futures: Futures | None = None
        # This is true while the baseline's inputs are being run again.
        self.rerunning = False
        self._feed = feed
        # Tuned types outlast a rewind: whatever is played next is brought into line with them.
        self._tuned_types: dict[str, EnemyType] = {}
        self._undo_stack: list[EnemyType] = []

    # Tuning.

    @property
    def has_changes(self) -> bool:
        return bool(self._undo_stack)

    def type_now(self, world: World, name: str) -> EnemyType:
        """Return a type as the user has tuned it, even if the world was rewound to before that."""
        return self._tuned_types.get(name, world.types[name])

    def tune(self, kind: EnemyType) -> None:
        """Replace the type that has this one's id, in a way that can be undone."""
        self._undo_stack.append(self.type_now(self._feed.world, kind.id))
        self._tuned_types[kind.id] = kind
        self.apply_tuning()

    def take_back(self) -> EnemyType | None:
        """Forget the last change, and return the type as it was. `apply_tuning` makes it so."""
        if not self._undo_stack:
            return None
        kind = self._undo_stack.pop()
        self._tuned_types[kind.id] = kind
        return kind

    def apply_tuning(self) -> None:
        """Bring the world's types into line with the tuned ones.

        This takes a tick, like any order. After a rewind, the player does in that tick what they
        did the first time. If that was to give another order, the tuning takes the next tick.
        """
        feed = self._feed
        self.rerunning = False
        feed.forfeit_score()
        self.keep_future()
        while feed.world.outcome == "playing" and self._with_tuning(IDLE).stage:
            self.diverge(self.old_input(feed.timeline.position) or IDLE)

    def _with_tuning(self, command: Command) -> Command:
        """Return the command with an order for the tuned types that the world does not have yet."""
        order = command.stage
        if not self._tuned_types:
            return command
        # A command holds one order, so another kind of order keeps its tick.
        if order is not None and not isinstance(order, Retype):
            return command
        ordered = {kind.id: kind for kind in order.types} if order else {}
        wanted = ordered | self._tuned_types
        current = self._feed.world.types
        due = tuple(kind for kind in wanted.values() if kind != current.get(kind.id))
        return replace(command, stage=Retype(due) if due else None)

    # Playing the new future.

    def play_live(self, command: Command) -> list[Event]:
        """Play a tick of the player's own. After a rewind, it is compared with what it replaces."""
        timeline = self._feed.timeline
        if timeline.position < timeline.end:
            self.baseline = None
            self.keep_future()
        events = self.diverge(command)
        # The player has taken over, so there are no old inputs to run again.
        self.baseline = None
        return events

    def diverge(self, command: Command) -> list[Event]:
        """Play a tick of the new future, and keep the comparison in step with it."""
        feed = self._feed
        position = feed.timeline.position
        events = feed.diverge(self._with_tuning(command))
        if self.futures and feed.timeline.position > position:
            if position < self.futures.position:
                # Part of what was being compared has been played over.
                self.futures = None
            elif position == self.futures.position:
                self.futures.advance(feed.world, events)
        return events

    # The baseline.

    def keep_future(self) -> None:
        """Make the timeline's future the baseline, before something new replaces it.

        An earlier baseline is preferred as far as it reaches, so that several changes in a row are
        all compared with what first happened.
        """
        timeline = self._feed.timeline
        position = timeline.position
        if self.baseline and self.baseline.fork < timeline.start:
            self.baseline = None
        earlier = self.baseline
        if position >= timeline.end or (earlier and earlier.fork <= position):
            return
        commands = timeline.future()
        if earlier and earlier.fork - position <= len(commands):
            commands = commands[: earlier.fork - position] + earlier.commands
        self.baseline = Baseline(position, copy_of(timeline.world), commands)
        self._start_comparing()

    def old_input(self, position: int) -> Command | None:
        """Return what the player did at a position in the baseline, or None outside it."""
        baseline = self.baseline
        if baseline is None:
            return None
        index = position - baseline.fork
        if 0 <= index < len(baseline.commands):
            return baseline.commands[index]
        return None

    def start_rerun(self) -> None:
        """Begin to run the baseline's inputs again. The feed must be at the baseline's fork."""
        self._start_comparing()
        self.rerunning = True

    def rerun_tick(self) -> None:
        """Run one more of the baseline's inputs, or end the rerun if none is left."""
        futures = self.futures
        command = self.old_input(futures.position) if futures else None
        if futures is None or command is None:
            self.rerunning = False
        elif self._feed.world.outcome == "playing":
            self.diverge(command)
        else:
            # The new future has ended, but the old one is still played out.
            futures.advance(self._feed.world, [])

    def stop_comparing(self) -> None:
        self.futures = None
        self.rerunning = False

    def _start_comparing(self) -> None:
        baseline = self.baseline
        if baseline:
            self.futures = Futures(baseline.opening, baseline.fork, baseline.commands)
