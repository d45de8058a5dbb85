"""Warns of each fall, ride and moving floor after which the exit can no longer be reached."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator

from core.geometry import Cell
from core.level import Level
from core.space.ground import CLIMB, barrier_between
from levels.checking.layout import show_point
from levels.checking.moves import Moves, State
from levels.checking.proof import MOST_STEPS, cost_of
from levels.checking.regions import Regions
from levels.problems import Problem
from levels.reading.entries import Entries

MOST_NAMED = 20  # Mending these will often mend the rest, and finding each takes time.

_Graph = dict[State, list[State]]


def review_dead_ends(level: Level, regions: Regions, entries: Entries) -> Iterator[Problem]:
    """Yield a warning for each dead end, at the first way into it that play can come to.

    Where there are too many states to try, only the dead ends that have been proved are named.
    """
    search = _Search(level, regions, entries)
    warnings: dict[Problem, None] = {}
    named: set[int] = set()  # These regions lie beyond a fall or a ride that has been named.
    for state, lost in search.last_chances():
        if lost.here in named and lost.moved == state.moved:
            continue
        if warning := search.blame_ground(state, lost):
            named |= search.regions_beyond(lost)
            warnings[warning] = None
        elif warning := search.blame_move(state, lost):
            warnings[warning] = None
        if len(warnings) == MOST_NAMED:
            break
    yield from warnings


class _Search:
    """The states of play that a level can come to, and which of them can still be won."""

    def __init__(self, level: Level, regions: Regions, entries: Entries) -> None:
        self._entries = entries
        self._moves = Moves(level, regions, careless=True)
        self._onward: _Graph = {}
        open_ends = self._explore()
        backward: _Graph = defaultdict(list)
        for state, laters in self._onward.items():
            for later in laters:
                backward[later].append(state)
        self._hopeful = _closure(open_ends, backward)
        self._hopeful_in = defaultdict[int, list[State]](list)  # These are by region.
        for state in self._hopeful:
            self._hopeful_in[state.here].append(state)

    def _explore(self) -> list[State]:
        """Search outward from the start. Return the states that are won, or were left untried."""
        start = self._moves.start()
        seen = {start}
        waiting = deque([start])
        won = []
        steps = 0
        while waiting and steps <= MOST_STEPS:
            state = waiting.popleft()
            # The player may still fall from the room of the exit, so the search goes on from it.
            if self._moves.is_won(state):
                won.append(state)
            self._onward[state] = [one for one in self._moves.onward(state) if one != state]
            for later in self._onward[state]:
                steps += cost_of(later)
                if later not in seen:
                    seen.add(later)
                    waiting.append(later)
        return [*won, *waiting]

    def last_chances(self) -> Iterator[tuple[State, State]]:
        """Yield each state that can be won, with each state one move later that cannot."""
        for state, laters in self._onward.items():
            if state in self._hopeful:
                yield from ((state, later) for later in laters if later not in self._hopeful)

    def regions_beyond(self, lost: State) -> set[int]:
        """Return the regions that the player can get to from a state, but never win from."""
        regions = {state.here for state in _closure([lost], self._onward)}
        return {lost.here} | (regions - self._hopeful_in.keys())

    def blame_ground(self, state: State, lost: State) -> Problem | None:
        """Return a warning of the fall or the ride that leads from one state to the other."""
        for start, end, later in self._moves.steps_over_ground(state):
            if later != lost:
                continue
            if self._is_lift(end):
                what = f"a ride on the lift at {show_point(end)}"
                cure = "add stairs or another lift that lead back"
            elif self._is_fall(state, start, end):
                what = f"the fall from {show_point(start)} to {show_point(end)}"
                cure = "add stairs or a lift back up, or fence the edge with a grate or a window"
            else:
                continue
            message = f"after {what}{self._condition(lost)}, the exit can no longer be reached"
            return self._entries.on_map(f"{message}; {cure}", end, is_warning=True)
        return None

    def blame_move(self, state: State, lost: State) -> Problem | None:
        """Return a warning of the trigger whose `move` leads from one state to the other."""
        changes = lost.moved - state.moved
        if not changes:
            return None
        for number in sorted(lost.fired, key=lambda number: (number in state.fired, number)):
            key, trigger = self._entries.triggers[number]
            if not changes.isdisjoint(self._moves.platforms_moved_by(trigger).items()):
                message = (
                    "this can leave the player where the exit can no longer be reached; "
                    "add another way, or a trigger that moves the floor back"
                )
                return Problem(message, (*key, "move"), is_warning=True)
        return None

    def _is_lift(self, cell: Cell) -> bool:
        walkways = self._moves.regions.walkways
        return walkways is not None and cell in walkways.lift_at

    def _is_fall(self, state: State, start: Cell, end: Cell) -> bool:
        height = self._moves.height_under_player(state, start)
        end_height = self._moves.resting_height(state, end)
        return barrier_between(height, end_height, ceiling=float("inf"), drop=CLIMB) is not None

    def _condition(self, lost: State) -> str:
        """Return the words that say when a place is a dead end, or nothing if it always is."""
        hopeful = self._hopeful_in.get(lost.here)
        if not hopeful:
            return ""
        missing = frozenset.intersection(*(state.keys for state in hopeful)) - lost.keys
        if missing:
            return f" without the {min(missing)} key"
        if all(lost.moved - state.moved for state in hopeful):
            return " once a floor has moved"
        if all(state.moved - lost.moved for state in hopeful):
            return " before a floor has moved"
        return " with something left undone"


def _closure(starts: Iterable[State], graph: _Graph) -> set[State]:
    """Return the states that the graph leads to from these, and these themselves."""
    found = set(starts)
    waiting = list(found)
    while waiting:
        for state in graph.get(waiting.pop(), ()):
            if state not in found:
                found.add(state)
                waiting.append(state)
    return found
