import pytest

from core.ai.signs import threats_of
from tests.drawn import draw, enemy, hall, only, run, run_until, ticks_of

SNIPER = {
    "caco": {"tasks": {"snipe": 20, "demon_chase": 10}, "range": 18, "sight": 20, "windup": 1}
}


def range_of(*others, **keys):
    cast = [enemy("caco", (16.5, 4.5)), *others]
    world = draw(hall(), enemies=cast, types=SNIPER, chase=0, **keys)
    return world, world.enemies[0]


def test_it_shows_a_beam_for_its_windup_then_hits_at_once():
    world, sniper = range_of()
    run(world, 2)
    assert len(threats_of(world, sniper)) == 1
    events = run(world, 70)
    assert ticks_of(events, "snipe") == ticks_of(events, "player_hit", cause="snipe") == [61]


@pytest.mark.parametrize(("early", "hit"), [(True, True), (False, False)])
def test_only_a_step_aside_after_the_aim_is_fixed_escapes(early, hit):
    world, sniper = range_of()
    run(world, 20, strafe=float(early))
    run_until(world, lambda: sniper.phase == "aim fixed")
    events = run(world, 30, strafe=float(not early))
    assert only(events, "snipe")
    assert bool(only(events, "player_hit")) == hit


def test_losing_sight_calls_the_shot_off():
    world, _ = range_of()
    run(world, 10)
    assert not only(run(world, stage="cloak") + run(world, 100), "snipe")


def test_with_infighting_a_body_in_the_beam_takes_the_shot():
    world, _ = range_of(enemy("cyber", (8.5, 4.5)), infighting=True)
    events = run(world, 62)
    assert only(events, "enemy_hit", enemy=1, by=0) and not only(events, "player_hit")
