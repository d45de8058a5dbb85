"""A level with every type and every fixture, and a player who does a bit of everything."""

import random

from core.catalog import CATALOG
from core.command import Command
from core.simulation import step
from tests.drawn import draw, enemy

MAP = """
    ######T#############
    #..........#.......#
    #.....@....D.......#
    #..........#...#...#
    #...#..#...#.......#
    #..................#
    #..........#.......#
    #..##......####S####
    #..........#.......#
    #..........#.......X
    ####################
"""


def menagerie(seed, **keys):
    settings = {"god": True, "armory": True, "respawn": True, "chase": 2, "exit": "blue"}
    return draw(
        MAP,
        seed=seed,
        enemies=[enemy(kind, state=None, hp=min(row.hp, 6)) for kind, row in CATALOG.items()],
        pickups=[{"type": "blue_key", "at": [13.5, 8.5]}, {"type": "berserk", "at": [7.5, 2.5]}],
        switches=[{"at": [6, 0], "toggles": [[11, 5], [4, 4]]}],
        **settings | keys,
    )


def commands(seed, count):
    """Random commands, each held for a while."""
    dice, script = random.Random(seed), []
    while len(script) < count:
        command = Command(
            forward=dice.choice((1.0, 1.0, 0.0, -1.0)),
            strafe=dice.choice((0.0, 0.0, 1.0, -1.0)),
            turn=dice.uniform(-2, 2),
            sprint=dice.random() < 0.3,
            fire=dice.random() < 0.5,
            use=dice.random() < 0.3,
            weapon=dice.randrange(8),
        )
        script += [command] * dice.randint(5, 30)
        if dice.random() < 0.08:
            script.append(Command(stage=dice.choice(("cloak", "noise"))))
    return script[:count]


def play(world, seed, count):
    """Yields each tick's events."""
    return (step(world, command) for command in commands(seed, count))
