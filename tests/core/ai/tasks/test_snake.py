"""The Snake's burrow cycle, and its own navigator."""

import math

import pytest

from core.ai.signs import posture_of
from core.play.spawning import bring_in, new_enemy
from tests.drawn import draw, enemy, facing_one, only, run, run_until, shoot, ticks_of, wait_for


def reach_phase(world, snake, phase):
    run_until(world, lambda: snake.phase == phase)
    return world.tick


def test_it_digs_0_45_hides_2_4_warns_0_9_and_stays_up_1_5_seconds():
    world, snake = facing_one("snake", 3, god=True)
    phases = ("dig", "underground", "ring", "exposed", "dig")
    starts = [reach_phase(world, snake, phase) for phase in phases]
    assert starts == [1, 1 + 27, 28 + 144, 172 + 54, 226 + 90]


def test_it_tunnels_at_3_5_units_a_second_for_as_long_as_it_takes():
    world, snake = facing_one("snake", 21)
    began = reach_phase(world, snake, "underground")
    assert reach_phase(world, snake, "ring") - began == pytest.approx(360, abs=1)
    assert snake.at == world.player.at


@pytest.mark.parametrize(("distance", "damage"), [(0, [3]), (0.9, [3]), (0.91, [])])
def test_it_strikes_once_inside_a_ring_of_0_9_that_is_fixed_once_shown(distance, damage):
    world, snake = facing_one("snake", 3)
    reach_phase(world, snake, "ring")
    world.player.at = 8.5 + distance, 8.5
    hits = only(run(world, 54 + 90), "player_hit")
    assert [hit["damage"] for hit in hits] == damage
    assert snake.at == (8.5, 8.5)


@pytest.mark.parametrize(
    ("phase", "up", "bar"),
    [
        ("dig", False, True),
        ("underground", False, False),
        ("ring", False, False),
        ("exposed", True, True),
    ],
)
def test_it_is_immune_and_not_solid_until_exposed_and_its_bar_shows_while_it_is_seen(
    phase, up, bar
):
    world, snake = facing_one("snake", 3, weapons=["rocket"])
    reach_phase(world, snake, phase)
    world.player.at = snake.at[0] - 1.5, snake.at[1]
    assert bool(only(shoot(world, snake), "enemy_hit")) == up
    assert (snake.solid, posture_of(world, snake).sunk < 1) == (up, bar)


@pytest.mark.parametrize(("hp", "volleys"), [(21, 0), (20, 2)])
def test_at_half_hp_it_spits_volleys_after_coming_up(hp, volleys):
    world, snake = facing_one("snake", 3)
    snake.hp = hp
    reach_phase(world, snake, "exposed")
    assert len(set(ticks_of(run(world, 90), "bolt"))) == volleys


def test_it_comes_up_at_the_nearest_spot_that_its_footprint_fits():
    world = draw("@....\n.....\n...s.\n.....", s="snake")
    world.player.at = 0.25, 0.25
    wait_for(world, "emerge")
    assert world.enemies[0].at == (0.75, 0.75)


@pytest.mark.parametrize(("x", "comes_up"), [(6.0, True), (7.5, False)])
def test_it_stays_under_with_no_safe_spot_within_2_8_of_the_player(x, comes_up):
    world = draw("....####\n.s.....@\n....####", s="snake")
    world.player.at = x, 1.5
    assert bool(only(run(world, 400), "emerge")) == comes_up


def test_it_never_leaves_its_room_even_by_an_open_double_door():
    world = draw(".....D...\n.s..@D...\n.....D...", s="snake", god=True)
    run(world, 50, forward=1)
    snake = world.enemies[0]
    assert world.player.at[0] > 6
    for _ in range(400):
        run(world)
        assert snake.at[0] <= 4.4 + 1e-6


def test_it_detours_round_a_wall():
    picture = """
        ....#....
        .s..#..@.
        ....#....
        .........
        .........
    """
    world = draw(picture, s="snake")
    snake = world.enemies[0]
    while snake.phase != "ring" and world.tick < 600:
        run(world)
        assert world.grid.walls.fits(snake.at, 0.6)
    assert snake.at == world.player.at


def test_it_goes_on_when_a_switch_walls_off_its_spawn_point():
    world = draw(
        "........T\n.s.....@.\n.........",
        s="snake",
        switches=[{"at": [8, 0], "toggles": [[x, y] for x in (1, 2) for y in range(3)]}],
        facing=-45,
        god=True,
    )
    reach_phase(world, world.enemies[0], "ring")
    assert only(run(world, use=True), "switch")
    assert len(only(run(world, 400), "emerge")) == 2


def test_an_exit_that_turns_unsafe_is_cancelled_with_no_damage():
    world, snake = facing_one("snake", 3, types={"stalker": {"tasks": {"idle": 1}, "traits": []}})
    reach_phase(world, snake, "ring")
    run(world, 50)
    rock = bring_in(world, new_enemy(world, world.level.types["stalker"], (9.2, 8.5)))
    events = run(world, 30)
    assert only(events, "state", cause="exit unsafe")
    assert not only(events, "player_hit") and not only(events, "emerge")
    wait_for(world, "emerge")
    assert math.dist(snake.at, rock.at) >= 0.9


def test_it_passes_under_bodies():
    world = draw("..........\n.s..g....@\n..........", s="snake", g=enemy("giant"))
    wait_for(world, "emerge")
    assert world.enemies[1].walked == pytest.approx(7.75)
