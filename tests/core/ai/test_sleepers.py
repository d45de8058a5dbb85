"""A level can put anything to sleep, and nothing attacks from underground."""

import pytest

from core.ballistics import bolts
from tests.drawn import draw, enemy, facing_one, hall, only, run, run_until, wait_for

RESTLESS = ["harpy", "sleipnir", "snake"]


@pytest.mark.parametrize("kind", RESTLESS)
def test_one_that_its_level_calls_dormant_waits_until_it_sees_the_player(kind):
    world, foe = facing_one(kind, 14, "dormant")
    assert (run(world, 300), foe.at, foe.state) == ([], (22.5, 8.5), "dormant")
    assert wait_for(world, "state", command={"forward": 1})["cause"] == "sight"
    assert world.distance_to_player(foe) == pytest.approx(12, abs=0.1)


@pytest.mark.parametrize("kind", RESTLESS)
def test_a_noise_wakes_it_too(kind):
    world, foe = facing_one(kind, 2, "dormant", facing=180)
    world.player.start("cloak", 9)
    assert only(run(world, fire=True), "state", cause="noise")
    assert foe.state == "wander"


@pytest.mark.parametrize("tasks", [{"attack": 20, "demon_chase": 10}, {"triangle_patrol": 9}])
def test_a_burrower_with_other_tasks_comes_up_before_it_does_anything(tasks):
    mole = {"base": "imp", "tasks": tasks | {"burrow": 5}, "traits": ["contact", "trample", "fuse"]}
    world, foe = facing_one("mole", 4, "aware", types={"mole": mole})
    events = run_until(world, lambda: not foe.buried)
    assert [hit["cause"] for hit in only(events, "player_hit")] == ["bite"]


def test_a_burrower_that_cannot_move_comes_up_where_it_is():
    world, foe = facing_one("snake", 2, types={"snake": {"speed": 0}})
    wait_for(world, "emerge")
    assert foe.at == (10.5, 8.5)


def test_bolts_in_flight_are_capped(monkeypatch):
    monkeypatch.setattr(bolts, "MAX_BOLTS", 7)
    spitter = {"windup": 0, "cooldown": 0, "bolt_speed": 0.1}
    world = draw(hall(), enemies=[enemy("harpy", (6.5, 4.5))], types={"harpy": spitter})
    run(world, 60)
    assert len(world.bolts) == 7
