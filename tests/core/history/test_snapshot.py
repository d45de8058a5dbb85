"""A stored game goes on exactly as it would have, and a damaged one is refused."""

import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import inspect

from core.ai.built_in import BUILT_IN
from core.ai.why import explain
from core.base.codec import DataError, encode
from core.bot.rank import summarise
from core.command import Command
from core.history.snapshot import restore, take_snapshot, unpack_level
from core.history.trace import trace_line
from core.level import Level
from core.simulation import new_world, step
from core.world import World
from tests.core.menagerie import commands, menagerie, play
from tests.drawn import facing_one, run, run_until

ODDITIES = [
    *(None, True, False, 0, 1, -1, 3, 255, 10**6, 10**9, 2**70, 0.5, -0.5, 1e11, -1e11),
    *(float("nan"), float("inf"), "", "x", "\x1b[2J", "dash", "ring", "exposed", "burrow", "lunge"),
    *("attacking", "pain", "snake", [], {}, [0, 0], [5.5, 2.5], [[-3, 300]], {"left": 1}),
]


def through_json(data):
    return json.loads(json.dumps(data, sort_keys=True))


def reloaded(world):
    return restore(unpack_level(encode(world.level)), take_snapshot(world))


def stored(data):
    return json.dumps(data).encode()


def mutate(dice, data):
    """Replace, drop or repeat one value, at any depth."""
    while True:
        key = dice.choice(list(data) if isinstance(data, dict) else range(len(data)))
        if not (isinstance(data[key], dict | list) and data[key] and dice.random() < 0.9):
            break
        data = data[key]
    roll = dice.random()
    alike = [odd for odd in ODDITIES if type(odd) is type(data[key])]
    if roll < 0.15:
        del data[key]
    elif roll < 0.25 and isinstance(data, list):
        data.append(data[key])
    else:
        data[key] = through_json(dice.choice(alike if alike and roll < 0.8 else ODDITIES))


def exercise(world, seed):
    for events in play(world, seed, 12):
        json.dumps(trace_line(world, events), allow_nan=False)
    for foe in world.enemies:
        explain(world, foe)
    summarise(world)


@pytest.fixture(scope="module")
def mid_fight():
    world = menagerie(3)
    for _ in play(world, 3, 250):
        pass
    return world.level, take_snapshot(world).decode()


@settings(max_examples=6)
@given(st.integers(0, 2**32), st.integers(0, 400), st.sampled_from(["normal", "nightmare"]))
def test_saving_and_loading_at_any_tick_changes_nothing_that_follows(seed, tick, difficulty):
    world, script = menagerie(seed, difficulty=difficulty), commands(seed, tick + 150)
    for command in script[:tick]:
        step(world, command)
    loaded = reloaded(world)
    assert loaded == world
    for command in script[tick:]:
        assert step(loaded, command) == step(world, command)
    assert take_snapshot(loaded) == take_snapshot(world)


@pytest.mark.parametrize(
    ("kind", "phase"),
    [
        ("caco", "windup"),
        ("minotaur", "dash"),
        ("sleipnir", "quake"),
        ("snake", "underground"),
        ("snake", "ring"),
    ],
)
def test_a_game_saved_in_the_middle_of_an_attack_goes_on_with_it(kind, phase):
    world, foe = facing_one(kind, 3, god=True)
    foe.hp //= 2
    run_until(world, lambda: foe.phase == phase)
    run(world, 5)
    loaded = reloaded(world)
    assert run(loaded, 300) == run(world, 300)
    assert loaded == world


def numbers_in(kind):
    if isinstance(kind, inspect.IntType | inspect.FloatType):
        yield kind
    fields = [field.type for field in getattr(kind, "fields", ())]
    single = [getattr(kind, name, None) for name in ("item_type", "value_type")]
    for inner in (*fields, *single, *getattr(kind, "item_types", ()), *getattr(kind, "types", ())):
        yield from numbers_in(inner) if inner else ()


def test_every_stored_number_has_bounds_but_the_random_stream_s():
    parts = (*BUILT_IN.tasks.values(), *BUILT_IN.traits.values())
    stored_types = [World, Level, Command, *(part.remembers for part in parts if part.remembers)]
    numbers = [n for kind in stored_types for n in numbers_in(inspect.type_info(kind))]
    unbounded = [number for number in numbers if None in (number.ge, number.le)]
    assert unbounded == [inspect.IntType()] * 3  # its state, its seed, and a course's seed


def test_a_mutated_snapshot_is_refused_or_plays_on(mid_fight):
    level, text = mid_fight
    refused = 0
    for seed in range(200):
        dice, data = random.Random(seed), json.loads(text)
        mutate(dice, data if seed % 2 else data["enemies"])
        try:
            world = restore(level, stored(data))
        except DataError:
            refused += 1
        else:
            exercise(world, seed)
    assert 20 < refused < 180


def test_a_mutated_packed_level_is_refused_or_plays(mid_fight):
    text, refused = encode(mid_fight[0]), 0
    for seed in range(150):
        dice, data = random.Random(seed), json.loads(text)
        mutate(dice, data if seed % 2 else data["types"])
        try:
            level = unpack_level(stored(data))
        except DataError:
            refused += 1
        else:
            exercise(new_world(level), seed)
    assert 15 < refused < 135


@pytest.mark.parametrize("data", [None, [], "world", 7, {}, {"unknown": 1}])
def test_something_else_altogether_is_refused(mid_fight, data):
    with pytest.raises(DataError):
        restore(mid_fight[0], stored(data))
    with pytest.raises(DataError):
        unpack_level(stored(data))


@pytest.mark.parametrize("key", ["name", "hint", "imp.name", "imp.advice", "imp.glyphs"])
def test_a_packed_level_cannot_carry_an_escape_code(mid_fight, key):
    data = json.loads(encode(mid_fight[0]))
    (data["types"]["imp"] if "." in key else data)[key.removeprefix("imp.")] = "\x1b[2J"
    with pytest.raises(DataError):
        unpack_level(stored(data))


def test_a_snapshot_cannot_carry_an_escape_code(mid_fight):
    level, text = mid_fight
    with pytest.raises(DataError):
        restore(level, text.replace('"sight"', '"\\u001b[2J"').encode())
