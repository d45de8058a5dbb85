"""Defines the fixed tick that all game time is counted in."""

import math

TICKS_PER_SECOND = 60
TICK = 1 / TICKS_PER_SECOND
LONG_AGO = -1_000_000  # This is the tick of something that has not happened yet.


def round_up(value: float) -> int:
    """Round up, forgiving float noise: 10 * 1.3 is 13, not 14."""
    return math.ceil(value - 1e-9)


def ticks(seconds: float) -> int:
    """Return how many ticks this many seconds take, rounded up."""
    return round_up(seconds * TICKS_PER_SECOND)


def minutes_and_seconds(tick_count: int) -> str:
    minutes, seconds = divmod(tick_count // TICKS_PER_SECOND, 60)
    return f"{minutes}:{seconds:02}"
