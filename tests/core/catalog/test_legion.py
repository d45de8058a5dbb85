"""Each of the legion asks of the player what its advice says."""

import math

from core.catalog import CATALOG
from core.geometry import bearing, turn_between
from tests.drawn import draw, enemy, facing_one, hall, only, run, run_until, shoot, wait_for

LEGION = [kind for kind in CATALOG.values() if kind.family == "legion"]


def field(*enemies):
    return draw(hall(40, 21, start=(6, 10)), enemies=enemies, god=True)


def test_their_speeds_are_in_cells_a_second_whatever_the_level():
    for kind in LEGION:
        assert facing_one(kind.id, 9, chase=3)[1].speed == kind.speed


def test_a_marksman_hits_from_beyond_every_gun():
    world, marksman = facing_one("marksman", 15, "aware", god=True)
    assert not only(shoot(world, marksman), "enemy_hit")
    assert wait_for(world, "player_hit")["cause"] == "snipe"


def test_a_sentry_minds_only_what_is_ahead_and_then_calls_from_afar():
    world = field(enemy("sentry", (10.5, 10.5), facing=0), enemy("imp", (30.5, 10.5)))
    sentry = world.enemies[0]
    run(world, 120)
    assert not sentry.has_target
    sentry.facing = math.pi
    assert wait_for(world, "shout")["heard"] == [1]


def test_wisps_come_from_several_sides():
    world = field(*(enemy("wisp", (15.5, y), "aware") for y in (9.5, 10.5, 11.5)))
    run_until(world, lambda: all(world.distance_to_player(wisp) < 2.2 for wisp in world.enemies))
    sides = [bearing(world.player.at, wisp.at) for wisp in world.enemies]
    assert max(abs(turn_between(one, other)) for one in sides for other in sides) > math.pi / 2


def test_a_matron_keeps_three_wisps_alive():
    world = field(enemy("matron", (14.5, 10.5), "aware"))
    run(world, 900)
    assert [one.type_id for one in world.enemies if one.alive] == ["matron", "wisp", "wisp", "wisp"]


def test_what_is_killed_in_a_necromancer_s_sight_gets_up():
    world = field(enemy("imp", (12.5, 10.5)), enemy("necromancer", (14.5, 13.5), "aware"))
    shoot(world, world.enemies[0])
    assert not world.enemies[0].alive
    run_until(world, lambda: world.enemies[0].alive)


def test_a_rocketeer_s_missile_follows_a_sidestep():
    world, _ = facing_one("rocketeer", 9, "aware", god=True)
    wait_for(world, "bolt")
    missile = world.bolts[0]
    run(world, 40, strafe=1)
    assert "player_hit" in {e["kind"] for e in run_until(world, lambda: missile not in world.bolts)}


def test_the_overmind_adds_wisps_and_then_a_beam_as_it_weakens():
    used = []
    for hp in (60, 30, 10):
        world, boss = facing_one("overmind", 13, "aware", god=True)
        boss.hp, tasks = hp, set()
        for _ in range(600):
            run(world)
            tasks.add(boss.task)
        used.append(tasks & {"summon", "snipe"})
    assert used == [set(), {"summon"}, {"summon", "snipe"}]
