"""Says in words how a what-if came out differently from the future that it replaced."""

from core.ai.words.names import cells
from core.base.clock import TICK, ticks
from core.history.futures import Future, Futures

NOTICEABLE_TICKS = ticks(0.1)  # Two times that are closer than this would be written alike.
NOTICEABLE_CELLS = 0.5
_ENDINGS = {"dead": "died", "exit": "reached the exit"}


def differences(futures: Futures) -> list[str]:
    """Return a clause for each way in which the futures differ so far, the weightiest first."""
    before = futures.before
    after = futures.after
    clauses = [
        _ending(before, after),
        _harm(before, after),
        _kills(before, after),
        _furthest_moved(futures),
    ]
    return [clause for clause in clauses if clause]


def _time(tick: int) -> str:
    return f"{tick * TICK:.1f} s"


def _ending(before: Future, after: Future) -> str | None:
    then = _ENDINGS.get(before.outcome)
    now = _ENDINGS.get(after.outcome)
    if now and now == then:
        if abs(after.tick - before.tick) < NOTICEABLE_TICKS:
            return None
        return f"you {now} at {_time(after.tick)}, not {_time(before.tick)}"
    if now and then:
        return f"you {now} at {_time(after.tick)}, but before you {then} at {_time(before.tick)}"
    if now:
        return f"you {now} at {_time(after.tick)}, but before you played on"
    if then:
        state = "still alive" if before.outcome == "dead" else "still playing"
        return f"you were {state} at {_time(before.tick)}, when before you {then}"
    return None


def _harm(before: Future, after: Future) -> str | None:
    if after.hp_lost != before.hp_lost:
        return f"you lost {after.hp_lost or 'no'} HP, not {before.hp_lost}"
    then = before.first_hurt
    now = after.first_hurt
    if then is not None and now is not None and abs(now - then) >= NOTICEABLE_TICKS:
        return f"you were first hurt at {_time(now)}, not {_time(then)}"
    return None


def _kills(before: Future, after: Future) -> str | None:
    """Name the one enemy whose fate changed, or count the dead, or find the death most moved."""
    spared = sorted(before.deaths.keys() - after.deaths.keys())
    killed = sorted(after.deaths.keys() - before.deaths.keys())
    if len(spared) + len(killed) > 1 and after.kills != before.kills:
        noun = "enemy" if after.kills == 1 else "enemies"
        return f"{after.kills or 'no'} {noun} died, not {before.kills}"
    if killed:
        return f"{killed[0]} died at {_time(after.deaths[killed[0]])}, but before it lived"
    if spared:
        return f"{spared[0]} lived, but before it died at {_time(before.deaths[spared[0]])}"
    shifts = {name: abs(tick - before.deaths[name]) for name, tick in after.deaths.items()}
    if max(shifts.values(), default=0) < NOTICEABLE_TICKS:
        return None
    name = max(shifts, key=shifts.__getitem__)
    return f"{name} died at {_time(after.deaths[name])}, not {_time(before.deaths[name])}"


def _furthest_moved(futures: Futures) -> str | None:
    distance, name = futures.furthest_apart
    if distance < NOTICEABLE_CELLS:
        return None
    return f"{name} ended up {cells(distance)} from where it did before"
