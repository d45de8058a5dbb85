import pytest

from core.ai.built_in import BUILT_IN
from core.catalog import CATALOG
from core.level import Area
from levels.editing import clipboard, shapes
from levels.editing.draft import NEW_LEVEL, Draft, EditError


@pytest.fixture
def draft():
    draft = Draft(NEW_LEVEL, "new.toml", BUILT_IN, CATALOG)
    draft.add("enemies", {"type": "imp", "at": [5.5, 1.5], "patrol": [[6.5, 1.5], [6.5, 5.5]]})
    draft.add("areas", {"name": "hall", "from": [1, 1], "to": [7, 5]})
    return draft


def test_a_room_past_the_edge_enlarges_the_map_and_keeps_the_exit(draft):
    shapes.room(draft, Area((8, 2), (11, 4)))
    assert draft.level.rows[2:5] == ("#.......####", "#.@.....X..#", "#.......####")


def test_a_fill_stops_at_other_tiles_and_a_second_start_replaces_the_first(draft):
    shapes.rectangle(draft, Area((4, 1), (4, 5)), "=")
    shapes.fill(draft, (6, 2), "~")
    shapes.fill(draft, (1, 1), "@")
    assert draft.level.rows[1:4] == ("#@..=~~~#", "#...=~~~#", "#...=~~~X")


def test_a_stroke_has_no_diagonal_step():
    cells = list(shapes.stroke((0, 0), (5, -3)))
    assert len(cells) == 9 and cells[-1] == (5, -3)


def test_a_paste_brings_the_things_and_is_one_step(draft):
    before = draft.text
    clipboard.paste(draft, clipboard.copy(draft, Area((4, 0), (6, 1))), (10, 2))
    assert [group.at for group in draft.level.enemies] == [(5.5, 1.5), (11.5, 3.5)]
    assert draft.level.rows[3] == "#.@.....X#..."
    assert draft.undo() and draft.text == before
    assert draft.redo() and len(draft.level.enemies) == 2


def test_moving_one_cell_moves_its_thing_and_not_the_floor(draft):
    rows = draft.level.rows
    shapes.move(draft, Area((5, 1), (5, 1)), (-1, 2))
    assert (draft.level.rows, draft.level.enemies[0].at) == (rows, (4.5, 3.5))


def test_everything_keeps_its_place_through_a_resize(draft):
    shapes.resize(draft, 2, 1, 0, 0)
    level = draft.level
    assert (level.start, level.enemies[0].at) == ((4.5, 4.5), (7.5, 2.5))
    assert (level.enemies[0].patrol[1], level.areas[0].last) == ((8.5, 6.5), (9, 6))
    with pytest.raises(EditError, match="256"):
        shapes.resize(draft, 0, 0, 250, 0)


def test_a_patrol_loses_one_point_and_keeps_its_enemy(draft):
    shapes.remove(draft, next(spot for spot in draft.spots if spot.cell == (6, 5)))
    assert draft.level.enemies[0].patrol == ((6.5, 1.5),)


def test_a_switch_that_is_moved_alone_keeps_its_wiring(draft):
    draft.paint([((4, 0), "T")])
    draft.add("switches", {"at": [4, 0], "toggles": [[4, 2]]})
    shapes.move(draft, Area((4, 0), (4, 0)), (2, 0))
    assert (draft.level.rows[0], draft.level.switches[0].at) == ("######T##", (6, 0))
