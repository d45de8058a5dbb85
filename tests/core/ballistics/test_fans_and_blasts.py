import math

import pytest

from tests.drawn import facing_one, only, run, run_until, wait_for


def thrown(kind="caco", **keys):
    world, _ = facing_one(kind, 5, chase=0, types={kind: {"cooldown": 60, **keys}})
    wait_for(world, "bolt")
    return world


@pytest.mark.parametrize(
    ("kind", "keys", "angles"),
    [
        ("caco", {}, [180]),
        ("caco", {"volley": 2, "spread": 30}, [165, 195]),
        ("harpy", {}, [170, 180, 190]),
        ("harpy", {"volley": 1}, [180]),
    ],
)
def test_a_fan(kind, keys, angles):
    found = sorted(math.degrees(bolt.angle) % 360 for bolt in thrown(kind, **keys).bolts)
    assert found == pytest.approx(angles, abs=1)


@pytest.mark.parametrize(("homing", "hit"), [(0, False), (5, False), (90, True)])
def test_a_homing_bolt_turns_no_faster_than_its_rate(homing, hit):
    world = thrown(bolt_homing=homing)
    assert bool(only(run(world, 25, strafe=1) + run(world, 200), "player_hit")) == hit


def test_a_cloak_shakes_off_a_homing_bolt():
    world = thrown(bolt_homing=90)
    run(world, stage="cloak")
    assert not only(run(world, 25, strafe=1) + run(world, 200), "player_hit")


@pytest.mark.parametrize(("blast", "hit"), [(1.5, False), (2.5, True)])
def test_a_bolt_bursts_where_it_ends(blast, hit):
    world = thrown(bolt_blast=blast, bolt_life=1.2)
    events = run_until(world, lambda: not world.bolts)
    assert [event["at"] for event in only(events, "explode")] == [
        pytest.approx([10.5, 8.5], abs=0.1)
    ]
    assert bool(only(events, "player_hit", cause="blast")) == hit
