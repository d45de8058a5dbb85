"""An enemy's foe may be another enemy, and every attack works on one."""

import pytest

from core.ai.foes import provoke
from core.catalog import CATALOG
from tests.drawn import draw, enemy, hall, only, run, run_until


def feud(kind, victim, gap=2.5, **keys):
    """The player is out of sight. The victim is asleep until it is hurt."""
    room = hall(40, 17).replace("#@.", "#@#").replace("#..", "###")
    enemies = [enemy(kind, (20.5, 8.5), None), enemy(victim, (20.5 + gap, 8.5), hp=99)]
    world = draw(room, enemies=enemies, **keys)
    provoke(world, *world.enemies)
    return world, *world.enemies


HARMLESS = ("matron", "soul_stone")  # They only bring others.


@pytest.mark.parametrize("victim", ["imp", "giant"])
@pytest.mark.parametrize("kind", [kind for kind in CATALOG if kind not in HARMLESS])
def test_every_type_can_hurt_another_which_turns_on_it(kind, victim):
    world, attacker, other = feud(kind, victim, 3.5 if kind == "sleipnir" else 2.5)
    attacker.hp = attacker.max_hp = 99
    events = run_until(world, lambda: other.hp < 99)
    assert not only(events, "player_hit")
    assert other.foe == (attacker.id if attacker.alive else None)


def test_the_winner_minds_the_player_again():
    world, baron, imp = feud("baron", "imp", 5)
    imp.hp = 1
    run_until(world, lambda: not imp.alive)
    run(world)
    assert (baron.foe, baron.has_target, baron.log[-1].cause) == (None, False, "#1 died")


def test_touch_between_enemies_hurts_once_a_second():
    world, _, other = feud("giant", "imp", 1.1, chase=0, types={"imp": {"tasks": {"wander": 1}}})
    other.boss = True  # so that it is not knocked away
    hits = only(run(world, 200), "enemy_hit", enemy=1)
    assert [hit["tick"] for hit in hits] == [1, 61, 121, 181]


def line_of_fire(shield, **keys):
    cast = [enemy("baron", (8.5, 4.5)), enemy(shield, (5.5, 4.5), hp=9)]
    world = draw(hall(), enemies=cast, chase=0, god=True, **keys)
    return world, run(world, 220)


def test_a_baron_s_bolt_starts_a_fight_with_a_cyberdemon():
    world, events = line_of_fire("cyber", infighting=True)
    assert only(events, "enemy_hit", enemy=1, by=0) and not only(events, "player_hit")
    assert (world.enemies[1].foe, world.enemies[1].has_target) == (0, True)


@pytest.mark.parametrize(("shield", "infighting"), [("cyber", False), ("baron", True)])
def test_bolts_pass_their_own_type_and_all_types_without_infighting(shield, infighting):
    _, events = line_of_fire(shield, infighting=infighting)
    assert only(events, "player_hit", enemy=0) and not only(events, "enemy_hit")


def test_sides_fight_on_sight_and_allies_do_not():
    picture = """
        ############
        #a.a....b..#
        ############
        #@.........#
        ############
    """
    world = draw(picture, a=enemy("demon", side="red"), b=enemy("imp"), chase=2)
    run(world, 2)
    assert [foe.foe for foe in world.enemies] == [2, 2, 1]
    run(world, 600)
    assert [foe.alive for foe in world.enemies] == [True, True, False]
