import pytest

from app.model.fingerprints import design_digest, fingerprint
from core.combat.death import kill
from core.history.snapshot import restore, take_snapshot
from core.play.goals import exit_obstacle
from levels.problems import BadFileError
from levels.reader import review_level
from levels.toml.document import parse_document
from tests.drawn import bot_run, draw, drawn_level, enemy, level_text, only, run
from widgets.editor.map_drawing import thing_looks

GATED = """
    ##########
    #@.....#.X
    ##########
"""
OPEN = GATED.replace(".#.", "...")
HARDER = ["hard", "nightmare"]


def imp(x=4.5, **keys):
    return enemy("imp", (x, 1.5), **keys)


def pickup(kind, **keys):
    return {"type": kind, "at": (2.5, 1.5), **keys}


def opens_gate(tag):
    return {"when": {"dead": tag}, "open": [(7, 1)], "message": "The gate opens"}


def said(picture, **keys):
    try:
        return review_level(parse_document(level_text(picture, **keys), "f"))[1]
    except BadFileError as error:
        return error.lines


@pytest.mark.parametrize(("difficulty", "imps", "hearts"), [("easy", 1, 1), ("hard", 2, 0)])
def test_a_thing_is_there_only_on_its_difficulties(difficulty, imps, hearts):
    things = {"enemies": [imp(on=HARDER), imp(5.5)], "pickups": [pickup("heart", on="Easy")]}
    world = draw(OPEN, difficulty=difficulty, exit="clear", **things)
    assert (len(world.enemies), len(world.pickups)) == (imps, hearts)
    assert exit_obstacle(world) == f"Kill them all: {imps} left"


def test_a_saved_enemy_keeps_its_tag_when_the_group_before_it_is_left_out():
    world = draw(OPEN, enemies=[imp(on=HARDER, tag="extra"), imp(5.5, tag="guard")])
    loaded = restore(world.level, take_snapshot(world))
    assert [loaded.tag_of(foe) for foe in loaded.enemies] == ["guard"]


def test_a_tag_with_nobody_is_dead_from_the_start_and_says_nothing():
    keys = {"enemies": [imp(on=HARDER, tag="guard")], "triggers": [opens_gate("guard")]}
    assert [event["message"] for event in only(run(draw(GATED, **keys)), "trigger")] == [""]
    assert not only(run(draw(GATED, difficulty="hard", **keys)), "trigger")
    assert said(GATED, **keys) == []


WAVES = {
    "enemies": [imp(tag="first"), imp(5.5, tag="second", waiting=True, on=HARDER)],
    "triggers": [{"when": {"dead": "first"}, "spawn": "second"}, opens_gate("second")],
}


def test_a_wave_with_nobody_is_skipped_but_only_when_its_turn_comes():
    world = draw(GATED, chase=0, **WAVES)
    assert not only(run(world, 30), "trigger")
    kill(world, world.enemies[0])
    assert [event["message"] for event in only(run(world, 2), "trigger")] == ["", "The gate opens"]


@pytest.mark.parametrize("difficulty", ["normal", "hard"])
def test_the_bot_and_check_both_find_the_way_through_the_waves(difficulty):
    assert said(GATED, **WAVES) == []
    assert bot_run(drawn_level(GATED, **WAVES), difficulty=difficulty).outcome == "exit"


def test_check_knows_that_a_wave_with_nobody_still_needs_its_spawn():
    behind_the_gate = {"name": "far", "from": (8, 1), "to": (8, 1)}
    triggers = [{"when": {"enter": "far"}, "spawn": "second"}, opens_gate("second")]
    lines = said(GATED, enemies=WAVES["enemies"], areas=[behind_the_gate], triggers=triggers)
    assert any("map: the exit at [9, 1] cannot be reached" in line for line in lines)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        (
            {"exit": "red", "pickups": [pickup("red_key", on=["easy", "normal"])]},
            "on hard and nightmare, the exit's key cannot be reached",
        ),
        (
            {"exit": "boss", "enemies": [imp(boss=True, on="nightmare")]},
            "on easy, normal and hard, the exit waits for a boss, but there is none",
        ),
        ({"enemies": [enemy("imp", count=30, on="hard")]}, "on hard, no room for 30 imp"),
        ({"enemies": [imp(on=["hrad"])]}, 'unknown difficulty "hrad"; did you mean "hard"?'),
        ({"pickups": [pickup("heart", on=[])]}, "pickups[0].on: it lists no difficulty"),
    ],
)
def test_a_fault_names_the_difficulties_that_have_it(keys, words):
    (line,) = said(OPEN, **keys)
    assert words in line


def test_each_difficulty_may_have_its_own_boss_and_its_own_crowd():
    bosses = [imp(boss=True, on=HARDER), imp(boss=True, on=["easy", "normal"])]
    crowds = [enemy("imp", count=4, on=name) for name in ("easy", "hard")]
    assert said(OPEN, exit="boss", enemies=bosses + crowds) == []


def test_on_changes_a_fingerprint_and_a_score_key():
    plain, harder = (drawn_level(OPEN, enemies=[imp(on=on)]) for on in (None, HARDER))
    assert fingerprint(plain) != fingerprint(harder)
    assert design_digest(plain) != design_digest(harder)


@pytest.mark.parametrize(("on", "mark"), [(HARDER, "+"), ("easy", "-"), ("normal", "?")])
def test_the_editor_marks_a_thing_that_depends_on_the_difficulty(on, mark):
    level = drawn_level(OPEN, enemies=[imp(on=on)], pickups=[pickup("heart", on=on)])
    assert [look.text[1:] for _, look in thing_looks(level)] == [mark, mark]
