"""Where enemies start, how they return, and what difficulty does to them."""

import math

import pytest

from core.base.rng import Rng
from core.combat.death import kill
from tests.drawn import draw, enemy, facing_one, hall, only, run, shoot, ticks_of, wait_for


def group(kind, count, **keys):
    return enemy(kind, state=None, count=count, **keys)


def living(world):
    return sum(foe.alive for foe in world.enemies)


def test_enemies_go_on_separate_cells_3_or_more_away_that_are_reached_without_a_secret():
    world = draw("@....D.S..#..", enemies=[group("imp", 3)])
    assert sorted(foe.at[0] for foe in world.enemies) == [3.5, 4.5, 6.5]


def test_an_enemy_goes_only_where_its_footprint_fits():
    for seed in range(5):
        world = draw("####...\n@......\n####...", enemies=[group("giant", 1)], seed=seed)
        assert world.enemies[0].at == (5.5, 1.5)


def test_an_exact_place_is_kept_free_and_may_be_near_the_player():
    world = draw(
        "@....", enemies=[group("imp", 1), enemy("imp", (3.5, 0.5)), enemy("imp", (1.5, 0.5))]
    )
    assert [foe.at[0] for foe in world.enemies] == [4.5, 3.5, 1.5]


def test_one_in_two_wanders_and_the_rest_start_dormant():
    states = [foe.state for foe in draw(hall(40, 40), enemies=[group("imp", 1000)]).enemies]
    assert set(states) == {"dormant", "wander"}
    assert states.count("wander") == pytest.approx(500, abs=40)


def test_the_same_seed_gives_the_same_places_and_another_seed_others():
    first, same, other = (draw(hall(), enemies=[group("imp", 5)], seed=s) for s in (1, 1, 2))
    assert first.enemies == same.enemies != other.enemies


def test_the_random_stream_is_splitmix64():
    assert Rng(0).bits() == 0xE220A8397B1DCDAF


@pytest.mark.parametrize(
    ("difficulty", "least", "most"), [("hard", 180, 360), ("nightmare", 60, 120)]
)
def test_the_dead_return_after_3_to_6_seconds_or_1_to_2_on_nightmare(difficulty, least, most):
    world = draw(hall(30, 30), enemies=[group("imp", 60)], respawn=True, difficulty=difficulty)
    world.player.start("cloak", 15)
    for foe in world.enemies:
        kill(world, foe)
    returns = ticks_of(run(world, 400), "respawn")
    assert len(returns) == len(world.enemies)
    assert least <= min(returns) < least * 1.1 and most * 0.9 < max(returns) <= most


def test_the_dead_keep_their_place_and_return_dormant_at_full_hp():
    world, foe = facing_one("demon", 5, hp=3, respawn=True, weapons=["shotgun"])
    shoot(world, foe)
    wait_for(world, "respawn", enemy=0)
    (back,) = world.enemies
    assert (back.type.id, back.state, back.hp, back.timers) == ("demon", "dormant", 3, {})
    assert math.dist(back.at, world.player.at) >= 3


def test_the_dead_stay_dead_where_the_level_does_not_respawn():
    world, foe = facing_one("imp", 5)
    shoot(world, foe)
    assert run(world, 400) == []


@pytest.mark.parametrize(("picture", "places"), [("@...i.D.", {7.5}), ("@..i", {3.5})])
def test_a_return_prefers_a_cell_out_of_sight_but_takes_one_in_view(picture, places):
    found = set()
    for seed in range(5):
        world = draw(picture, i="imp", respawn=True, seed=seed, difficulty="nightmare")
        kill(world, world.enemies[0])
        wait_for(world, "respawn")
        found.add(world.enemies[0].at[0])
    assert found == places


def test_a_return_samples_only_eight_cells():
    hidden = 0
    for seed in range(60):
        world = draw(
            "@" + "." * 10 + "D.\n" + "." * 11 + "##\n" + "." * 10 + "i##", i="imp", seed=seed
        )
        kill(world, world.enemies[0])
        world.enemies[0].start("respawn", 0.01)
        run(world)
        hidden += world.enemies[0].at == (12.5, 0.5)
    assert hidden / 60 == pytest.approx(8 / 25, abs=0.12)


def test_with_nowhere_to_return_it_tries_again_every_half_second():
    world = draw("@.i.", i="imp", respawn=True)
    run(world, fire=True)
    due = world.tick + world.enemies[0].timers["respawn"].left
    world.player.at = 1.5, 0.5
    assert not only(run(world, due - world.tick + 40), "respawn")
    world.player.at = 0.5, 0.5
    assert wait_for(world, "respawn")["tick"] == due + 60


def test_the_surplus_over_a_cap_starts_dead_and_tries_every_half_second():
    world = draw(hall(), enemies=[group("imp", 2, max_alive=1)], god=True)
    due = world.enemies[1].timers["respawn"].left
    assert not only(run(world, due + 40), "respawn")
    kill(world, world.enemies[0])
    assert wait_for(world, "respawn", enemy=1)["tick"] == due + 60


def test_returns_due_together_do_not_pass_the_cap():
    world = draw(hall(), enemies=[group("imp", 5, max_alive=2)])
    kill(world, world.enemies[0])
    for foe in world.enemies[2:]:
        foe.start("respawn", 0.1)
    run(world, 10)
    assert living(world) == 2


def test_nightmare_ignores_caps():
    assert living(draw(hall(), enemies=[group("imp", 4, max_alive=1)], difficulty="nightmare")) == 6


def test_once_the_boss_is_dead_nothing_returns():
    world = draw(
        "@...ibi.....", i="imp", b=enemy("imp", boss=True), respawn=True, weapons=["chaingun"]
    )
    events = run(world, 9, fire=True) + run(world, 500)
    assert [event["enemy"] for event in only(events, "enemy_died")] == [1, 0, 2]
    assert not only(events, "respawn")


@pytest.mark.parametrize(
    ("difficulty", "factor"), [("easy", 0.7), ("normal", 1), ("hard", 1.3), ("nightmare", 1.8)]
)
@pytest.mark.parametrize(("kind", "speed"), [("imp", 1), ("stalker", 2.5)])
def test_difficulty_scales_speed(difficulty, factor, kind, speed):
    world, foe = facing_one(kind, 9, state="aware", difficulty=difficulty)
    run(world, 60)
    assert foe.walked == pytest.approx(speed * factor)


@pytest.mark.parametrize(
    ("difficulty", "scaled"),
    [("easy", [1, 3, 10]), ("normal", [1, 3, 10]), ("hard", [2, 4, 13]), ("nightmare", [2, 5, 15])],
)
def test_difficulty_scales_hp_rounding_up(difficulty, scaled):
    world = draw("@..abc", a="imp", b="stalker", c=enemy("imp", hp=10), difficulty=difficulty)
    assert [foe.hp for foe in world.enemies] == scaled


@pytest.mark.parametrize(
    ("difficulty", "scaled"),
    [("easy", [1, 1, 4]), ("normal", [1, 2, 5]), ("hard", [1, 3, 7]), ("nightmare", [2, 3, 8])],
)
def test_difficulty_scales_counts_to_the_nearest_but_never_bosses_or_placed_enemies(
    difficulty, scaled
):
    groups = [group("imp", 1), group("demon", 2), group("caco", 5), group("baron", 2, boss=True)]
    world = draw(hall(), enemies=[*groups, enemy("pinky", (5.5, 5.5))], difficulty=difficulty)
    kinds = [foe.type.id for foe in world.enemies]
    assert [kinds.count(k) for k in ("imp", "demon", "caco", "baron", "pinky")] == [*scaled, 2, 1]
