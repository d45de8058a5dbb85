import re
import shlex

import pytest

import hellcast
from app.cli import build_parser, run
from app.model.settings import Settings
from app.sound.cues import cue_for
from app.storage.settings_file import load_settings, settings_path
from core.ai.built_in import BUILT_IN
from core.ai.why import explain
from core.catalog.weapons import WEAPONS
from core.play.spawning import bring_in, new_enemy
from core.simulation import new_world
from levels.reader import parse_level
from tests import drawn
from tools.doc_tables import DOCS, filled

PAGES = [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))]
PYTHON_PAGES = ("python.md", "mods.md", "trials.md", "replays.md", "films.md")
OPTION_PAGES = ("commands.md", "trials.md", "tournaments.md", "replays.md", "films.md")


def blocks(page, language):
    """Each fenced block's file name, if it has one, and its text."""
    return re.findall(
        rf"^```{language} ?(\S*)\n(.*?)^```", (DOCS / page).read_text("utf-8"), re.S | re.M
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_tables_are_current_and_links_lead_somewhere(page):
    text = page.read_text("utf-8")
    assert filled(text) == text, "run python -m tools.doc_tables"
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        linked = page.parent / (target or page.name)
        assert linked.exists()
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in linked.read_text("utf-8").lower()


@pytest.mark.parametrize(
    "page",
    [
        "levels.md",
        "commands.md",
        "trace.md",
        "descent.md",
        "minds.md",
        "places.md",
        "heights.md",
        "packs.md",
        "weapons.md",
        "python.md",
        "mods.md",
        "searches.md",
        "tournaments.md",
        "films.md",
    ],
)
def test_the_example_commands_run_on_the_example_files(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, text in (*blocks(page, "toml"), *blocks(page, "python")):
        (tmp_path / (name or "unnamed")).write_text(text, "utf-8")
    lines = [line for _, text in blocks(page, "sh") for line in text.splitlines()]
    assert lines
    for line in lines:
        code, (output, errors) = run(shlex.split(line)[1:]), capsys.readouterr()
        has_screen = " play " in line or (" search " in line and "--json" not in line)
        assert "needs a terminal" in errors if has_screen else code == 0, (line, errors)
        assert "--bot --god" not in line or '"outcome": "exit"' in output


@pytest.mark.parametrize("page", ["python.md", "trials.md", "replays.md", "gymnasium.md"])
def test_the_python_examples_run_and_their_own_assertions_hold(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert blocks(page, "python")
    for _, code in blocks(page, "python"):
        exec(code, {})


def test_the_manual_names_all_that_the_package_and_the_handle_offer():
    text = "".join((DOCS / page).read_text("utf-8") for page in PYTHON_PAGES)
    names = [*dir(hellcast.Me), *dir(hellcast.Game), *hellcast.__all__]
    assert [n for n in names if n[0] != "_" and not re.search(rf"\b{n}\b", text, re.I)] == []


def test_the_sniper_does_what_the_manual_says():
    world = new_world(parse_level(blocks("minds.md", "toml")[0][1]), god=True)
    sniper = world.enemies[0]
    assert drawn.wait_for(world, "shout")["heard"] == [1, 2]
    assert drawn.wait_for(world, "player_hit")["cause"] == "snipe"
    for hp, at, task in [(3, (9.5, 1.5), "keep_distance"), (1, (9.5, 1.5), "flee")]:
        sniper.hp, world.player.at = hp, at
        drawn.run(world, 5)
        assert sniper.task == task


def test_the_example_settings_are_the_defaults(home):
    home.mkdir()
    settings_path().write_text(blocks("settings.md", "toml")[0][1])
    assert load_settings() == (Settings(), [])


def test_every_flag_is_in_the_manual():
    page = "".join((DOCS / name).read_text("utf-8") for name in OPTION_PAGES)
    commands = build_parser()._subparsers._group_actions[0].choices.values()
    flags = {
        flag for command in commands for flag in re.findall(r"--[a-z-]+", command.format_usage())
    }
    assert [flag for flag in flags if flag not in page] == []


def test_the_example_weapon_needs_only_its_row(monkeypatch):
    example = {}
    for _, code in blocks("architecture.md", "python"):
        exec(code, example)
    monkeypatch.setitem(WEAPONS, "sparker", example["SPARKER"])
    world, baron = drawn.facing_one("baron", 5, missiles=True, weapons=["sparker"])
    shot = drawn.wait_for(world, "shot", command={"fire": True})
    assert cue_for(world, shot).sound == "PLASMA"
    drawn.wait_for(world, "enemy_hit", weapon="sparker")
    assert baron.hp == baron.max_hp - 2


def test_the_worked_example_flees():
    example = {}
    for _, code in blocks("architecture.md", "python"):
        exec(code, example)
    repertoire = BUILT_IN.with_tasks(shy=example["Shy"]())
    world = new_world(drawn.drawn_level(drawn.hall()), repertoire=repertoire)
    coward = bring_in(world, new_enemy(world, example["COWARD"], (6.5, 4.5)))
    assert explain(world, coward)[0].reason == "not hurt enough"
    coward.hp = 2
    drawn.run(world, 30)
    assert (coward.task, coward.at) == ("shy", pytest.approx((8.0, 4.5)))
