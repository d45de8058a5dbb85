"""Writes the maps of one seed into this folder, to look at: `python maps.py 0`."""

import argparse
import random
from pathlib import Path
from typing import NamedTuple

Cell = tuple[int, int]

WIDTH = 48
HEIGHT = 30
ROOM = 8  # The walls between rooms are this many cells apart.


class Question(NamedTuple):
    level: Path
    start: Cell
    goal: Cell


def rocks(chance: random.Random) -> set[Cell]:
    """Return a few rocks on open ground, where many routes are equally short."""
    return {(chance.randrange(WIDTH), chance.randrange(HEIGHT)) for _ in range(60)}


def rooms(chance: random.Random) -> set[Cell]:
    """Return a grid of rooms, with a doorway in each wall."""
    walls = set()
    for left in range(0, WIDTH, ROOM):
        for top in range(0, HEIGHT, ROOM):
            walls |= {(left + step, top) for step in range(ROOM)}
            walls |= {(left, top + step) for step in range(ROOM)}
            for doorway in range(2):
                step = chance.randrange(1, ROOM - 3)
                walls.remove((left + step, top) if doorway else (left, top + step))
    return walls


def cups(chance: random.Random) -> set[Cell]:
    """Return cups that open to the west, and catch a search that heads straight for its goal."""
    walls = set()
    for right in (15, 25, 35):
        top = chance.randrange(4, HEIGHT - 14)
        walls |= {(right, top + step) for step in range(10)}
        walls |= {(right - step, y) for step in range(5) for y in (top, top + 9)}
    return walls


def questions(seed: int, folder: Path) -> list[Question]:
    """Write this seed's levels, and return what is asked about each."""
    chance = random.Random(seed)
    asked = []
    for name, draw in {"rocks": rocks, "rooms": rooms, "cups": cups, "vault": rocks}.items():
        walls = draw(chance)
        start = (chance.randrange(2, 7), chance.choice((3, 4, 5, 11, 12)))
        goal = (chance.randrange(WIDTH - 6, WIDTH - 3), chance.choice((19, 20, 21, 26)))
        if name == "vault":  # The goal is walled in, and the right answer is None.
            walls |= _square(goal, 2)
        walls -= _square(start, 1) | _square(goal, 1)
        level = folder / f"{name}-{seed}.toml"
        level.write_text(_level_text(walls, start), "utf-8")
        asked.append(Question(level, start, goal))
    return asked


def _square(middle: Cell, reach: int) -> set[Cell]:
    steps = range(-reach, reach + 1)
    return {(middle[0] + across, middle[1] + down) for across in steps for down in steps}


def _level_text(walls: set[Cell], start: Cell) -> str:
    def tile(x: int, y: int) -> str:
        if (x, y) in walls or x in (0, WIDTH - 1) or y in (0, HEIGHT - 1):
            return "#"
        return "@" if (x, y) == start else "."

    rows = ("".join(tile(x, y) for x in range(WIDTH)) for y in range(HEIGHT))
    return 'map = """\n' + "\n".join(rows) + '\n"""\n'


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    for level, _, (x, y) in questions(parser.parse_args().seed, Path()):
        print(f"hellcast search {level} --to {x},{y} --mod starter.py --algorithm mine")
