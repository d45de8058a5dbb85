"""Measures two programs at once, on a core each.

A shared machine's speed can swing by 40 % within a minute. Two programs that run at the same time
meet the same swings, so their ratio holds to about 5 %.
"""

import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

T = TypeVar("T")


def side_by_side(one: Callable[[], T], other: Callable[[], T], rounds: int) -> list[tuple[T, T]]:
    """Return what each gave in each round. They change cores from one round to the next."""
    cores = sorted(os.sched_getaffinity(0))
    if len(cores) < 2:
        return [(one(), other()) for _ in range(rounds)]
    results = []
    with ProcessPoolExecutor(2) as pool:
        for number in range(rounds):
            first = pool.submit(_on_core, cores[number % 2], one)
            second = pool.submit(_on_core, cores[1 - number % 2], other)
            results.append((first.result(), second.result()))
    return results


def _on_core(core: int, measure: Callable[[], T]) -> T:
    os.sched_setaffinity(0, {core})  # Whatever it starts stays on this core too.
    return measure()
