"""`check` refuses what cannot be won and warns of what is futile. Both still open to play."""

from pathlib import Path

import pytest

import levels
from app.cli import run
from core.ai.built_in import BUILT_IN
from levels.checking.notes import notes_on
from levels.problems import unknown
from levels.reader import parse_level, playable, review_level
from levels.toml.document import parse_document, read_document
from tests.drawn import enemy, hall, level_text
from tests.levels.sample import complaints


def warnings(picture, **keys):
    return review_level(parse_document(level_text(picture, **keys), "my.toml"))[1]


def switches(*rows):
    return [{"at": at, "toggles": toggles} for at, *toggles in rows]


def test_a_switch_that_shuts_the_way_as_it_opens_it_is_refused_but_plays():
    text = level_text("##T######\n@...#...X", switches=switches(([2, 0], [4, 1], [6, 1])))
    (message,) = complaints(text)
    assert "cannot be reached, in whatever order" in message
    assert parse_level(text).switches


def test_an_airlock_needs_its_switches_in_the_right_order():
    both = switches(([0, 0], [4, 1], [10, 1]), ([7, 0], [4, 1], [10, 1]))
    assert warnings("T######T####\n@...#......X", switches=both) == []


def test_a_key_can_be_fetched_and_the_switch_pressed_back():
    keys = {"exit": "red", "pickups": [{"type": "red_key", "at": [0.5, 1.5]}]}
    assert (
        warnings("#####T#####\n.#...@....X", switches=switches(([5, 0], [1, 1], [9, 1])), **keys)
        == []
    )


def test_a_long_chain_of_switches_is_proved_and_a_tangle_is_given_up_on():
    top, way = "#T##" * 40 + "#", "@" + "..#." * 39 + "..#X"
    chain = switches(*(([4 * n + 1, 0], [4 * n + 3, 1]) for n in range(40)))
    assert warnings(f"{top}\n{way}", switches=chain) == []
    tangle = switches(*(([n, 0], [n, 2]) for n in range(30)), ([31, 0], [35, 1], [37, 1]))
    picture = "T" * 32 + "\n@" + "." * 34 + "#...X\n" + "#" * 40
    assert "too many combinations" in warnings(picture, switches=tangle)[0]


def test_an_enemy_that_must_die_but_resists_every_weapon_is_refused():
    keys = {"exit": "clear", "i": enemy("imp"), "types": {"imp": {"resists": ["ballistic"]}}}
    assert "resists every weapon" in complaints(level_text("@..iX", **keys))[0]
    assert warnings("@..iX", weapons=["chainsaw"], **keys) == []


@pytest.mark.parametrize(
    ("changes", "warning"),
    [
        ({"tasks": {"attack": 20}}, "types.caco.tasks: no task takes a target"),
        ({"tasks": {}}, "never acts"),
        ({"tasks": {"triangle_patrol": 9, "chase": 5}}, "so chase never runs"),
        ({"range": 12}, "types.caco.range: its bolts expire at 10.6, short of its range, 12"),
    ],
)
def test_a_type_that_cannot_work_gets_a_warning(changes, warning):
    (line,) = warnings(hall(), types={"caco": changes})
    assert ": warning: " in line and warning in line


def test_a_warning_fails_only_a_strict_check(tmp_path, capsys):
    (tmp_path / "a.toml").write_text(level_text("@.X#SS."))
    assert [run(["check", str(tmp_path / "a.toml"), *flag]) for flag in ([], ["--strict"])] == [
        0,
        2,
    ]
    assert capsys.readouterr().err.count("the secret at [4, 0] cannot be reached") == 2


def test_toml_1_1_is_read():
    level = parse_level('map = "@...."\nenemies = [{\n  type = "imp",\n  at = [4.5, 0.5],\n}]')
    assert level.enemies[0].at == (4.5, 0.5)


def test_a_guess_is_only_offered_for_a_slip_and_never_hides_the_list():
    assert unknown("key", "sight", ["height", "hp"]).endswith('"sight"; use one of: height, hp')
    assert unknown("key", "hieght", ["height", "hp"]).endswith(
        '"height"? Or use one of: height, hp'
    )


CAMPS = [{"name": name, "from": [1, 0], "to": [1, 0]} for name in ("red", "blue")]


@pytest.mark.parametrize(
    ("picture", "keys", "is_noted"),
    [
        ("@...", {}, True),
        ("@...", {"exit": "blue", "areas": CAMPS}, True),
        ("@..X", {}, False),
        ("@...", {"sandbox": True}, False),
        ("@...", {"areas": CAMPS}, False),
    ],
)
def test_a_missing_exit_is_noted_but_fails_no_check(tmp_path, capsys, picture, keys, is_noted):
    path = tmp_path / "my.toml"
    path.write_text(level_text(picture, **keys))
    assert run(["check", "--strict", str(path)]) == 0
    printed = capsys.readouterr()
    assert ": ok (" in printed.out
    assert ("note: map: it has no exit, so it cannot be won" in printed.err) == is_noted


def test_the_lessons_and_the_arenas_get_no_note():
    for folder in ("lessons", "scenarios", "battleground"):
        for path in Path(levels.__file__).parent.glob(f"{folder}/*.toml"):
            document = read_document(path)
            assert notes_on(playable(document, BUILT_IN), document) == []
