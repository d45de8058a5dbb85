import random

import pytest

from core.level import Area
from levels.editing import clipboard, heights, shapes
from levels.editing.draft import NEW_LEVEL, EditError
from levels.reader import parse_level
from tests.levels.editing.test_draft import draft_of

TERRACE = '''map = """
##########
#@.......#
#........X
#........#
##########
"""
floors = """
..........
......666
......666
"""  # the terrace
zones = """
.
......aa
......a
"""
areas = [{ name = "top", zone = "a", ground = "sand" }]
lifts = [{ at = [[5, 1]], to = 1.2 }]
triggers = [{ when = { enter = "top" }, move = { area = "top", to = 0.4 } }]
'''
OVER_WALLS = TERRACE.replace("..........\n......666\n", "##########\n#.....666#\n")
TEXTS = {
    "plain": TERRACE,
    "windows": "\ufeff" + TERRACE.replace("\n", "\r\n"),
    "indented": "".join(f"\t{line}\n" for line in TERRACE.splitlines()),
    "over walls": OVER_WALLS,
    "blank row": TERRACE.replace("......aa\n", "\n......aa\n"),
    "lists": 'Floors = ["..", "..2"]\nmap = ["######", "#@...X", "######"]\nzones = ".b"\n',
    "after quotes": 'map = """#####\n  #@..X\n  #####"""\nfloors = """..\n  ..2"""',
    "flat": NEW_LEVEL,
}


def row_of(draft, y):
    return draft.level.floors[y].rstrip(".")


@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
def test_any_edits_of_the_layers_do_what_was_asked_and_read_back_the_same(text):
    dice = random.Random(2)
    draft = draft_of(text)

    def painted():
        return {
            (name, x, y): one
            for name in ("floors", "zones")
            for y, row in enumerate(getattr(draft.level, name))
            for x, one in enumerate(row)
            if one != "."
        }

    for _ in range(30):
        wanted = painted()
        x, y = dice.randrange(11), dice.randrange(6)
        name = dice.choice(("floors", "zones", "floors", "zones", "map", "resize"))
        if name == "map":
            draft.paint([((x, y), dice.choice(".#D"))])
        elif name == "resize":
            shapes.resize(draft, 1, 1, 0, 0)
            wanted = {(layer, x + 1, y + 1): one for (layer, x, y), one in wanted.items()}
        elif draft.level.is_on_map((x, y)):
            wanted[name, x, y] = dice.choice("..ab")
            draft.paint_layer(name, [((x, y), wanted[name, x, y])])
        assert painted() == {key: one for key, one in wanted.items() if one != "."}
        fresh = draft_of(draft.text)
        assert (draft.level, draft.data) == (fresh.level, fresh.data)
        assert ("\r" in text) == (draft.text.count("\r\n") == draft.text.count("\n"))
    while draft.undo():
        pass
    assert (draft.text, draft.level) == (text, draft_of(text).level)


@pytest.mark.parametrize("text", list(TEXTS.values())[:4], ids=list(TEXTS)[:4])
def test_painting_a_layer_changes_only_its_cell_and_reads_no_thing_again(text):
    draft = draft_of(text)
    spots = draft.spots
    draft.paint_layer("floors", [((5, 2), "4")])
    draft.paint_layer("zones", [((8, 1), "a")])
    draft.paint([((2, 2), "~")])
    wanted = text.replace(".aa", ".aaa").replace("#........X", "#.~......X")
    assert draft.text == "4666".join(wanted.rsplit(".666", 1))
    assert draft.level.areas[0].last == (8, 2)
    assert draft.undo() and draft.undo() and draft.undo() and draft.spots is spots


def test_a_new_layer_is_written_like_the_map_and_goes_when_it_is_rubbed_out():
    text = '  map = """\r\n    ####\r\n    #@.X\r\n    ####\r\n  """\r\n'
    draft = draft_of(text)
    draft.paint_layer("floors", [((2, 1), ".")])
    assert draft.text == text
    draft.paint_layer("floors", [((2, 1), "2")])
    assert draft.text == text + '  floors = """\r\n    ....\r\n    ..2.\r\n    ....\r\n  """\r\n'
    draft.paint_layer("floors", [((2, 1), ".")])
    assert draft.text == text


