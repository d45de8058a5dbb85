"""Marks each agent out of 100: `python grade.py alice.py bob.py`."""

import argparse
from pathlib import Path
from typing import Any

from hellcast import HellcastError, trial

LEVEL = Path(__file__).with_name("maze.toml")
PAR_SECONDS = 15  # A run this quick gets all the marks for pace.
MOST_SECONDS = 60  # A run that takes longer gets no marks.
FULL_HP = 10  # A run that takes this much damage gets no marks for care.


def mark(run: dict[str, Any]) -> float:
    """Return one run's mark out of 100."""
    if run["outcome"] != "exit":
        return 0
    care = max(0, 1 - run["damage"] / FULL_HP)
    pace = min(1, PAR_SECONDS / run["seconds"])
    return float(60 + 20 * care + 20 * pace)


def grade(agent: str, seeds: int, first_seed: int) -> str:
    """Return the agent's mean mark over these seeds, with the first error if there was one."""
    try:
        found = trial(LEVEL, agent=agent, seeds=seeds, first_seed=first_seed, seconds=MOST_SECONDS)
    except HellcastError as error:
        return f"0 ({error})"
    errors = [run["error"] for run in found["runs"] if run["outcome"] == "error"]
    mean_mark = sum(mark(run) for run in found["runs"]) / seeds
    return f"{mean_mark:.0f} ({errors[0]})" if errors else f"{mean_mark:.0f}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("agents", nargs="+")
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=0)
    options = parser.parse_args()
    for agent in options.agents:
        print(f"{agent}: {grade(agent, options.seeds, options.first_seed)}")
