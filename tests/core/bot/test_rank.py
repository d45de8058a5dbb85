"""The summary at the end of a level."""

import pytest

from core.bot.rank import Summary, summarise
from tests.drawn import draw, enemy, run, wait_for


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
