"""Grates, pits, liquids and solid props."""

import math

import pytest

from core.ai.why import why_not_moving
from core.geometry import cell_of
from tests.drawn import draw, enemy, hall, only, run, run_until, shoot, ticks_of

FLYER = {"imp": {"traits": ["flies"]}}


def across(tile, kind="imp", **keys):
    picture = f"#########\n#@..{tile}..e#\n#########"
    world = draw(picture, e=enemy(kind, hp=9), god=True, **keys)
    return world, world.enemies[0]


@pytest.mark.parametrize(("tile", "passes"), [("=", False), ("_", False), ("~", True), (",", True)])
def test_what_stops_the_player(tile, passes):
    world, _ = across(tile, chase=0)
    run(world, 80, forward=1)
    assert (world.player.at[0] > 3.75) == passes


@pytest.mark.parametrize(
    ("tile", "flies", "passes"),
    [
        ("=", False, False),
        ("=", True, False),
        ("_", False, False),
        ("_", True, True),
        ("~", False, True),
    ],
)
def test_what_stops_an_enemy(tile, flies, passes):
    world, imp = across(tile, chase=2, types=FLYER if flies else {})
    run(world, 300)
    assert (imp.at[0] < 5.29) == passes
    assert passes or {"=": "grate at 4,1", "_": "pit at 4,1"}[tile] in why_not_moving(world, imp)


@pytest.mark.parametrize("tile", "=_~,")
def test_sight_shots_and_bolts_cross_them_all(tile):
    world, caco = across(tile, "caco", chase=0)
    assert only(shoot(world, caco), "enemy_hit") and caco.sees
    assert only(run(world, 200), "player_hit", cause="bolt")


@pytest.mark.parametrize("tile", "=_")
def test_noise_crosses_a_grate_and_a_pit(tile):
    world = draw(
        f"#####\n#@{tile}i#\n#####",
        i=enemy("imp", facing=0),
        types={"imp": {"view": 10}},
        facing=180,
    )
    run(world, fire=True)
    assert world.enemies[0].state != "dormant"


@pytest.mark.parametrize(("tile", "lost"), [("~", 3), (",", 0)])
def test_liquid_takes_one_hp_a_second_whatever_the_armour(tile, lost):
    world = draw(f"####\n#@{tile}#\n####")
    world.player.at, world.player.kit.armor = (2.5, 1.5), 2
    hits = only(run(world, 180), "player_hit", cause="liquid", enemy=None)
    assert (len(hits), world.player.kit.hp, world.player.kit.armor) == (lost, 10 - lost, 2)
    assert world.player.at == (2.5, 1.5) and not world.player.immune


def test_liquid_can_kill_but_not_the_invulnerable():
    world = draw("####\n#@~#\n####")
    world.player.at = (2.5, 1.5)
    world.player.start("invuln", 2)
    assert ticks_of(run(world, 900), "player_died", enemy=None) == [120 + 570]


@pytest.mark.parametrize("kind", ["imp", "stalker"])
def test_a_walker_goes_round_liquid_when_it_can(kind):
    picture = """
        ##########
        #........#
        #..~~~~..#
        #@.~~~~.e#
        #..~~~~..#
        ##########
    """
    world = draw(picture, e=enemy(kind, state="aware"), chase=2, god=True)
    foe = world.enemies[0]
    while world.distance_to_player(foe) > 1.5:
        run(world)
        assert world.grid.tile(cell_of(foe.at)) != "~" and world.tick < 600


def test_nothing_spawns_in_liquid_a_pit_or_a_prop():
    picture = "##########\n#@...~~.,#\n#....__..#\n##########"
    for seed in range(10):
        props = [{"type": "column", "at": (7.5, 2.5), "solid": True}]
        world = draw(picture, enemies=[enemy("imp", count=4)], props=props, seed=seed)
        assert {cell_of(e.at) for e in world.enemies} <= {(4, 1), (4, 2), (7, 1), (8, 1), (8, 2)}


@pytest.mark.parametrize(("solid", "stop"), [(True, 4.95), (False, 9)])
def test_a_solid_prop_stops_the_player(solid, stop):
    world = draw(hall(), props=[{"type": "column", "at": (5.5, 4.5), "solid": solid}])
    run(world, 100, forward=1)
    assert world.player.at[0] == pytest.approx(stop, abs=0.01)


def test_an_enemy_goes_round_a_solid_prop_even_to_one_who_leans_on_it():
    props = [{"type": "column", "at": (5.5, 4.5), "solid": True}]
    world = draw(hall(), props=props, enemies=[enemy("stalker", (9.5, 4.5), "aware")])
    world.player.at, stalker = (5.05, 4.1), world.enemies[0]

    def caught():
        assert math.dist(stalker.at, (5.5, 4.5)) >= 0.6
        return world.tally.damage_taken

    run_until(world, caught)
