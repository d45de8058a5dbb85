"""Makes small levels of random ground, for property tests. A seed always gives the same level.

    world = random_world(7, enemies=[{"type": "imp", "count": 3}])

The ground has plateaus, trenches, stairs, low ceilings, pillars, windows and slants, and may have
a lift and a floor that a trigger moves. Nothing promises that the exit can be reached.
"""

import random

from core.space.relief import NOTCHES
from tests.drawn import draw

WIDTH, HEIGHT = 16, 12


def random_plan(seed, *, width=WIDTH, height=HEIGHT, moving=True):
    """The picture and the keys of a level, as `draw`, `drawn_level` and `level_text` take them."""
    dice = random.Random(seed)
    inside = [(x, y) for y in range(1, height - 1) for x in range(1, width - 1)]
    notches = dict.fromkeys(inside, dice.choice((0, 0, 4)))

    def patch(longest):
        left, top = dice.choice(inside)
        right = min(width - 2, left + dice.randrange(longest))
        bottom = min(height - 2, top + dice.randrange(longest))
        return {"from": [left, top], "to": [right, bottom]}

    for _ in range(dice.randint(2, 5)):
        notches |= dict.fromkeys(_cells_of(patch(7)), dice.choice((0, 1, 2, 3, 4, 6, 6, 10)))
    for _ in range(dice.randint(2, 4)):
        _lay_stairs(dice, notches)

    free = dice.sample(inside, len(inside))
    tiles = {free.pop(): dice.choice("###%") for _ in range(len(inside) // 18)}
    for corner in ((1, 1), (width - 2, height - 2)):
        x, y = corner
        beside = {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1), corner}
        if beside.isdisjoint(tiles) and dice.random() < 0.5:
            tiles[corner] = "/"
            free.remove(corner)
    tiles[free.pop()] = "@"
    tiles[width - 1, dice.randrange(2, height - 2)] = "X"

    keys = {"areas": [patch(4) | {"height": dice.choice((1.2, 1.6, 3))} for _ in range(2)]}
    if moving:
        bridge = patch(3)
        keys["areas"].append(bridge | {"name": "bridge"})
        move = {"area": "bridge", "to": dice.choice((0, 0.4, 1.2, 2)), "seconds": 1}
        keys["triggers"] = [{"when": {"time": 1}, "move": move}]
        cell = next(cell for cell in free if cell not in _cells_of(bridge))
        far_end = dice.choice([one for one in (0, 4, 6, 10) if one != notches[cell]])
        keys["lifts"] = [{"at": [cell], "to": far_end / 5}]

    def drawing(character_at):
        rows = ("".join(character_at((x, y)) for x in range(width)) for y in range(height))
        return "\n".join(rows)

    keys["floors"] = drawing(lambda cell: NOTCHES[notches.get(cell, 0)])
    return drawing(lambda cell: tiles.get(cell, "." if cell in notches else "#")), keys


def random_world(seed, *, moving=True, **keys):
    """Return a world on `random_plan`'s ground. Other keywords are those of `draw`."""
    picture, ground_keys = random_plan(seed, moving=moving)
    return draw(picture, **{"seed": seed, **ground_keys, **keys})


def _cells_of(area):
    (left, top), (right, bottom) = area["from"], area["to"]
    return [(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)]


def _lay_stairs(dice, notches):
    """Lay a flight that goes down from one of the higher cells, until it meets the floor."""
    x, y = max(dice.sample(sorted(notches), 6), key=notches.get)
    dx, dy = dice.choice(((1, 0), (0, 1), (-1, 0), (0, -1)))
    level = notches[x, y]
    while notches.get((x + dx, y + dy)) == level:
        x, y = x + dx, y + dy
    rise = dice.choice((1, 2, 2))
    breadth = dice.randint(1, 3)
    while notches.get((x + dx, y + dy), level) < level - rise:
        x, y, level = x + dx, y + dy, level - rise
        tread = ((x + side * dy, y + side * dx) for side in range(breadth))
        notches.update({cell: level for cell in tread if cell in notches})
