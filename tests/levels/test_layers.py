"""Reading floors, zones, slants, lifts and moves."""

import textwrap

import pytest

from levels.problems import BadFileError
from levels.reader import parse_level

MAP = 'map = """\n######\n#@...X\n#..#.#\n######\n"""\n'
FLOORS = "......\n...24.\n....a.\n......\n"


def layer(drawing, name="floors"):
    return f'{name} = """\n{drawing}"""\n'


@pytest.mark.parametrize(
    "text",
    [
        MAP + layer(textwrap.indent(FLOORS, "    ")),
        MAP + layer(textwrap.indent(FLOORS, "\t")),
        MAP + layer(".\n...24  \n....a\n"),
        MAP + layer("######\n#. 24X\n#..#a#\n\n\n"),
        MAP + layer("\n" + FLOORS),
        MAP + 'floors = ["", "...24", "....a"]',
        MAP + 'floors = """......\n    ...24.\n    ....a."""',
        (MAP + layer(FLOORS)).replace("\n", "\r\n"),
        textwrap.indent(MAP + layer(FLOORS), "  "),
    ],
)
def test_floors_read_the_same_however_they_are_laid_out(text):
    assert parse_level(text).floors == tuple(FLOORS.split())


def test_a_layer_keeps_a_margin_that_the_map_has_too():
    level = parse_level('map = """\n  ####\n  #@.#\n###..#\n"""\n' + layer("  ....\n  ..2.\n"))
    assert level.floors[1] == "....2."


def test_a_zone_is_an_area_of_any_shape():
    areas = 'areas = [{ zone = "a", name = "nook", ground = "Ice" }]'
    level = parse_level(MAP + layer(".\n..a.a\n..a\n", "zones") + areas)
    assert level.cells_in("nook") == [(2, 1), (4, 1), (2, 2)]
    assert not level.is_in(level.areas[0], (3, 1))
    assert level.mask_of(level.areas[0]).sum() == 3


@pytest.mark.parametrize(
    ("more", "message"),
    [
        (layer(".\n..D\n"), ':9: floors: unknown character "D" at [2, 1]'),
        (layer(".\n.......\n"), ":9: floors: [6, 1] is beyond the map's right edge"),
        (layer(".\n" * 5, "zones"), ":12: zones: [0, 4] is below the map"),
        (layer("   24\n   24\n"), "could be an indent, or cells"),
        (layer("\n...24\n"), "a blank line at the top"),
        ("floors = 3", "floors: expected a drawing"),
        ('areas = [{ zone = "a" }]', "areas[0].zone: no zone is drawn"),
        (layer(".\n.a\n", "zones") + 'areas = [{ zone = "b" }]', '"b" is not drawn in zones'),
        ('areas = [{ zone = "a", from = [1, 1] }]', "both say where"),
        ("lifts = [{ at = [[3, 2]], to = 1 }]", "lifts[0].at: [3, 2] is in a wall"),
        ("lifts = [{ at = [[2, 1]], to = 0 }]", "stands at 0 already"),
        ("lifts = [{ at = [2, 1], to = 1 }, { at = [2, 1], to = 2 }]", "also in another lift"),
        (layer(FLOORS) + "lifts = [{ at = [[2, 1], [3, 1]], to = 1 }]", "[3, 1] is at 0.4"),
        ("triggers = [{ when = { time = 1 }, move = { to = 1 } }]", '"area" is missing'),
    ],
)
def test_a_fault_is_reported_with_its_place(more, message):
    with pytest.raises(BadFileError) as error:
        parse_level(MAP + more)
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("text", "place"),
    [
        (MAP.replace("#@...X", "#@/..X"), ":3: map: the slant at [2, 1]"),
        (MAP.replace("#..#.#", "#..#/#"), ":4: map: the slant at [4, 2]"),
        (
            MAP.replace("#..#.#", "#/.#.#") + "triggers = [{ when = {time = 1}, open = [0, 2] }]",
            ":4: map: the slant at [1, 2]",
        ),
    ],
)
def test_a_slant_needs_just_one_corner_that_never_opens(text, place):
    with pytest.raises(BadFileError) as error:
        parse_level(text)
    assert f"{place} has no corner" in str(error.value)
