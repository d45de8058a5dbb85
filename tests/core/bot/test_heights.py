"""The compass and the bot on levels with heights."""

import pytest

from core.base.rng import Rng
from core.bot import Bot
from core.bot.footwork import keep_footing
from core.bot.guide import objective
from core.bot.navigator import Navigator
from core.bot.routes import RouteFinder
from core.bot.skill import SKILLS
from core.simulation import step
from tests.drawn import draw, enemy, hall, only, ramp, run

both_skills = pytest.mark.parametrize("skill", SKILLS)


def play(world, skill, seconds=25):
    """Let the bot play to the exit. Returns the events, and the lowest that it stood."""
    bot = Bot(0, SKILLS[skill])
    events = []
    lowest = world.player.z
    while world.outcome == "playing" and world.tick < seconds * 60:
        events += step(world, bot.command(world))
        lowest = min(lowest, world.player.z)
    assert world.outcome == "exit", world.player.at
    return events, lowest


def area(name, x, **keys):
    return {"name": name, "from": (x, 1), "to": (x, 1), **keys}


def lift(to, *xs, **keys):
    return {"lifts": [{"at": [(x, 1) for x in xs], "to": to, **keys}]}


def key_at(x, y=1.5):
    return {"exit": "blue", "pickups": [{"type": "blue_key", "at": (x, y)}]}


def moving(name, to, **when):
    return {"triggers": [{"when": when, "move": {"area": name, "to": to, "seconds": 2}}]}


CORRIDORS = {
    "stairs and a drop": ("..246..", None, {}),
    "a lift up": ("...cc", None, lift(2.4, 3)),
    "a lift down": ("ccc..", None, lift(0, 3)),
    "a long lift to a door": ("....cc", "@...D.", lift(2.4, 3, 4)),
    "a lift that bars the way": ("..c..", None, lift(0, 3)),
    "two lifts in a row": (
        "...6cc",
        None,
        {"lifts": lift(1.2, 3)["lifts"] + lift(2.4, 4)["lifts"]},
    ),
    "up a shaft for a key, and down again": (
        "cc....",
        "....@.",
        lift(2.4, 3) | key_at(1.5) | {"areas": [area(None, 4, height=1.6)]},
    ),
    "a bridge that has to rise": (
        "666.66",
        "..@...",
        moving("bridge", 1.2, enter="plate") | {"areas": [area("plate", 1), area("bridge", 4)]},
    ),
    "a floor that a switch raises": (
        "....cc",
        "T.@...",
        moving("floor", 2.4, switch=(1, 1)) | {"areas": [area("floor", 2) | {"to": (4, 1)}]},
    ),
    "an exit over a low ledge": ("....3", None, {}),
    "a drop to an exit over a low ledge": ("99..3", None, {}),
    "a key on a low ledge": ("3....", "..@..", key_at(1.8)),
    "a key before a drop": ("6666..", "...@..", key_at(1.5)),
    "a key after a drop": ("66....", None, key_at(4.5)),
}


@both_skills
@pytest.mark.parametrize("name", CORRIDORS)
def test_the_bot_finds_its_way_by(name, skill):
    floors, row, keys = CORRIDORS[name]
    play(ramp(floors, row, **keys), skill)


@both_skills
def test_the_bot_shoots_from_the_edge_and_leaves_the_prize_in_a_dead_end(skill):
    prize = [{"type": "shotgun", "at": (3.5, 1.5)}]
    world = ramp(".....6666", "i......@.", i="imp", exit="clear", pickups=prize, god=True)
    _, lowest = play(world, skill)
    assert lowest == 1.2


@both_skills
def test_the_bot_backs_off_to_shoot_what_is_too_steep_above_it(skill):
    world = ramp("e........", "i..@.....", i=enemy("imp", deaf=True), exit="clear", god=True)
    events, _ = play(world, skill)
    assert only(events, "enemy_hit", by="player")


CAUSEWAY = """
    #########
    #@......#
    #.......#
    #.......#
    #.......X
    #########
"""
CAUSEWAY_FLOORS = """
    .........
    .6666666.
    .......6.
    .......6.
    .......6.
"""


@both_skills
def test_the_bot_neither_cuts_a_corner_nor_dodges_off_a_causeway(skill):
    casters = [enemy("caco", at, "aware", hp=30) for at in ((2.5, 4.5), (4.5, 3.5))]
    world = draw(CAUSEWAY, floors=CAUSEWAY_FLOORS, enemies=casters, god=True)
    _, lowest = play(world, skill, seconds=60)
    assert lowest == 1.2


def test_the_compass_points_along_a_causeway_and_not_across_the_drop():
    found = objective(draw(CAUSEWAY, floors=CAUSEWAY_FLOORS))
    assert (found.text, found.via[1], found.steps) == ("Reach the exit", 1.5, 10)


def test_the_compass_does_not_lead_into_a_dead_end():
    world = ramp("...666", "....@.", **key_at(1.5))
    assert objective(world).at is None


@pytest.mark.parametrize(
    ("floors", "to", "row", "text"),
    [
        ("..c..", 0, "@....", "Reach the exit"),
        ("..c..", 0, ".@...", "Call the lift with use"),
        ("...cc", 2.4, "..@..", "Wait for the lift"),
    ],
)
def test_the_compass_says_what_to_do_about_a_lift(floors, to, row, text):
    world = ramp(floors, row, **lift(to, 3))
    run(world)
    assert objective(world).text == text


def test_a_motion_that_has_eased_almost_to_nothing_still_keeps_off_a_ledge():
    world = ramp("6..")
    world.player.at = (1.99, 1.5)
    walkways = RouteFinder(world).walkways
    least = 5e-324
    assert keep_footing(world, world.player, walkways, (-least, 0.0), None) == (-least, 0.0)
    world.player.at = (2.2, 1.5)
    assert keep_footing(world, world.player, walkways, (least, 0.0), None) == (0.0, 0.0)


def test_the_bot_waits_inside_a_track_that_lies_away_from_where_its_runner_began():
    track = [(8.5, 2.5), (13.5, 2.5), (13.5, 7.5), (8.5, 7.5)]
    world = draw(
        hall(17, 11, start=(4, 4)),
        campaign_weapons=True,
        types={"sleipnir": {"speed": 0, "tasks": {"patrol": 1}}},
        enemies=[enemy("sleipnir", (2.5, 7.5), hp=1000, boss=True, patrol=track)],
    )
    x, y = Navigator(Rng(0)).waypoint(world)
    assert 8.5 < x < 13.5
    assert 2.5 < y < 7.5
