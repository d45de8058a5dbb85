"""An enemy that foresees hits whoever stops, goes on or turns back, and misses whoever turns."""

import pytest

from core.ai.signs import threats_of
from core.ai.words.sentence import says
from core.bot import Bot
from core.history.snapshot import copy_of
from core.player import MAX_HP
from core.simulation import step
from tests.drawn import draw, enemy, only, run, run_until


def facing_a_seer(**tasks):
    seer = {
        "base": "overmind",
        "speed": 0,
        "damage": 1,
        "volley": 1,
        "when": {},
        "tasks": {"foresee": 30, "demon_chase": 10, **tasks},
    }
    rows = ["#" * 19, *["#" + "." * 17 + "#"] * 15, "#" * 19]
    rows[8] = "#....@............#"
    enemies = [enemy("seer", (14.5, 8.5), "aware")]
    world = draw("\n".join(rows), enemies=enemies, types={"seer": seer})
    return world, world.enemies[0]


@pytest.mark.parametrize(
    ("keys", "damage"),
    [({}, 2), ({"strafe": 1}, 2), ({"strafe": -1}, 2), ({"forward": 1}, 0), ({"forward": -1}, 0)],
)
def test_only_leaving_the_line_escapes_after_a_slow_reaction(keys, damage):
    world, seer = facing_a_seer()
    run_until(world, lambda: threats_of(world, seer), strafe=1)
    assert len(threats_of(world, seer)) == 5
    assert says(world, seer).startswith("Marking rings")
    run(world, 20, strafe=1)
    run_until(world, lambda: not threats_of(world, seer), **keys)
    assert MAX_HP - world.player.kit.hp == damage


def test_the_rings_follow_a_curve():
    world, seer = facing_a_seer()
    run_until(world, lambda: threats_of(world, seer), forward=1, turn=0.6)
    run_until(world, lambda: not threats_of(world, seer), forward=1, turn=0.6)
    assert world.player.kit.hp == MAX_HP - 2


def test_a_wall_is_no_shelter_once_it_has_seen_its_foe():
    world, seer = facing_a_seer()
    run_until(world, lambda: world.player.kit.hp < MAX_HP)
    world.grid.set_tile((6, 8), "#")
    world.grid.rebuild()
    run(world, 300)
    assert not seer.sees
    assert world.player.kit.hp == MAX_HP - 4


def test_a_foe_that_stands_still_gets_one_ring():
    world, seer = facing_a_seer()
    run_until(world, lambda: threats_of(world, seer))
    assert [ring.at for ring in threats_of(world, seer)] == [world.player.at]


def test_no_ring_lies_in_a_wall_or_off_the_map():
    world, seer = facing_a_seer()
    run_until(world, lambda: threats_of(world, seer), forward=-1, sprint=True)
    assert all(ring.at[0] > 1 for ring in threats_of(world, seer))


def test_it_takes_turns_with_another_attack_and_cuts_none_short():
    world, _ = facing_a_seer(attack=20)
    world.god = True
    events = run(world, 900)
    attacks = [event["kind"] for event in events if event["kind"] in ("quake", "bolt")]
    assert attacks[:4] == ["quake", "bolt", "quake", "bolt"]
    assert not only(events, "state", cause="attack called off")


def test_a_saved_game_keeps_the_rings():
    world, seer = facing_a_seer()
    run_until(world, lambda: threats_of(world, seer), strafe=1)
    copy = copy_of(world)
    assert threats_of(copy, copy.enemies[0]) == threats_of(world, seer)


def test_the_bot_leaves_the_rings():
    world, seer = facing_a_seer()
    run_until(world, lambda: threats_of(world, seer), strafe=1)
    bot = Bot()
    while threats_of(world, seer):
        step(world, bot.command(world))
    assert world.player.kit.hp == MAX_HP
