"""What the bot does on a level that has heights or changes its weapons."""

from collections import Counter
from dataclasses import replace

import pytest

from core.bot import Bot
from core.bot.guide import objective
from core.catalog.arsenal import WeaponChanges
from core.enemy import SHIELDED
from core.player import Ammo
from core.simulation import new_world, starting_kit, step
from tests.drawn import draw, drawn_level, enemy, facing_one, hall, only, ramp, run

FIGURES = {
    "pistol": WeaponChanges(cooldown=0.3),
    "shotgun": WeaponChanges(damage=1, pellets=9, spread=10, cooldown=0.7),
    "chaingun": WeaponChanges(cooldown=0.1),
    "bfg": WeaponChanges(damage=30, splash_damage=15, splash_radius=6, reserve_cap=2),
    "rocket": WeaponChanges(damage=12, splash_damage=6, splash_radius=2.5, hurts_user=True),
}


def armed(picture, *weapons, **keys):
    """A world with these figures, in which the player has a full reserve for just these weapons."""
    level = replace(drawn_level(picture, chase=0, missiles=True, **keys), weapon_changes=FIGURES)
    kit = starting_kit(level, armory=True)
    kit.weapons = {name: kit.weapons[name] for name in ("pistol", *weapons)}
    return new_world(level, kit=kit, god=True)


def watch(world, seconds):
    bot = Bot()
    events = []
    while world.outcome == "playing" and world.tick < seconds * 60:
        events += step(world, bot.command(world))
    return events


def shots(events):
    return Counter(event["weapon"] for event in only(events, "shot"))


def pack(size, distance, hp):
    spots = [(1.5 + distance + n // 3, 4.5 + (0, -1, 1)[n % 3]) for n in range(size)]
    return [enemy("demon", at, "aware", hp=hp) for at in spots]


@pytest.mark.parametrize(
    ("size", "distance", "hp", "weapon"),
    [
        (1, 5, 1, "pistol"),
        (1, 2, 9, "shotgun"),
        (1, 8.5, 6, "chaingun"),
        (4, 6, 4, "rocket"),
        (12, 6, 8, "bfg"),
    ],
)
def test_it_opens_with_the_weapon_that_suits_the_fight(size, distance, hp, weapon):
    world = armed(hall(), "shotgun", "chaingun", "bfg", "rocket", enemies=pack(size, distance, hp))
    assert next(iter(shots(watch(world, 0.5)))) == weapon


def test_with_only_rockets_it_backs_out_of_the_blast_before_it_fires():
    world = armed(hall(start=(8, 4)), "rocket", enemies=[enemy("demon", (10.5, 4.5), hp=9)])
    world.player.kit.weapons["pistol"] = Ammo(0, 0)
    events = watch(world, 3)
    assert not world.enemies[0].alive
    assert not only(events, "player_hit")


def test_it_throws_no_pellets_past_a_keg_that_is_near():
    keg = {"type": "keg", "at": (3.5, 5.05)}
    world = armed(hall(), "shotgun", enemies=pack(1, 4, 6), props=[keg])
    assert set(shots(watch(world, 0.5))) == {"pistol"}


def test_it_fetches_the_ammunition_of_a_weapon_that_it_has_and_no_other():
    boxes = [
        {"type": "rocket_ammo", "at": (3.5, 2.5)},
        {"type": "shotgun_ammo", "at": (4.5, 6.5)},
    ]
    world = armed(hall(), "shotgun", pickups=boxes)
    world.player.kit.weapons["shotgun"] = Ammo(0, 0)
    assert [event["type"] for event in only(watch(world, 2.5), "pickup")] == ["shotgun_ammo"]


CAGES = """
    ##########
    #a.a#a.a##
    #===#%%%##
    #........#
    #@.......X
    ##########
"""


def test_it_walks_past_what_cannot_get_at_it():
    world = armed(CAGES, a=enemy("demon", state="aware", hp=30))
    assert not shots(watch(world, 5))
    assert world.outcome == "exit"


def test_it_shoots_into_a_cage_when_that_opens_the_way():
    trigger = {"when": {"dead": "caged"}, "open": [(8, 3)]}
    gated = CAGES.replace("#........#\n    #@.......X", "#.......#X\n    #@......##")
    world = armed(gated, a=enemy("imp", tag="caged"), triggers=[trigger])
    watch(world, 15)
    assert world.outcome == "exit"


def test_it_answers_a_far_shooter_on_a_ledge():
    world = ramp("...........8", "@..........m", m=enemy("marksman", state="aware"), god=True)
    assert only(watch(world, 0.3), "enemy_hit")


def test_it_leans_up_to_a_window_to_shoot_what_is_far_below():
    picture = "############\n#@....#....#\n#.....%..a.#\n#X##########"
    world = draw(picture, floors=".\n.aaaaaa\n.aaaaaa", a="imp", exit="clear", chase=0)
    watch(world, 10)
    assert world.outcome == "exit"


def test_it_leaves_a_small_prize_that_has_only_a_long_way_back():
    length = 20
    picture = f"##{'#' * length}\nX@{'.' * length}\n#.{'#' * (length - 1)}.\n#.{'.' * length}"
    floors = f".\n.6{'6' * length}\n..{'.' * (length - 1)}4\n..{'.' * (length - 1)}2"
    world = draw(picture, floors=floors, pickups=[{"type": "shard", "at": (1.5, 3.5)}])
    assert not only(watch(world, 5), "pickup")
    assert world.outcome == "exit"


@pytest.mark.parametrize("kind", ["soldier", "stoker", "leaper"])
def test_it_steps_out_of_the_way_of_an_attack_that_is_shown(kind):
    def hits(act):
        types = {kind: {"resists": ["ballistic"]}}
        world, _ = facing_one(kind, 4.5, "aware", god=True, types=types)
        return len(only(act(world), "player_hit"))

    assert hits(lambda world: watch(world, 6)) == 0 < hits(lambda world: run(world, 360))


def test_it_shoots_the_shielder_and_not_the_nearer_one_that_is_shielded():
    pair = [enemy("demon", (5.5, 2.5), "aware", hp=30), enemy("warden", (10.5, 6.5), "aware")]
    world = draw(hall(), enemies=pair, chase=0, god=True)
    run(world, 90)
    assert SHIELDED in world.enemies[0].timers
    assert only(watch(world, 3), "enemy_hit")[0]["enemy"] == 1


def test_the_way_to_a_shielded_boss_leads_to_its_shielder():
    pair = [enemy("demon", (5.5, 2.5), "aware", boss=True), enemy("warden", (10.5, 6.5), "aware")]
    picture = hall().replace(".#\n", ".X\n", 1)
    world = draw(picture, enemies=pair, chase=0, god=True, exit="boss")
    boss, warden = world.enemies
    assert objective(world).at == boss.at
    run(world, 90)
    assert objective(world).at == warden.at


def test_it_turns_aside_to_break_a_stone_that_it_has_glimpsed():
    picture = """
        ############
        #@.........X
        ###.########
        ###.########
        ###.########
        ###.########
        ###.########
        ###.########
        ###s########
        ############
    """
    trigger = {"when": {"dead": "stone"}, "rest": True}
    stone = enemy("soul_stone", tag="stone", hp=25)
    world = draw(picture, s=stone, respawn=True, triggers=[trigger])
    watch(world, 15)
    assert world.outcome == "exit"
    assert not world.enemies[0].alive
