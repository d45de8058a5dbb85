"""Marks each agent out of 100: `python grade.py alice.py bob.py`."""

import argparse
from pathlib import Path
from typing import Any

from hellcast import HellcastError, trial

LEVEL = Path(__file__).with_name("maze.toml")
PAR_SECONDS, MOST_SECONDS, FULL_HP = 15, 60, 10


def mark(run: dict[str, Any]) -> float:
    if run["outcome"] != "exit":
        return 0
    care, pace = max(0, 1 - run["damage"] / FULL_HP), min(1, PAR_SECONDS / run["seconds"])
    return float(60 + 20 * care + 20 * pace)


def grade(agent: str, seeds: int, first_seed: int) -> str:
    try:
        found = trial(LEVEL, agent=agent, seeds=seeds, first_seed=first_seed, seconds=MOST_SECONDS)
    except HellcastError as error:
        return f"0 ({error})"
    errors = [run["error"] for run in found["runs"] if run["outcome"] == "error"]
    return f"{sum(map(mark, found['runs'])) / seeds:.0f}" + (f" ({errors[0]})" if errors else "")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("agents", nargs="+")
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=0)
    options = parser.parse_args()
    for agent in options.agents:
        print(f"{agent}: {grade(agent, options.seeds, options.first_seed)}")