def test_a_window_cut_from_a_raised_room_takes_its_height_and_leaves_no_stray_character():
    draft = draft_of(OVER_WALLS)
    shapes.draw(draft, [(9, 1)], "%")
    shapes.draw(draft, [(2, 0)], ".")
    assert parse_level(draft.text).floors[:2] == ("..........", "......6666")


def test_a_fill_of_floors_stops_at_other_heights_and_at_doors():
    draft = draft_of(TERRACE)
    draft.paint([((3, 1), "#"), ((3, 2), "D"), ((3, 3), "%")])
    shapes.fill_layer(draft, "floors", (4, 2), "2")
    assert [row_of(draft, y) for y in (1, 2, 3)] == ["....22666", "....22666", "....22222"]


def test_raising_and_lowering_leave_walls_alone_and_stop_at_the_limits():
    draft = draft_of(TERRACE)
    heights.shift(draft, Area((5, 2), (9, 2)), 1)
    assert row_of(draft, 2) == ".....1777"
    heights.shift(draft, Area((4, 2), (6, 2)), -1)
    assert row_of(draft, 2) == "......677"
    with pytest.raises(EditError, match="lower than 0"):
        heights.shift(draft, Area((1, 1), (2, 2)), -1)


@pytest.mark.parametrize(
    "first, last, row",
    [
        ((4, 2), (5, 2), "....24666"),  # It fills the gap between two floors.
        ((6, 2), (3, 2), "....24666"),  # It includes both floors, and is selected downwards.
        ((1, 2), (5, 2), "..1245666"),  # It starts at a wall.
    ],
)
def test_a_stair_joins_the_floors_at_its_ends(first, last, row):
    draft = draft_of(TERRACE)
    box = Area(first, last)
    heights.lay_stair(draft, heights.find_stair(draft, box), box)
    assert row_of(draft, 2) == row


def test_a_stair_that_could_not_be_climbed_is_refused():
    draft = draft_of(TERRACE)
    box = Area((4, 2), (6, 2))
    with pytest.raises(EditError, match=r"a rise of 1.2 needs 4 cells, .* this has 3"):
        heights.lay_stair(draft, heights.find_stair(draft, box), box)
    assert draft.text == TERRACE


def test_a_pasted_part_has_its_own_floors_zone_lift_and_move():
    draft = draft_of(TERRACE)
    clipboard.paste(draft, clipboard.copy(draft, Area((5, 1), (8, 2))), (10, 5))
    level = parse_level(draft.text)
    assert (level.floors[5][10:], level.zones[5][10:]) == (".666", ".bb.")
    assert level.cells_in("top_2") == [(11, 5), (12, 5), (11, 6)]
    assert level.lifts[1].at == ((10, 5),)
    assert (level.triggers[1].when.enter, level.triggers[1].move.area) == ("top_2", "top_2")
    assert draft.undo() and draft.text == TERRACE


def test_a_copied_trigger_loses_a_move_of_an_area_outside():
    text = TERRACE.replace('enter = "top"', 'enter = "pad"')
    draft = draft_of(text.replace("areas = [", 'areas = [{name="pad", from=[2,3], to=[2,3]}, '))
    clip = clipboard.copy(draft, Area((2, 3), (3, 3)))
    clipboard.paste(draft, clip, (5, 3))
    assert (clip.cut_links, parse_level(draft.text).triggers[1].move) == (1, None)


def test_moving_and_cutting_carry_the_layers_and_the_lifts():
    draft = draft_of(TERRACE)
    shapes.move(draft, Area((5, 1), (8, 2)), (0, 2))
    shapes.resize(draft, -1, -1, -1, 0)
    level = parse_level(draft.text)
    assert [row.rstrip(".") for row in level.floors] == ["", "", ".....666", ".....666"]
    assert (level.lifts[0].at, level.cells_in("top")) == (((4, 2),), [(5, 2), (6, 2), (5, 3)])
