"""Marks each mod out of 100, by its fights with the rivals: `python grade.py alice.py bob.py`."""

import sys
from collections import Counter
from pathlib import Path
from typing import Any

from hellcast import HellcastError, tournament

sys.path.insert(0, str(Path(__file__).parents[1]))
from marking import Mark, main

RIVALS = sorted(Path(__file__).with_name("rivals").glob("*.py"))
FULL_HP = 12  # A side has three duellists, of 4 HP each.
FOR_WINNING = 40  # A win gets this many marks, and the rest go by the HP that is left.
OTHER_SIDE = {"red": "blue", "blue": "red"}


def mark_all(files: list[str], seeds: range) -> dict[str, Mark]:
    try:
        found = tournament(
            files, against=RIVALS, seeds=len(seeds), first_seed=seeds.start, progress=True
        )
    except HellcastError as error:
        sys.exit(str(error))
    # The matches of one seed come in the order of the files, whatever those are called.
    names = list(dict.fromkeys(match["red"] for match in found["matches"]))[: len(files)]
    return {file: mark(name, found["matches"]) for file, name in zip(files, names, strict=True)}


def mark(name: str, matches: list[dict[str, Any]]) -> Mark:
    """Return a mod's mean mark over its matches, with its first fault or else its wins."""
    played = [(match, side) for match in matches for side in OTHER_SIDE if match[side] == name]
    total = 0.0
    wins = Counter({rival.stem: 0 for rival in RIVALS})
    errors = []
    for match, side in played:
        if side in match["errors"]:
            errors.append(match["errors"][side])
        elif match["winner"] == side and not match["errors"]:  # A rival's fault earns nothing.
            total += FOR_WINNING + (100 - FOR_WINNING) * min(1, match["hp"][side] / FULL_HP)
            wins[Path(match[OTHER_SIDE[side]]).stem] += 1
    tally = ", ".join(f"{rival} {count}" for rival, count in wins.items())
    note = errors[0] if errors else f"wins of {len(played) // len(RIVALS)}: {tally}"
    return Mark(total / len(played), note)


if __name__ == "__main__":
    main(__doc__, mark_all, seeds=3)
