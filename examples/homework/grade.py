"""Marks each agent out of 100: `python grade.py alice.py bob.py`, or `python grade.py FOLDER`."""

import argparse
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from hellcast import HellcastError, trial

FULL_HP = 10  # A run that takes this much damage gets no marks for care.
MOST_SECONDS = 45  # A run that takes longer gets no marks.
BUDGET = 20  # An agent may think for this many real seconds in one run.


class Part(NamedTuple):
    """One level of the homework."""

    name: str
    marks: int
    par_seconds: float  # A run this quick gets all the marks for pace.


PARTS = (Part("rooms", 20, 9), Part("ambush", 25, 8), Part("keys", 25, 9), Part("maze", 30, 15))


@dataclass
class Sheet:
    """One agent's marks for each part, and its first error."""

    marks: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    error: str = ""

    def __str__(self) -> str:
        total = f"{sum(self.marks.values()):.0f}"
        return f"{total} ({self.error})" if self.error else total


def share(run: dict[str, Any], part: Part) -> float:
    """Return the share of a part's marks that one run earns."""
    if run["outcome"] != "exit":
        return 0
    care = max(0, 1 - run["damage"] / FULL_HP)
    pace = min(1, part.par_seconds / run["seconds"])
    return float(0.6 + 0.2 * care + 0.2 * pace)


def mark_all(agents: list[str], seeds: int, first_seed: int) -> dict[str, Sheet]:
    """Play every agent on the same seeds of each part, and return their sheets, best first."""
    sheets: defaultdict[str, Sheet] = defaultdict(Sheet)
    for part in PARTS:
        found = trial(
            Path(__file__).with_name(f"{part.name}.toml"),
            agent=agents,
            seeds=seeds,
            first_seed=first_seed,
            seconds=MOST_SECONDS,
            budget=BUDGET,
            progress=True,
        )
        for run in found["runs"]:
            sheet = sheets[run["agent"]]
            sheet.marks[part.name] += part.marks * share(run, part) / seeds
            sheet.error = sheet.error or run.get("error", "")
    return dict(sorted(sheets.items(), key=lambda item: -sum(item[1].marks.values())))


def grade(agent: str, seeds: int, first_seed: int) -> str:
    """Return one agent's mark, with its first error if there was one."""
    try:
        (sheet,) = mark_all([agent], seeds, first_seed).values()
    except HellcastError as error:
        return f"0 ({error})"
    return str(sheet)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("agents", nargs="+", help="files, or folders of them")
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--parts", action="store_true", help="also print the marks for each level")
    options = parser.parse_args()
    try:
        sheets = mark_all(options.agents, options.seeds, options.first_seed)
    except HellcastError as error:
        parser.error(str(error))
    for agent, sheet in sheets.items():
        print(f"{agent}: {sheet}")
        if options.parts:
            parts = (f"{one.name} {sheet.marks[one.name]:.0f}/{one.marks}" for one in PARTS)
            print("    " + ", ".join(parts))


if __name__ == "__main__":
    main()
