"""Furnishes random ground with things to do: doors, a key, lifts, floors to move, and enemies.

A seed always gives the same level. Nothing promises that it can be won, so ask `check`.
"""

import random

from core.ai.built_in import BUILT_IN
from core.catalog import CATALOG
from core.space.relief import NOTCHES
from levels.reader import findings
from levels.toml.document import parse_document
from tests.drawn import level_text
from tests.random_ground import random_plan

FOES = ("imp", "demon", "caco", "pinky", "marksman", "wisp")


def checked(text):
    """A level, and the messages of all that `check` says about it, the warnings marked as such."""
    level, problems = findings(parse_document(text, "level"), BUILT_IN, CATALOG)
    return level, [("warning: " if one.is_warning else "") + one.message for one in problems]


def random_quest(seed):
    """Return the text of a level file."""
    dice = random.Random(f"quest {seed}")
    picture, keys = random_plan(seed)
    rows = [list(row) for row in picture.split("\n")]
    floors = [list(row) for row in keys["floors"].split("\n")]
    if seed % 3:
        _raise_the_east(floors, dice.randrange(5, 11), dice.choice((3, 6, 10)))
        keys["lifts"][0]["to"] += (
            0.1  # No floor is drawn at such a height, so the lift still moves.
        )
    bridge = keys["areas"][-1]
    (left, top), (right, bottom) = bridge["from"], bridge["to"]
    # Keeping off the rim leaves each slant its corner.
    free = [
        (x, y)
        for y in range(2, len(rows) - 2)
        for x in range(2, len(rows[0]) - 2)
        if rows[y][x] == "."
        and not (left <= x <= right and top <= y <= bottom)
        and (x, y) not in keys["lifts"][0]["at"]
    ]
    dice.shuffle(free)

    def centre():
        x, y = free.pop()
        return x + 0.5, y + 0.5

    # These lifts stand at the foot of a ledge, where the way may well need them.
    for x, y in free[: dice.choice((10, 40, 80))]:
        highest = max(floors[y][x - 1], floors[y][x + 1], floors[y - 1][x], floors[y + 1][x])
        is_under_ledge = NOTCHES.index(highest) - NOTCHES.index(floors[y][x]) > 2
        if is_under_ledge and (x, y) in free and len(keys["lifts"]) < 4:
            free.remove((x, y))
            cells = [(x, y)]
            if (x + 1, y) in free and floors[y][x + 1] == floors[y][x]:
                free.remove((x + 1, y))
                cells.append((x + 1, y))
            lift = {"at": cells, "to": NOTCHES.index(highest) / 5}
            keys["lifts"].append(lift | {"speed": dice.choice((0.8, 1.5, 4))})
    for _ in range(dice.randint(0, 3)):
        x, y = free.pop()
        rows[y][x] = "D"

    x, y = free.pop()
    cause = dice.choice(("enter", "switch", "pickup"))
    keys["pickups"] = [{"type": kind, "at": centre()} for kind in ("shotgun", "shard")]
    if cause == "enter":
        keys["areas"].append({"name": "plate", "from": (x, y), "to": (x, y)})
        keys["triggers"][0]["when"] = {"enter": "plate"}
    elif cause == "switch":
        rows[y][x] = "T"
        keys["triggers"][0]["when"] = {"switch": (x, y)}
    else:
        keys["triggers"][0]["when"] = {"pickup": "shard"}

    keys["exit"] = dice.choice(("open", "blue", "blue", "clear"))
    if keys["exit"] == "blue":
        keys["pickups"].append({"type": "blue_key", "at": centre()})
    enemies = [{"type": dice.choice(FOES), "at": centre()} for _ in range(dice.randint(0, 3))]
    keys["floors"] = "\n".join(map("".join, floors))
    return level_text("\n".join(map("".join, rows)), enemies=enemies, **keys)


def _raise_the_east(floors, column, notches):
    """Put a cliff right across the map, so that most ways need a lift, a drop or the bridge."""
    for row in floors:
        row[column:] = [NOTCHES[NOTCHES.index(notch) + notches] for notch in row[column:]]
