"""How fast each demon walks, and how it attacks."""

import math

import pytest

from tests.drawn import draw, enemy, facing_one, only, run, ticks_of, wait_for

# speed, range, windup ticks, cooldown ticks, bolt speed, damage
FIGURES = {
    "imp": (1.0, 1.4, 24, 60, None, 1),
    "demon": (1.0, 1.4, 24, 60, None, 1),
    "caco": (0.70, 7.0, 36, 60, 2.5, 2),
    "baron": (0.65, 8.0, 48, 78, 3.0, 2),
    "cyber": (0.55, 1.8, 48, 108, None, 3),
    "spectre": (1.0, 1.4, 24, 60, None, 1),
    "revenant": (1.0, 1.4, 24, 60, None, 1),
    "archvile": (1.0, 6.5, 36, 66, 3.4, 2),
    "mancubus": (1.0, 1.6, 30, 78, None, 2),
    "pinky": (1.0, 1.4, 18, 48, None, 1),
}
each_demon = pytest.mark.parametrize("kind", FIGURES)


def attack_rhythm(kind, **keys):
    """The ticks of one windup, and of the cooldown after it."""
    world, _ = facing_one(kind, 1.2, chase=0, **keys)
    world.player.start("invuln", 10)
    start, end, again = ticks_of(run(world, 200), "state")[1:4]
    return end - start, again - end


@each_demon
def test_walking_speed_is_the_levels_chase_times_the_types_multiplier(kind):
    world, foe = facing_one(kind, 11, chase=2)
    run(world, 60)
    assert 11 - world.distance_to_player(foe) == pytest.approx(2 * FIGURES[kind][0])


@each_demon
@pytest.mark.parametrize(("beyond", "state"), [(0, "attacking"), (0.01, "aware")])
def test_an_attack_starts_only_in_range(kind, beyond, state):
    world, foe = facing_one(kind, FIGURES[kind][1] + beyond, chase=0)
    run(world, 2)
    assert foe.state == state


@each_demon
def test_windup_and_cooldown_last_to_the_tick(kind):
    assert attack_rhythm(kind) == FIGURES[kind][2:4]


@each_demon
def test_an_attack_deals_the_types_damage(kind):
    world, _ = facing_one(kind, 1.3, chase=0)
    hit = wait_for(world, "player_hit")
    *_, bolt_speed, damage = FIGURES[kind]
    assert (hit["damage"], hit["cause"]) == (damage, "bolt" if bolt_speed else "melee")
    assert world.player.kit.hp == 10 - damage


@pytest.mark.parametrize("kind", ["caco", "baron", "archvile"])
def test_a_bolt_flies_at_its_casters_bolt_speed(kind):
    world, _ = facing_one(kind, 6, chase=0)
    wait_for(world, "bolt")
    start = world.bolts[0].at
    run(world, 30)
    assert math.dist(start, world.bolts[0].at) == pytest.approx(FIGURES[kind][4] / 2)


@pytest.mark.parametrize(
    ("depth", "cooldown"), [(1, 60), (2, 59), (5, 53), (7, 50), (8, 48), (40, 48)]
)
def test_depth_shortens_the_cooldown_but_never_the_windup(depth, cooldown):
    assert attack_rhythm("imp", depth=depth) == (24, cooldown)


def test_a_demon_is_rooted_while_it_winds_up():
    world, foe = facing_one("imp", 1.3, chase=3)
    run(world, 24)
    assert (foe.state, foe.at) == ("attacking", (9.8, 8.5))


def test_a_swing_misses_a_player_who_has_left_its_range():
    world, _ = facing_one("imp", 1.3, chase=0)
    events = run(world) + run(world, 3, forward=-1) + run(world, 30)
    assert ticks_of(events, "strike") == [25]
    assert not only(events, "player_hit")


def test_a_swing_misses_a_player_who_is_in_range_but_out_of_sight():
    world = draw(
        """
        ####
        #@c#
        #.##
        ####
        """,
        c="cyber",
        chase=0,
    )
    run(world)
    world.player.at = 1.5, 2.7
    events = run(world, 48)
    assert only(events, "strike")
    assert not only(events, "player_hit")


def test_a_caster_does_not_start_an_attack_through_a_wall():
    world = draw("@.#.c", c=enemy("caco", state="aware"), chase=0)
    assert not only(run(world, 60), "state", to="attacking")


@pytest.mark.parametrize(("kind", "damage"), [("imp", 1), ("caco", 2)])
@pytest.mark.parametrize(("distance", "touches"), [(0.7, True), (0.71, False)])
def test_an_alert_demon_hurts_within_0_7_casters_too(kind, damage, distance, touches):
    world, _ = facing_one(kind, distance, chase=0)
    hits = only(run(world), "player_hit", cause="contact")
    assert [hit["damage"] for hit in hits] == [damage] * touches


def test_a_demon_in_pain_does_not_hurt_on_contact():
    flinching = {"imp": {"pain_chance": 1, "hp": 9, "height": 2}}
    world, foe = facing_one("imp", 0.65, weapons=["chaingun"], types=flinching)
    events = run(world, fire=True) + run(world, 18)
    assert ticks_of(events, "player_hit") == [19]
    assert foe.hp == 8


def test_a_demon_halts_0_6_short_of_the_player():
    world, foe = facing_one("imp", 3, chase=3)
    world.player.start("invuln", 10)
    run(world, 200)
    assert world.distance_to_player(foe) == pytest.approx(0.6)
