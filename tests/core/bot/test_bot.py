import copy
from dataclasses import replace

import pytest

from core.base.clock import ticks
from core.bot import HUMAN, PERFECT, Bot
from core.simulation import new_world, step
from core.world import Bolt
from levels.campaign import campaign_level
from tests.drawn import draw, enemy, facing_one, hall, only, run


def watch(world, seconds, skill=PERFECT, seed=0):
    """The bot's commands, and the events that they led to."""
    bot, commands, events = Bot(seed, skill), [], []
    while world.outcome == "playing" and len(commands) < ticks(seconds):
        commands.append(bot.command(world))
        events += step(world, commands[-1])
    return commands, events


@pytest.mark.parametrize("skill", [PERFECT, HUMAN])
def test_it_keeps_within_a_keyboard_and_its_commands_alone_replay_the_run(skill):
    played, replayed = (new_world(campaign_level(3), seed=4) for _ in range(2))
    commands, _ = watch(played, 10, skill)
    for command in commands:
        assert max(map(abs, (command.forward, command.strafe, command.turn, command.look))) <= 1
        assert not command.stage
        step(replayed, command)
    assert played.tally.kills and replayed == played


def test_asking_for_a_command_changes_nothing():
    world, _ = facing_one("caco", 5)
    before = copy.deepcopy(world)
    Bot(0, HUMAN).command(world)
    assert world == before


def test_its_seed_alone_decides_how_it_plays():
    def commands(seed):
        return watch(facing_one("baron", 7)[0], 3, HUMAN, seed)[0]

    assert commands(1) == commands(1) != commands(2)


def test_it_works_through_a_switch_a_key_a_lock_and_a_secret():
    world = draw(
        """
        ####T######
        #.#...D.###
        #.#.@.#.###
        #.#...#B###
        #######.S.X
        ###########
        """,
        switches=[{"at": (4, 0), "toggles": [(2, 3)]}],
        pickups=[{"type": "blue_key", "at": (1.5, 1.5)}],
    )
    _, events = watch(world, 30)
    done = [e["kind"] for e in events if e["kind"] in ("switch", "pickup", "secret", "exit")]
    assert done == ["switch", "pickup", "secret", "exit"]


@pytest.mark.parametrize(("hp", "taken"), [(4, True), (10, False)])
def test_it_goes_out_of_its_way_for_a_heart_only_when_hurt(hp, taken):
    world = draw("#########\n#...@...X\n#########", pickups=[{"type": "heart", "at": (1.5, 1.5)}])
    world.player.kit.hp = hp
    _, events = watch(world, 10)
    assert world.outcome == "exit" and bool(only(events, "pickup")) == taken


def test_it_puts_fire_away_for_an_enemy_that_resists_it():
    world, caco = facing_one("caco", 3, weapons=["incinerator"])
    _, events = watch(world, 3)
    assert not caco.alive and not only(events, "enemy_hit", resisted=True)


def test_it_saves_the_bfg_for_something_bigger_than_an_imp():
    def first_shot(kind):
        world, _ = facing_one(kind, 6, weapons=["bfg"])
        return only(watch(world, 1)[1], "shot")[0]["weapon"]

    assert (first_shot("imp"), first_shot("medusa")) == ("pistol", "bfg")


def test_it_sidesteps_a_bolt_that_a_careless_bot_takes():
    def damage(skill):
        world, _ = facing_one("caco", 4.5, hp=500)
        world.bolts.append(Bolt((11.5, 8.5), 3.14159, 3.0, 2, 0, 240))
        watch(world, 1.5, skill)
        return world.tally.damage_taken

    assert damage(PERFECT) == 0 < damage(replace(PERFECT, footwork=0.0, wariness=0.0))


def test_it_leaves_the_ring_before_the_snake_comes_up():
    world = draw(hall(15, 15, (7, 7)), enemies=[enemy("snake", (3.5, 3.5), None, hp=500)])
    _, events = watch(world, 15)
    assert len(only(events, "emerge")) >= 2 and not only(events, "player_hit")


def test_the_human_skill_holds_fire_for_its_reaction_time():
    def first_shot(skill):
        commands, _ = watch(facing_one("imp", 2)[0], 1, skill)
        return [command.fire for command in commands].index(True)

    assert first_shot(PERFECT) == 0
    assert first_shot(HUMAN) >= ticks(0.2) == ticks(HUMAN.reaction)


def test_the_human_skill_misses_more():
    def accuracy(skill):
        world, _ = facing_one("giant", 8, hp=500, weapons=["chaingun"])
        watch(world, 8, skill)
        return world.tally.hits / world.tally.shots

    assert accuracy(HUMAN) < 0.9 < accuracy(PERFECT)


def test_it_brings_a_raised_crosshair_back_down():
    world, imp = facing_one("imp", 7)
    world.player.pitch = 0.35
    watch(world, 2)
    assert not imp.alive


def test_it_strolls_round_an_empty_sandbox():
    world = draw(hall())
    watch(world, 10)
    assert world.player.walked > 10


def test_it_stands_quietly_in_a_single_cell():
    commands, _ = watch(draw("###\n#@#\n###"), 2)
    assert not any(command.forward or command.strafe or command.fire for command in commands)


@pytest.mark.parametrize(
    "keys",
    [
        {"tasks": {"snipe": 20, "demon_chase": 10}, "windup": 0.8},
        {"volley": 3, "spread": 25},
        {"bolt_homing": 30},
        {"bolt_blast": 1.2},
    ],
    ids=["beam", "fan", "homing", "blast"],
)
def test_it_avoids_most_of_what_would_hit_one_who_stood_still(keys):
    def hits(act):
        types = {"caco": {"range": 12, "cooldown": 1.5, **keys}}
        world, _ = facing_one("caco", 7, hp=999, chase=0, god=True, types=types)
        return len(only(act(world), "player_hit"))

    assert 3 * hits(lambda world: watch(world, 15)[1]) < hits(lambda world: run(world, 900))
