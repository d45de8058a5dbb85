"""A run's offers, its one life, its saves and its replay."""

import json
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from app.cli import build_parser, run
from app.commands.play_descent import open_session
from app.descent.session import DescentSession
from app.descent.words import share_line
from app.model.descent import progress
from app.model.descent.depths import bare_level
from app.model.descent.offers import boons_offered, ways_offered
from app.storage import descent_table
from app.storage.descent_table import load_table, read_table, record_result
from app.storage.files import StorageError
from app.storage.saves import find_saves
from core.ai.built_in import BUILT_IN
from core.catalog import CATALOG
from core.catalog.descent.boons import BOONS
from core.catalog.descent.course import Course, Step, Way
from core.catalog.descent.curses import CURSES
from core.catalog.descent.rewards import REWARDS
from core.command import IDLE
from levels.descent import LAST_DEPTH
from tests.app.descent.short_runs import (
    begin,
    die,
    first_offer,
    go_down,
    idle,
    kill,
    reach_exit,
    resume,
)
from tools.descent import gauntlet
from tools.descent.runs import play_run, play_run_with

FIXTURE = Path(__file__).parent.parent / "fixtures" / "descents-1.json"


def verdict(path, capsys):
    assert run(["replay", str(path), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def session_for(*flags):
    return open_session(build_parser(["play"]).parse_args(["play", *flags]), BUILT_IN)


def test_offers_are_new_varied_and_fairly_paired_all_the_way_down():
    seen = set()
    for seed in range(12):
        course = Course(seed)
        while course.depth < LAST_DEPTH:
            boons = boons_offered(course)
            ways = ways_offered(course)
            assert len({boon.family for boon in boons}) == 3
            assert [CURSES[way.curse].is_harsh for way in ways] == [False, True]
            assert [REWARDS[way.reward].is_great for way in ways] == [False, True]
            seen |= {boon.id for boon in boons}
            course = course.taking(first_offer(course, seed % 2))
        assert len({boon.id for boon in course.boons}) == len(course.boons)
    assert seen == BOONS.keys()


def test_a_step_gives_its_boon_its_reward_and_its_curse():
    session = begin()
    session.world.player.kit.hp = 3
    reach_exit(session)
    session.descend(Step("butcher", Way("frenzy", "gift", "leech")))
    world = session.world
    assert (world.player.kit.hp, list(world.player.kit.weapons)) == (3, ["pistol", "chainsaw"])
    assert world.perks.kills_to_heal and world.enemies[0].type.cooldown == 0.5
    world.player.kit.armor = 9
    reach_exit(session)
    session.descend(Step("arc", Way("keen_ears", "plates")))
    world = session.world
    assert world.player.kit.armor == 2
    assert world.perks.kills_to_heal and world.perks.arc_damage
    assert world.enemies[0].type.cooldown == 1


def test_a_run_played_over_quits_and_kills_is_won_and_verifies_with_its_choices(capsys):
    session = begin()
    go_down(session)
    session.close()  # It quits before the depth's first tick.
    session = resume()
    idle(session, 70)
    kill(session)
    session = resume()
    assert (session.course.depth, session.world.tick) == (2, 60)
    reach_exit(session)
    kill(session)  # It is killed while the cards are shown.
    session = resume()
    session.descend(first_offer(session.course))
    kill(session)
    session = resume()
    go_down(session, LAST_DEPTH - 3)
    reach_exit(session)

    assert session.result.outcome == "won" and not session.result.is_assisted
    assert load_table() == (descent_table.Table([session.result]), [])
    assert find_saves() == ([], [])
    found = verdict(session.replay_path, capsys)
    assert (found["matches"], found["assists"], found["cut_short"]) == (True, [], False)
    assert round(found["seconds"] * 60) == session.result.ticks
    assert found["descent"]["won"]
    taken = [step.boon for step in session.course.steps]
    assert [choice["boon"] for choice in found["descent"]["choices"]] == taken


@pytest.mark.parametrize("cheat", ["choice", "edited-start", "other-level"])
def test_verifying_finds_what_was_not_on_offer(cheat, capsys):
    session = begin()
    reach_exit(session)
    step = first_offer(session.course)
    if cheat == "choice":
        other = next(boon for boon in BOONS.values() if boon not in boons_offered(session.course))
        step = replace(step, boon=other.id)
    deeper, level = progress.going_down(session.run, session.world, step)
    if cheat == "edited-start":
        deeper.entry_kit.armor += 1
    elif cheat == "other-level":
        level = replace(level, enemies=())
    session.enter(deeper, deeper.begin(level))
    idle(session, 2)
    session.close()
    assert verdict(session.replay_path, capsys)["assists"] == [cheat]


def test_death_is_final_at_once_and_names_the_killer_and_its_reason():
    session = begin()
    die(session)
    result = session.result
    assert (result.outcome, result.killer) == ("died", "Killed by the cyberdemon")
    assert "you" in result.reason and "dead" not in result.reason
    session.forfeit_score()
    session.seek(0)
    assert session.play(IDLE) == [] and session.world.outcome == "dead"
    session.close()
    assert find_saves() == ([], []) and load_table()[0].runs == [result]


def test_a_copy_of_the_save_does_not_undo_a_death(tmp_path):
    session = begin()
    session.autosave()
    path = find_saves()[0][0].path
    shutil.copy(path, tmp_path / "copy")
    die(session)
    shutil.copy(tmp_path / "copy", path)
    assert resume().result == session.result
    assert len(load_table()[0].runs) == 1


def test_a_rewind_marks_the_run_even_through_a_kill(capsys):
    session = begin()
    idle(session, 40)
    session.seek(10)
    idle(session, 60)
    kill(session)
    session = resume()
    session.give_up()
    assert session.result.is_assisted and share_line(session.result).endswith("assisted")
    assert verdict(session.replay_path, capsys)["assists"] == ["rewind"]


def test_a_damaged_replay_is_kept_and_costs_only_what_was_not_saved():
    session = begin()
    go_down(session)
    session.close()
    session.replay_path.write_bytes(b"not a replay")
    resumed = resume()
    assert resumed.course.depth == 2 and "It has been kept" in resumed.problems[0]
    assert session.replay_path.read_bytes() == b"not a replay"
    resumed.close()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports no lock, only a refusal.")
def test_one_run_cannot_be_played_in_two_windows():
    session = begin()
    session.autosave()
    with pytest.raises(StorageError, match="another window"):
        resume()
    session.close()


def test_the_daily_run_is_named_by_its_date_resumes_and_counts_tries(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(progress, "today", lambda: "2031-04-17")
    first = session_for("--daily")
    go_down(first)
    first.close()
    other = session_for("--descent", "--seed", "4")
    assert other.course == Course(4)
    other.close()
    again = session_for("--daily", "--record", str(tmp_path / "mine.replay"))
    assert (again.run.id, again.run.seed, again.course.depth) == (first.run.id, 20310417, 2)
    again.give_up()
    again.close()
    assert verdict(tmp_path / "mine.replay", capsys)["descent"]["daily"]
    second = session_for("--daily")
    die(second)
    track = "x".ljust(LAST_DEPTH, ".")
    assert share_line(second.result).startswith(
        f"Hellcast Descent, daily 2031-04-17 [{track}] died"
    )
    assert share_line(second.result).endswith("try 2")


@pytest.mark.parametrize(
    "flags",
    ["--daily --seed 1", "--daily --difficulty hard", "--descent --level 2", "--descent --endless"],
)
def test_options_that_make_no_sense_are_refused(flags, capsys):
    assert run(["play", *flags.split()]) == 2
    assert f"leave out {flags.split()[1]}" in capsys.readouterr().err


def test_a_run_with_help_is_a_new_one_and_is_assisted():
    fair = begin()
    fair.close()
    helped = session_for("--descent", "--god")
    assert helped.run.id != fair.run.id and not helped.is_scored
    helped.close()


def test_format_1_of_the_table_opens_and_is_ranked():
    ranked = read_table(FIXTURE).best_first()
    assert [(one.outcome, one.is_assisted) for one in ranked] == [
        ("won", False), ("died", False), ("gave up", False), ("won", True),
    ]  # fmt: skip


def test_a_damaged_table_is_kept_and_only_the_best_and_latest_keep_replays(home, monkeypatch):
    monkeypatch.setattr(descent_table, "REPLAYS_KEPT", 1)
    (home / "descents").mkdir(parents=True)
    (home / "descents.json").write_text("{")
    for number, result in enumerate(read_table(FIXTURE).best_first()):
        (home / "descents" / f"run-{number}.replay").touch()
        _, passed_over = record_result(replace(result, replay=f"run-{number}.replay"))
        assert "It has been kept" in passed_over[0]
    assert (home / "descents.json").read_text() == "{"
    kept = sorted(path.name for path in (home / "descents").iterdir())
    assert kept == ["run-0.replay", "run-3.replay"]
    assert [one.replay for one in load_table()[0].runs] == [kept[0], "", "", kept[1]]


def test_the_tool_s_bot_plays_a_run_that_verifies(tmp_path, capsys):
    assert play_run(3, "normal", "perfect", tmp_path / "bot.replay").ending == "won"
    assert verdict(tmp_path / "bot.replay", capsys)["assists"] == []
    assert play_run_with(3, "normal", "perfect", ("arc",)).depth == LAST_DEPTH


def test_the_gauntlet_counts_kills(monkeypatch):
    monkeypatch.setattr(gauntlet, "LONGEST_TICKS", 240)
    assert gauntlet.kills_with(0, "normal", "perfect", ("magnum",)) > 0


def test_monsters_harden_with_depth():
    first, last = (bare_level(0, depth).types["baron"] for depth in (1, LAST_DEPTH))
    assert first == CATALOG["baron"]
    assert (last.hp, last.damage, last.speed) == (20, 5, 1.118)


def test_a_folder_that_cannot_be_written_does_not_stop_play(home):
    home.write_text("a file, where the folder should be")
    session = DescentSession.begin(Course(1), "easy")
    die(session)
    assert session.result.outcome == "died" and "Could not write" in session.problems[0]
