"""Sums up how well a level was played."""

from dataclasses import dataclass, field
from typing import Literal

from core.base.clock import TICK
from core.level import Level
from core.space import tiles
from core.space.grid import flood
from core.world import World

Rank = Literal["S", "A", "B", "C", "D"]
_LEAST_SCORE: dict[Rank, float] = {"S": 0.9, "A": 0.75, "B": 0.55, "C": 0.35, "D": 0.0}
RANKS: tuple[Rank, ...] = tuple(_LEAST_SCORE)  # The best comes first.


@dataclass(frozen=True)
class Summary:
    """The figures that are shown at the end of a level."""

    kills: int  # An enemy counts once, however often it came back to be killed.
    enemies: int
    accuracy: float
    secrets: int
    secrets_total: int
    ticks: int
    rank: Rank
    # These are the scores for kills, accuracy, secrets and time, each from 0 to 1.
    marks: tuple[float, ...] = field(default=(), compare=False)


def count_secrets(level: Level) -> int:
    """Return how many secrets a level has. Touching secret walls open together, and are one."""
    cells = set(level.cells(tiles.SECRET))
    count = sum(trigger.secret for trigger in level.triggers)
    while cells:
        cells -= set(flood(min(cells), cells.__contains__))
        count += 1
    return count


def count_killed(world: World) -> int:
    """Return how many of the enemies have been killed at least once."""
    revived = set(world.tally.revived)
    has_come = (enemy for enemy in world.enemies if not (enemy.unborn or enemy.makeup.inert))
    return sum(1 for enemy in has_come if not enemy.alive or enemy.id in revived)


def summarise(world: World) -> Summary:
    """Return the summary so far. Kills, accuracy, secrets and time each make a quarter of it."""
    tally = world.tally
    kills = count_killed(world)
    enemies = sum(not enemy.makeup.inert for enemy in world.enemies)
    secrets = count_secrets(world.level)
    accuracy = tally.hits / tally.shots if tally.shots else 0.0
    seconds = max(1, world.tick) * TICK
    marks = (
        kills / enemies if enemies else 1.0,
        accuracy if enemies else 1.0,
        tally.secrets / secrets if secrets else 1.0,
        min(1.0, world.level.par / seconds),
    )
    score = sum(marks) / len(marks)
    rank = next(rank for rank, least in _LEAST_SCORE.items() if score >= least)
    return Summary(kills, enemies, accuracy, tally.secrets, secrets, world.tick, rank, marks)
