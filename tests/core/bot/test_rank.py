"""The summary at the end of a level."""

import pytest

from app.model.run import Totals
from core.bot.rank import Summary, summarise
from core.combat.death import kill
from core.history.snapshot import copy_of
from tests.drawn import draw, enemy, hall, only, run, run_until, wait_for


@pytest.mark.parametrize(
    ("hits", "misses", "secret", "dawdle", "rank"),
    [
        (1, 0, True, 0, "S"),
        (1, 1, True, 0, "A"),
        (1, 1, False, 0, "B"),
        (1, 3, False, 600, "C"),
        (0, 1, False, 0, "D"),
    ],
)
def test_kills_accuracy_secrets_and_time_make_the_rank(hits, misses, secret, dawdle, rank):
    world = draw("S@........i", i="imp", chase=0, par=2, facing=180)
    run(world, 8 * misses, fire=True, use=secret)
    run(world, use=secret)
    world.player.angle = 0
    run(world, hits, fire=True)
    run(world, dawdle)
    accuracy = hits / (hits + misses)
    assert summarise(world) == Summary(hits, 1, accuracy, secret, 1, world.tick, rank)


def test_touching_secret_walls_are_one_secret():
    assert summarise(draw("@SS.S\n.S...")).secrets_total == 2


def test_an_empty_level_finished_in_time_is_perfect():
    assert summarise(draw("@.")).rank == "S"


def test_one_shot_that_hits_three_is_one_hit():
    world = draw("@...iii", i="imp")
    run(world, fire=True)
    summary = summarise(world)
    assert (summary.kills, summary.accuracy) == (3, 1)


def test_a_bomb_that_blows_itself_up_still_counts_toward_a_full_clear():
    world = draw("@b", b=enemy("bomb"))
    wait_for(world, "explode")
    summary = summarise(world)
    assert (summary.kills, summary.enemies) == (1, 1)


def kill_again_and_again(world, number, times):
    for _ in range(times):
        run_until(world, lambda: len(world.enemies) > number and world.enemies[number].alive)
        kill(world, world.enemies[number])
        run(world)


STILL = {"speed": 0, "cooldown": 0.1, "windup": 0.1}
WAYS_BACK = {
    "raised": {
        "enemies": [enemy("imp", (5.5, 4.5)), enemy("necromancer", (6.5, 4.5), "aware")],
        "types": {"necromancer": STILL | {"tasks": {"raise": 10}}},
    },
    "respawned": {
        "enemies": [enemy("imp", (5.5, 4.5)), enemy("imp", (7.5, 4.5))],
        "respawn": True,
        "difficulty": "nightmare",
    },
    "spawned again": {
        "enemies": [enemy("imp", (5.5, 4.5), tag="a", waiting=True), enemy("imp", (7.5, 4.5))],
        "triggers": [{"when": {"time": 0.5}, "spawn": "a", "repeat": True}],
    },
}


@pytest.mark.parametrize("way", WAYS_BACK)
def test_an_enemy_counts_once_however_often_it_comes_back(way):
    world = draw(hall(), chase=0, god=True, **WAYS_BACK[way])
    assert summarise(world).kills == 0
    kill_again_and_again(world, 0, 3)
    assert (summarise(world).kills, summarise(world).enemies, world.tally.kills) == (1, 2, 3)
    assert Totals().adding(world).kills == 1
    run_until(world, lambda: world.enemies[0].alive)
    assert summarise(copy_of(world)).marks[0] == 0.5


def test_summoned_enemies_that_replace_one_another_count_once():
    matron = STILL | {"summon_cap": 1}
    cast = [enemy("matron", (7.5, 4.5), "aware")]
    world = draw(hall(), god=True, enemies=cast, types={"matron": matron})
    kill_again_and_again(world, 1, 3)
    assert (summarise(world).kills, summarise(world).enemies) == (1, 2)


def test_a_secret_that_a_trigger_shuts_again_is_found_once():
    shut = {"when": {"time": 0.6}, "close": [(1, 0)], "repeat": True}
    world = draw("@S.", triggers=[shut])
    events = [event for _ in range(3) for event in run(world, use=True) + run(world, 39)]
    assert len(only(events, "secret")) == 3
    assert (summarise(world).secrets, summarise(world).secrets_total) == (1, 1)
