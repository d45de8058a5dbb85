import pytest

from core.ai.why import explain
from tests.drawn import draw, enemy, hall, only, run


@pytest.mark.parametrize(
    ("when", "reason"),
    [
        ({"hp_below": 0.5}, "hp_below 0.5: it has exactly 0.5"),
        ({"hp_below": 0.6}, None),
        ({"hp_above": 0.5}, "hp_above 0.5: it has exactly 0.5"),
        ({"hp_above": 0.4}, None),
        ({"closer_than": 5}, "closer_than 5: it is exactly 5 off"),
        ({"closer_than": 6}, None),
        ({"farther_than": 6}, "farther_than 6: it is 5.0 off"),
        ({"farther_than": 4}, None),
        ({"sees": False}, "sees false: it does"),
        ({"sees": True}, None),
        ({"allies_below": 1}, "allies_below 1: it has 1"),
        ({"allies_below": 2}, None),
        ({"allies_above": 1}, "allies_above 1: it has 1"),
        ({"allies_above": 0}, None),
        ({"sees": True, "hp_below": 0.6, "closer_than": 2}, "closer_than 2: it is 5.0 off"),
    ],
)
def test_a_task_runs_only_while_all_of_its_conditions_hold(when, reason):
    cast = [enemy("baron", (6.5, 4.5)), enemy("imp", (9.5, 2.5)), enemy("imp", (30.5, 4.5))]
    world = draw(hall(40), enemies=cast, chase=0, types={"baron": {"when": {"attack": when}}})
    baron = world.enemies[0]
    baron.hp = 2
    run(world, 2)
    attack = explain(world, baron)[0]
    assert (attack.status, attack.reason) == (
        ("blocked", reason) if reason else ("running", "windup")
    )


def test_a_boss_changes_phase_with_its_hp():
    tasks = {"snipe": 30, "attack": 20, "demon_chase": 10}
    types = {"baron": {"tasks": tasks, "when": {"snipe": {"hp_below": 0.5}}}}
    world = draw(hall(), enemies=[enemy("baron", (6.5, 4.5))], chase=0, god=True, types=types)
    whole = run(world, 200)
    world.enemies[0].hp = 1
    hurt = run(world, 200)
    assert only(whole, "bolt") and not only(whole, "snipe")
    assert only(hurt, "snipe") and not only(hurt, "bolt")
