import pytest

from core.ai.built_in import BUILT_IN
from core.catalog import CATALOG
from core.level import Area
from levels.editing import clipboard
from levels.editing.draft import Draft, EditError
from levels.reader import parse_level

AMBUSH = '''
map = """
####T####
#@......#
#....#..#
#.......X
#########
"""
areas = [{ name = "Hall", from = [3, 1], to = [5, 3] }, { from = [1, 1], to = [7, 3], light = 0.5 }]
enemies = [
  { type = "imp", at = [3.5, 1.5], patrol = [[3.5, 1.5], [3.5, 3.5]], tag = "watch" },
  { type = "imp", in = "hall", tag = "guard", waiting = true },
  { type = "imp", at = [7.5, 1.5], tag = "far" },
]
pickups = [{ type = "heart", at = [[4.5, 3.5], [1.5, 3.5]] }]
switches = [{ at = [4, 0], toggles = [[5, 2], [7, 2]] }]
triggers = [
  { when = { enter = "hall" }, spawn = "guard", wake = "far", teleport = [4.5, 1.5] },
  { when = { dead = "guard" }, open = [[5, 2]], close = [[1, 2]] },
  { when = { dead = "far" }, wake = "watch" },
]
'''
BOX = Area((3, 0), (6, 4))


@pytest.fixture
def draft():
    return Draft(AMBUSH, "a.toml", BUILT_IN, CATALOG)


def pasted(draft, corner=(10, 1), box=BOX):
    clipboard.paste(draft, clipboard.copy(draft, box), corner)
    return parse_level(draft.text)


def test_a_patrol_goes_with_its_enemy(draft):
    assert pasted(draft).enemies[3].patrol == ((10.5, 2.5), (10.5, 4.5))


def test_a_switch_is_wired_to_the_copies_of_its_walls(draft):
    old, new = pasted(draft).switches
    assert (old.toggles, new.at, new.toggles) == (((5, 2), (7, 2)), (11, 1), ((12, 3),))


def test_only_what_lies_within_the_box_is_copied(draft):
    level = pasted(draft)
    assert level.areas[2:] == (Area((10, 2), (12, 4), "hall_2"),)
    assert [pickup.at for pickup in level.pickups[2:]] == [(11.5, 4.5)]


def test_a_copied_ambush_uses_its_own_area_and_enemies(draft):
    level = pasted(draft)
    assert [(group.area, group.tag) for group in level.enemies[3:]] == [
        (None, "watch"),
        ("hall_2", "guard_2"),
    ]
    entering, winning = level.triggers[3:]
    assert (entering.when.enter, entering.spawn) == ("hall_2", "guard_2")
    assert entering.teleport == (11.5, 2.5)
    assert (winning.when.dead, winning.open) == ("guard_2", ((12, 3),))


def test_links_that_lead_outside_are_left_out_and_counted(draft):
    assert clipboard.copy(draft, BOX).cut_links == 3
    entering, winning = pasted(draft).triggers[3:]
    assert (entering.wake, winning.close) == (None, ())


def test_each_paste_of_one_copy_gets_new_names(draft):
    clip = clipboard.copy(draft, BOX)
    clipboard.paste(draft, clip, (10, 0))
    clipboard.paste(draft, clip, (20, 0))
    assert [area.name for area in draft.level.areas] == ["hall", None, "hall_2", "hall_3"]


def test_a_paste_that_would_be_cut_off_is_refused(draft):
    with pytest.raises(EditError, match="256"):
        pasted(draft, (254, 0))
    assert draft.text == AMBUSH
