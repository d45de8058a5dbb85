"""Prints Markdown tables of programs that were measured in turn."""

from collections.abc import Callable, Mapping
from dataclasses import astuple, dataclass
from statistics import median

from tools.bench.frames import Figures


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(titles: str) -> None:
    print()
    row(*titles.split(", "))
    row(*["---"] * len(titles.split(", ")))


@dataclass(frozen=True)
class Rounds:
    runs: list[dict[str, Figures]]

    @classmethod
    def of(cls, programs: Mapping[str, Callable[[], Figures]], rounds: int) -> "Rounds":
        """Measure the programs in turn, several times over, because a machine's speed drifts."""
        return cls([{name: run() for name, run in programs.items()} for _ in range(rounds)])

    def middle(self, name: str) -> Figures:
        """Return the median of each of a program's figures."""
        rounds = [astuple(run[name]) for run in self.runs]
        return Figures(*map(median, zip(*rounds, strict=True)))

    def ratio(self, name: str, other: str) -> float:
        """Return the median, over the rounds, of one program's CPU as a multiple of another's."""
        return median(run[name].cpu_ms / run[other].cpu_ms for run in self.runs)
