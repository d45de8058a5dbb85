"""Builds a world from a tiny drawn map, and runs it.

    world = draw('''
        #######
        #@..i.#
        #######
    ''', i=enemy("imp", state="aware"))
    events = run(world, 60, fire=True)

A lower-case letter stands an enemy on that cell's centre. Ids go by letter, then in reading order,
and those in `enemies` come after. Other keywords are the level file's own keys. `floors` and
`zones` are drawn as the map is, and `ramp` makes a corridor from one row of floors.
"""

import json
import math
import textwrap

from core.bot import Bot
from core.command import Command
from core.simulation import new_world, starting_kit, step
from levels.reader import parse_level


def enemy(kind, at=None, state="resting", **keys):
    """An `[[enemies]]` entry. Resting is asleep, or on its rounds; None is the wander roll."""
    if state == "resting":
        state = "wander" if kind in ("harpy", "sleipnir", "snake") else "dormant"
    return {"type": kind, "at": at, "state": state, **keys}


def hall(width=20, height=9, start=(1, 4)):
    """Return an empty room, walls included in its size."""
    rows = [["#"] * width, *(["#", *"." * (width - 2), "#"] for _ in range(height - 2))]
    rows.append(["#"] * width)
    rows[start[1]][start[0]] = "@"
    return "\n".join("".join(row) for row in rows)


def ramp(floors, row=None, **keys):
    """Return a world that is a corridor along y = 1.5, with an exit at its east end.

    Each character of `floors` is one cell, from x = 1. `row` draws those cells, and without it
    the player is on the first, facing east: `ramp("..246", "@...i", i="imp")`.
    """
    row = row or "@".ljust(len(floors), ".")
    wall = "#" * (len(floors) + 2)
    return draw(f"{wall}\n#{row}X\n{wall}", floors=f".\n.{floors}", **keys)


def level_text(picture, *, enemies=(), weapons=(), facing=0, **keys):
    rows = textwrap.dedent(picture).strip("\n").rstrip().split("\n")
    drawn = []
    for letter in sorted(key for key in keys if len(key) == 1):
        entry = keys.pop(letter)
        entry = enemy(entry) if isinstance(entry, str) else entry
        for y, row in enumerate(rows):
            drawn += [entry | {"at": (x + 0.5, y + 0.5)} for x, c in enumerate(row) if c == letter]
            rows[y] = row.replace(letter, ".")
    keys |= {"enemies": [*drawn, *enemies], "player": {"facing": facing, "weapons": weapons}}
    for layer in {"floors", "zones"} & keys.keys():
        keys[layer] = textwrap.dedent(keys[layer]).strip("\n").rstrip().split("\n")
    lines = [f"{key} = {_toml(value)}" for key, value in keys.items()]
    return "\n".join(['map = """', *rows, '"""', *lines, ""])


def drawn_level(picture, **keys):
    return parse_level(level_text(picture, **keys))


def draw(picture, *, seed=0, difficulty="normal", god=False, armory=False, **keys):
    level = drawn_level(picture, **keys)
    kit = starting_kit(level, armory=armory)
    return new_world(level, seed=seed, difficulty=difficulty, god=god, kit=kit)


def facing_one(kind, distance, state="resting", hp=None, **keys):
    """A world and its only enemy, straight ahead of the player in the middle of a large hall."""
    entry = enemy(kind, (8.5 + distance, 8.5), state, hp=hp)
    world = draw(hall(32, 17, start=(8, 8)), enemies=[entry], **keys)
    return world, world.enemies[0]


def run(world, ticks=1, **command):
    """Hold one command. Returns the events, each with the `tick` that it came on."""
    held = Command(**command)
    return [event | {"tick": world.tick} for _ in range(ticks) for event in step(world, held)]


def run_until(world, done, limit=1200, **command):
    """Hold one command until `done()` is true, which must be within `limit` ticks."""
    events = []
    for _ in range(limit):
        if done():
            return events
        events += run(world, **command)
    assert done(), f"still waiting after {limit} ticks"
    return events


def wait_for(world, kind, limit=1200, command=None, **details):
    """Run up to the next event of this kind with these details, and return it."""
    for _ in range(limit):
        if found := only(run(world, **(command or {})), kind, **details):
            return found[0]
    raise AssertionError(f"no {kind} {details} in {limit} ticks")


def only(events, kind, **details):
    return [e for e in events if e["kind"] == kind and details.items() <= e.items()]


def ticks_of(events, kind, **details):
    return [event["tick"] for event in only(events, kind, **details)]


def aim_at(world, point):
    x, y = world.player.at
    world.player.angle = math.atan2(point[1] - y, point[0] - x) % math.tau


def shoot(world, target):
    """Turn to an enemy and pull the trigger for one tick."""
    aim_at(world, target.at)
    return run(world, fire=True)


def _toml(value):
    if isinstance(value, dict):
        pairs = (f"{json.dumps(k)} = {_toml(v)}" for k, v in value.items() if v is not None)
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def bot_run(level, seed=0, *, god=True, difficulty="normal"):
    """Return the world when the perfect bot has left, died or used up 400 s."""
    world, bot = new_world(level, seed=seed, god=god, difficulty=difficulty), Bot(seed)
    while world.outcome == "playing" and world.tick < 400 * 60:
        step(world, bot.command(world))
    return world
