"""Each fault in a level file is reported with its line, its key and its cure."""

import pytest

from levels.problems import BadFileError
from levels.reader import parse_level, read_level
from tests.drawn import enemy, level_text
from tests.levels.sample import SAMPLE, complaints, edited

ROW = "#@..#....X"
TYPE = "bolt_speed = 4.5"

# What is replaced, by what, how the message starts, and its cure.
# fmt: off
FAULTS = [
    ("depth", "dpeth", '3: dpeth: unknown key', 'did you mean "depth"?'),
    ("count", "cuont", '21: enemies[0].cuont: unknown key', 'did you mean "count"?'),
    ('"imp"', '"impp"', '20: enemies[0].type: unknown enemy type', 'did you mean "imp"?'),
    ('"imp"', '"cacodemon"', "20: enemies[0].type: unknown enemy type", "did you mean"),
    ('"imp"', "3", "20: enemies[0].type: expected the enemy type", "in quotes"),
    ('type = "imp"\n', "", '19: enemies[0]: "type" is missing', "add a line"),
    ('"crypt"', '"xyzzy"', "7: theme: unknown theme", "use one of: stone"),
    ('"chaingun"', '"chain gun"', "17: player.weapons: unknown weapon", '"chaingun"?'),
    ('"aware"', '"awake"', "27: enemies[1].state: unknown value", '"aware"?'),
    ("format = 1", "format = 2\nnovelty = 1", "1: format: this version reads format 1", "upgrade"),
    ("depth = 2", "depth = 2\nDepth = 3", "3: depth: this key is given twice", "remove one"),
    ("depth = 2", "depth = 2\ndepth = 3", "4: not valid TOML", "give each key once"),
    ("depth = 2", "depth = 0", "3: depth: 0 is out of range", "from 1 to 100000"),
    ("depth = 2", "depth = 2.5", "3: depth: 2.5 is not a whole number", "use one"),
    ("depth = 2", 'depth = "2"', "3: depth: expected a number", "without quotes"),
    ("depth = 2", "depth = true", "3: depth: expected a number", "from 1"),
    ("chase = 1.5", "chase = nan", "4: chase: nan is not finite", "from 0 to 20"),
    ("chase = 1.5", "chase = -inf", "4: chase: -inf is not finite", "from 0 to 20"),
    ("respawn = true", 'respawn = "yes"', "5: respawn: expected true or false", "without quotes"),
    ('"blue"', "0x" + "f" * 200, "6: exit: unknown value", "use one of"),
    ('"Café cellar"', "“Café”", "2: not valid TOML", "use straight quotes"),
    ('"Café cellar"', "cellar", "2: not valid TOML", 'text in "quotes"'),
    ("format = 1", "```toml", "1: not valid TOML", "remove the ``` lines"),
    (ROW, "#...#....X", "8: map: the map has no start", "put one @"),
    ("#...D", "#..@D", "11: map: the map has 2 starts", "keep one @"),
    (ROW, "#@.?#....X", '10: map: unknown map character "?" at [3, 1]', "use one of"),
    (ROW, "#@. #....X", "10: map: a space at [3, 1]", "write . or #"),
    (ROW, "#@.\t#....X", "10: map: a tab at [3, 1]", "indent every row alike"),
    ("D....#\n", "D....#\n\n", "12: map: a blank line inside the map", "remove it"),
    (ROW, "#@..#...#X", "10: map: the exit at [9, 1] cannot be reached", "join it"),
    ('"blue"', '"red"', "6: exit: the exit's key cannot be reached", '"red_key"'),
    ("[7.5, 1.5]", "[7.5, 1.2]", "26: enemies[1].at: cinder (radius 0.3) does not fit", "move it"),
    ("[7.5, 1.5]", "[70, 1.5]", "26: enemies[1].at: cinder (radius 0.3) does not fit", "move it"),
    ("[7.5, 1.5]", "[7.5]", "26: enemies[1].at: expected [x, y]", "found a list of 1"),
    ("hp = 7", "count = 2", '28: enemies[1].count: "at" places one enemy', "its own entry"),
    ("count = 2\nmax_alive = 1", "count = 30", "19: enemies[0]: no room for 30 imp", "use fewer"),
    ('"imp"', '"giant"', "19: enemies[0]: no room for 2 giant", "enlarge the map"),
    ("[2.5, 2.5]", "[0.5, 2.5]", "33: pickups[0].at: blue_key at [0.5, 2.5] is in a", "move it"),
    ("[2, 0]", "[3, 0]", "36: switches[0].at: there is no switch at [3, 0]", "draw a T"),
    ("[[4, 1]]", "[[4, 2]]", "37: switches[0].toggles: [4, 2] cannot be toggled", "name a wall"),
    ("[[4, 1]]", "[[-1, 1]]", "37: switches[0].toggles: [-1, 1] cannot be", "name a wall"),
    ('base = "baron"\n', "", "39: types.cinder: a new type needs a base", 'base = "imp"'),
    ('"baron"', '"barn"', "40: types.cinder.base: unknown enemy type", '"baron"?'),
    ('"baron"', '"cinder"', "40: types.cinder.base: its bases go in a circle", "catalog type"),
    (TYPE, "pain_chance = 25", "41: types.cinder.pain_chance: 25 is out of", "from 0 to 1"),
    (TYPE, "height = 0.5", "41: types.cinder.height: a level shot would pass", "at least 0.7"),
    (TYPE, "tasks = {lunj = 1}", "41: types.cinder.tasks: unknown task", '"lunge"?'),
    (TYPE, 'resists = ["fyre"]', "41: types.cinder.resists: unknown value", '"fire"?'),
    (TYPE, 'sprite = "TRO"', "41: types.cinder.sprite: unknown sprite", '"troo"?'),
    (TYPE, 'faces = ["ab", "c", "d"]', "41: types.cinder.faces: each face is one", "as in"),
    (TYPE, 'faces = ["👹", "c", "d"]', "41: types.cinder.faces: each face is one narrow", "as in"),
    (TYPE, 'glyphs = ""', "41: types.cinder.glyphs: give one or more", "such as"),
    (TYPE, 'glyphs = "鬼"', "41: types.cinder.glyphs: give one or more narrow", "such as"),
]
# fmt: on


