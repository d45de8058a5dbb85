"""Each curse changes what a monster does, and the AI panel says so when it does."""

from dataclasses import replace

import pytest

from app.model.descent.outfit import with_curse
from core.ai.words.curses import curse_at_work
from core.ai.words.sentence import says
from core.base.codec import encode
from core.catalog.descent.course import Course, Step, Way
from core.catalog.descent.curses import CURSES
from core.history.snapshot import unpack_level
from core.simulation import new_world
from tests.drawn import drawn_level, enemy, hall, only, run, run_until
from widgets.ai.pages import tasks_page

ROOMS = """
    ##############
    #@...a.......#
    #............#
    ###########..#
    #.b..........#
    ##############
"""
PILLAR = """
    ############
    #..........#
    #@......a..#
    #......#...#
    #......#...#
    ############
"""


def cursed(name, picture, **keys):
    course = Course(0, steps=(Step("arc", Way(name, "plates")),))
    level = replace(drawn_level(picture, **keys), course=course)
    return new_world(with_curse(level, CURSES[name]), god=True)


def wait_for_the_curse(world, **command):
    """Return the first enemy in which the curse shows."""

    def showing():
        return [foe for foe in world.enemies if curse_at_work(world, foe)]

    run_until(world, showing, 600, **command)
    foe = showing()[0]
    assert says(world, foe).endswith(f"(the curse {world.level.course.curse.name}).")
    return foe


@pytest.mark.parametrize(
    ("name", "kinds", "task"),
    [
        ("pack_hunters", "imp imp", "flank"),
        ("skirmishers", "caco", "strafe"),
        ("criers", "imp", "alert"),
        ("hawk_eyes", "caco", "attack"),
        ("frenzy", "caco", "attack"),
        ("guardians", "caco imp", "shield"),
        ("spite", "caco", "attack"),
    ],
)
def test_a_curse_shows_at_work(name, kinds, task):
    foes = [enemy(kind, (10.5 + n, 4.5), "aware") for n, kind in enumerate(kinds.split())]
    world = cursed(name, hall(), enemies=foes)
    foe = wait_for_the_curse(world)
    assert foe.task == task
    assert tasks_page(world, foe, 60)[0][0][0].text == f"{CURSES[name].name}: "


def test_skulkers_hide():
    assert wait_for_the_curse(cursed("skulkers", PILLAR, a="caco")).task == "take_cover"


def test_gravecallers_raise():
    world = cursed("gravecallers", hall(), enemies=[enemy("imp", (9, 4.5)), enemy("caco", (11, 6))])
    assert wait_for_the_curse(world, fire=True).task == "raise"


def test_keen_ears_hear_what_others_would_not():
    picture = "#######\n#@....#\n####..#\n#..a..#\n#######"
    assert wait_for_the_curse(cursed("keen_ears", picture, a="imp"), fire=True).state == "hunting"
    plain = new_world(drawn_level(picture, a="imp"))
    run(plain, 5, fire=True)
    assert plain.enemies[0].state == "dormant"


def test_a_messenger_fetches_help_once_and_comes_back_with_it():
    types = {"imp": {"speed": 4}}
    world = cursed("messengers", ROOMS, a=enemy("imp", hp=9), b="imp", types=types)
    messenger, friend = world.enemies
    run(world, 2)
    assert messenger.task == "demon_chase"
    run(world, fire=True)
    assert wait_for_the_curse(world) is messenger
    assert says(world, messenger).startswith("Running to fetch imp #1")
    assert only(run_until(world, lambda: friend.state == "hunting"), "shout", heard=[1])
    run_until(world, lambda: friend.sees and messenger.sees)
    assert messenger.task != "fetch_help"


def test_a_boss_and_a_type_of_the_wrong_kind_are_spared():
    foes = [enemy("baron", (9, 2), boss=True), enemy("imp", (9, 4)), enemy("caco", (9, 6))]
    world = cursed("skirmishers", hall(), enemies=foes)
    assert ["strafe" in foe.type.tasks for foe in world.enemies] == [False, False, True]


@pytest.mark.parametrize("name", CURSES)
def test_every_cursed_type_of_the_catalog_can_be_stored(name):
    level = cursed(name, hall()).level
    assert level.cursed and unpack_level(encode(level)).cursed == level.cursed
