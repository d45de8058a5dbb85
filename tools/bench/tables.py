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
        """In turn, because a machine's speed drifts."""
        return cls([{name: run() for name, run in programs.items()} for _ in range(rounds)])

    def middle(self, name: str) -> Figures:
        return Figures(*map(median, zip(*(astuple(run[name]) for run in self.runs), strict=True)))

    def ratio(self, name: str, other: str, figure: str = "cpu_ms") -> float:
        return float(
            median(getattr(r[name], figure) / getattr(r[other], figure) for r in self.runs)
        )
