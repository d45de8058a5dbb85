"""How well a level was played."""

from dataclasses import dataclass, field
from typing import Literal

from core.base.clock import TICK
from core.level import Level
from core.space import tiles
from core.space.grid import flood
from core.world import World

Rank = Literal["S", "A", "B", "C", "D"]
RANKS: tuple[Rank, ...] = ("S", "A", "B", "C", "D")  # best first
_THRESHOLDS = (0.9, 0.75, 0.55, 0.35, 0.0)


@dataclass(frozen=True)
class Summary:
    kills: int
    enemies: int
    accuracy: float
    secrets: int
    secrets_total: int
    ticks: int
    rank: Rank
    marks: tuple[float, ...] = field(default=(), compare=False)  # 0 to 1: the rank's quarters


def count_secrets(level: Level) -> int:
    """Touching secret walls open together, and are one secret."""
    cells, count = set(level.cells(tiles.SECRET)), 0
    while cells:
        cells -= set(flood(min(cells), cells.__contains__))
        count += 1
    return count


def summarise(world: World) -> Summary:
    """Kills, accuracy, secrets and time against par each make a quarter of the rank."""
    tally, enemies, secrets = world.tally, len(world.enemies), count_secrets(world.level)
    accuracy = tally.hits / tally.shots if tally.shots else 0.0
    marks = (
        min(1.0, tally.kills / enemies) if enemies else 1.0,
        accuracy if enemies else 1.0,
        tally.secrets / secrets if secrets else 1.0,
        min(1.0, world.level.par / max(TICK, world.tick * TICK)),
    )
    score = sum(marks) / len(marks)
    rank = next(rank for rank, least in zip(RANKS, _THRESHOLDS, strict=True) if score >= least)
    return Summary(tally.kills, enemies, accuracy, tally.secrets, secrets, world.tick, rank, marks)
