"""What holds for any mix of tasks, traits, senses and conditions, and any change to it in play."""

import random
from dataclasses import replace
from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st

from core.ai.signs import posture_of, threats_of
from core.ai.tasks import TASKS
from core.ai.why import explain, hearing_of_last_noise, why_not_seeing
from core.base.codec import from_plain, to_plain
from core.catalog import CATALOG
from core.catalog.enemy_type import EnemyType, TraitKey, When
from core.command import Retype
from core.history.snapshot import restore, take_snapshot
from core.level import EnemyGroup, Level
from core.simulation import new_world, step
from tests.core.menagerie import commands
from tests.core.navigation.test_properties import in_a_wall, scattered

NAMES = ("a", "b", "c")
CONDITIONS = {
    "hp_below": 0.7, "hp_above": 0.3, "closer_than": 4, "farther_than": 2, "sees": True,
    "allies_below": 2, "allies_above": 0,
}  # fmt: skip
FIGURES = {
    "view": (60, 360), "sight": (3, 20), "hearing": (0, 9), "routes": (True, False),
    "volley": (None, 5), "bolt_homing": (0, 200), "bolt_blast": (0, 2), "windup": (0, 0.3),
    "cooldown": (0, 1), "speed": (0, 1, 4), "range": (1.4, 7), "summons": NAMES, "hp": (2, 9),
    "attack": ("melee", "ranged"),
}  # fmt: skip


def any_type(dice, name):
    keys = dice.sample(sorted(TASKS), dice.randint(1, 7)) + ["demon_chase"] * dice.randint(0, 1)
    when = {k: When(**dict(dice.sample(sorted(CONDITIONS.items()), 1))) for k in keys[::3]}
    kind = replace(
        dice.choice(list(CATALOG.values())),
        id=name,
        tasks={key: dice.randint(1, 50) for key in keys},
        when=when,
        traits=tuple(dice.sample(get_args(TraitKey), dice.randint(0, 3))),
        **{key: dice.choice(values) for key, values in FIGURES.items()},
    )
    return from_plain(EnemyType, to_plain(kind))  # as a file gives it: 2 becomes 2.0


def any_world(seed):
    dice = random.Random(seed)
    rows = [["#" if cell else "." for cell in row] for row in scattered(dice, 0.08)]
    rows[6][6] = "@"
    groups = tuple(
        EnemyGroup(
            name, count=2, side=dice.choice(("monsters", "red")), patrol=((6.5, 6.5), (2.5, 2.5))
        )
        for name in NAMES
    )
    level = Level(
        tuple(map("".join, rows)),
        enemies=groups,
        types={name: any_type(dice, name) for name in NAMES},
        infighting=dice.random() < 0.5,
        respawn=dice.random() < 0.3,
    )
    script = commands(seed, 360)
    for tick in (150, 250):
        script[tick] = replace(script[tick], stage=Retype((any_type(dice, dice.choice(NAMES)),)))
    return new_world(level, seed=seed, god=True), script


def check(world):
    for foe in world.enemies:
        assert 0 <= foe.hp <= foe.max_hp and foe.foe != foe.id
        if not foe.alive:
            assert foe.task == "idle" and foe.timers.keys() <= {"respawn"}
            continue
        assert not in_a_wall(world.grid.walls.mask, foe.at, foe.radius)
        assert foe.task == "idle" or foe.task in foe.type.tasks
        assert foe.state != "attacking" or foe.task != "idle" or foe.buried


@settings(max_examples=12)
@given(st.integers(0, 2**32))
def test_any_mind_keeps_the_invariants_can_be_explained_and_survives_a_save(seed):
    world, script = any_world(seed)
    twin = None
    for tick, command in enumerate(script):
        step(world, command)
        check(world)
        if twin:
            step(twin, command)
        if tick % 40 == 0:
            stored = take_snapshot(world)
            assert twin is None or take_snapshot(twin) == stored
            twin = restore(world.level, stored)
            for foe in world.enemies:
                for ask in (explain, why_not_seeing, hearing_of_last_noise, threats_of, posture_of):
                    ask(world, foe)
            assert take_snapshot(world) == stored
