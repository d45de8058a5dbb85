"""Proves that the exit can be reached, by following the switches and triggers in every order."""

from core.level import Level
from levels.checking.moves import Moves, State
from levels.checking.regions import Regions

MOST_STEPS = 400_000  # The search gives up after this much work, which takes about half a second.


def can_leave(level: Level, regions: Regions) -> bool | None:
    """Return whether some order of play reaches the exit, or None if there are too many to try."""
    moves = Moves(level, regions)
    start = moves.start()
    seen = {start}
    waiting = [start]
    steps = 0
    while waiting:
        state = waiting.pop()
        if moves.is_won(state):
            return True
        for later in moves.onward(state):
            steps += cost_of(later)
            if later not in seen:
                seen.add(later)
                waiting.append(later)
        if steps > MOST_STEPS:
            return None
    return False


def cost_of(state: State) -> int:
    """Return the steps of work that a state counts for. A large one takes longer to compare."""
    return 3 + (len(state.flipped) + len(state.fired) + len(state.killed) + len(state.moved)) // 16