@pytest.mark.parametrize(("old", "new", "start", "cure"), FAULTS, ids=[row[2] for row in FAULTS])
def test_one_fault_gives_one_message_with_its_place_and_cure(old, new, start, cure):
    (message,) = complaints(edited(old, new))
    assert message.startswith(f"my.toml:{start}")
    assert cure in message


def test_every_problem_is_reported_at_once_in_the_files_order():
    text = SAMPLE
    swaps = {
        "depth": "dpeth",
        "1.5\n": "inf\n",
        ROW: "#@..#...#X",
        '"imp"': '"imq"',
        "[7.5, 1.5]": "[7, 1]",
        TYPE: "hp = 0",
    }
    for old, new in swaps.items():
        text = text.replace(old, new, 1)
    assert [line.split(":")[1] for line in complaints(text)] == ["3", "4", "10", "20", "26", "41"]


@pytest.mark.parametrize(
    ("picture", "at"), [("@.B.X", 3.5), ("X@B..", 2.5), ("X@#..", 3.5), ("X@#D.", 3.5)]
)
def test_a_key_behind_or_inside_its_own_door_or_walled_off_cannot_be_reached(picture, at):
    text = level_text(picture, pickups=[{"type": "blue_key", "at": [at, 0.5]}])
    assert any("the blue_key cannot be reached" in line for line in complaints(text))


def test_keys_switches_and_secrets_on_the_way_count_as_a_way():
    text = level_text(
        "@.B.R.S.#.X\n#######T###",
        pickups=[{"type": "red_key", "at": [3.5, 0.5]}, {"type": "blue_key", "at": [1.5, 0.5]}],
        switches=[{"at": [7, 1], "toggles": [[8, 0]]}],
    )
    assert parse_level(text).cells("X") == [(10, 0)]


def test_an_exit_that_waits_for_a_boss_needs_one():
    (message,) = complaints(level_text("@X", exit="boss"))
    assert "add boss = true" in message


@pytest.mark.parametrize("rule", ["boss", "clear"])
def test_an_enemy_that_the_exit_waits_for_must_be_within_reach(rule):
    (message,) = complaints(level_text("X@.#b", b=enemy("imp", boss=True), exit=rule))
    assert "the exit waits for this imp, but it cannot be reached" in message


@pytest.mark.parametrize("text", ["", "map = 3", 'map = """\n\n"""'])
def test_a_file_without_a_map_says_how_to_draw_one(text):
    assert 'draw it between map = """' in complaints(text)[0]


def test_a_map_left_open_says_how_to_close_it():
    assert 'a map ends with """' in complaints('map = """\n@..\n')[0]


@pytest.mark.parametrize(
    ("name", "cure"), [("absent.toml", "check the name"), (".", "check the file")]
)
def test_a_file_that_cannot_be_opened_is_named(tmp_path, name, cure):
    with pytest.raises(BadFileError, match=cure) as caught:
        read_level(tmp_path / name)
    assert str(caught.value).startswith(str(tmp_path / name))
