"""Each of the early four gives fair warning, and is answered as its advice says."""

import pytest

from core.ai.words.sentence import says
from core.enemy import SHIELDED
from core.render.scene.threads import threads_of
from tests.drawn import draw, enemy, facing_one, hall, only, run, run_until, shoot, wait_for

SLOW_REACTION = 30  # A newcomer takes this many ticks to press a key.


@pytest.mark.parametrize("kind", ["soldier", "stoker", "leaper"])
@pytest.mark.parametrize("steps_aside", [False, True])
def test_standing_still_is_hit_and_a_late_sidestep_is_not(kind, steps_aside):
    world, foe = facing_one(kind, 4, "aware")
    run_until(world, lambda: world.bolts if kind == "stoker" else foe.warning)
    events = run(world, SLOW_REACTION)
    events += run(world, 30, strafe=int(steps_aside))
    events += run(world, 90)
    assert len(only(events, "player_hit")) == (0 if steps_aside else 1)


def test_one_bullet_spoils_a_soldier_s_aim():
    world, soldier = facing_one("soldier", 6, "aware")
    wait_for(world, "aim")
    assert not only(shoot(world, soldier) + run(world, 70), "snipe")


def ledge(leaper_at):
    floors = "\n".join(["." * 12 + "a" * 8] * 9)
    return draw(hall(), floors=floors, enemies=[enemy("leaper", leaper_at, "aware")])


def test_a_leaper_waits_on_its_ledge_and_drops_on_whoever_comes_near():
    world = ledge((12.5, 4.5))
    leaper = world.enemies[0]
    run(world, 60)
    assert (leaper.at, leaper.z) == ((12.5, 4.5), 2.0)
    assert says(world, leaper) == "Waiting on its ledge to have you within 5 cells."
    run_until(world, lambda: leaper.warning, forward=1)
    assert wait_for(world, "player_hit")["enemy"] == 0
    assert (leaper.z, leaper.phase) == (0.0, "winded")


def test_a_leaper_that_is_shot_on_its_ledge_comes_down():
    world = ledge((12.5, 4.5))
    leaper = world.enemies[0]
    leaper.hp -= 1
    run_until(world, lambda: leaper.z == 0)


def warded(*others):
    guards = [enemy("warden", (8.5, 2.5), "aware"), enemy("imp", (8.5, 6.5)), *others]
    world = draw(hall(), enemies=guards, god=True)
    run_until(world, lambda: SHIELDED in world.enemies[1].timers)
    return world, *world.enemies[:2]


def test_nothing_hurts_a_warden_s_ally_until_the_warden_is_hit():
    world, warden, imp = warded()
    assert len(threads_of(world)) == 1
    assert says(world, warden).startswith("Shielding imp #1")
    assert only(shoot(world, imp), "enemy_hit", resisted=True)
    run(world, 20)
    shoot(world, warden)
    run(world, 20)
    assert warden.alive and not threads_of(world)
    shoot(world, imp)
    assert not imp.alive


def test_a_shield_drops_when_its_warden_cannot_see_you():
    world, _, imp = warded()
    world.player.start("cloak", 5)
    run(world, 3)
    assert SHIELDED not in imp.timers


def test_a_warden_shields_neither_another_nor_a_stone():
    guards = [enemy("warden", (8.5, y), "aware") for y in (2.5, 6.5)]
    world = draw(hall(), enemies=[*guards, enemy("soul_stone", (10.5, 4.5))], god=True)
    assert not only(run(world, 90), "shield")
