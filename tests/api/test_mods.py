import json
import pickle
import sys
from pathlib import Path

import pytest

from app.model.run import new_run
from app.play.places import Catalog, Game
from app.play.session import Session
from app.scripting.mods import load_mods
from app.scripting.source import read_source
from app.storage.files import StorageError
from app.storage.saves import find_saves, read_save, write_quick_save
from core.history.timeline import Timeline
from core.simulation import new_world, step
from hellcast import Command, HellcastError
from hellcast import Game as PublicGame
from levels.reader import parse_level, read_level
from tests.app.commands.conftest import trace
from tests.app.piloting import showing
from tests.core.menagerie import commands
from tests.drawn import enemy, hall, level_text, only, run

EXAMPLES = Path(__file__).parents[2] / "examples"
MOD, LEVEL = EXAMPLES / "tactics.py", EXAMPLES / "tactics.toml"
TACTICS = load_mods([read_source(MOD)])


def tactics():
    return new_world(read_level(LEVEL, TACTICS), god=True, repertoire=TACTICS)


@pytest.mark.parametrize("seed", range(6))
def test_flee_as_a_mod_moves_just_as_the_built_in_one_does(seed):
    text = LEVEL.read_text().replace("0.6", "1").replace("hp = 6", "hp = 60")
    worlds = [
        new_world(parse_level(t, "l", TACTICS), seed=seed, god=True, repertoire=TACTICS)
        for t in (text, text.replace("bolt", "flee"))
    ]
    tasks = set()
    for world in worlds:
        world.enemies[1].hp = 50
    for command in commands(seed, 700):
        for world in worlds:
            step(world, command)
        assert (
            len({(w.enemies[1].at, w.enemies[1].facing, w.enemies[1].phase) for w in worlds}) == 1
        )
        tasks.add(worlds[0].enemies[1].task)
    assert "bolt" in tasks and not worlds[0].faults


def test_a_mod_can_warn_and_throw():
    world = tactics()
    run(world, 10)
    assert world.enemies[1].warning and only(run(world, 40), "bolt", enemy=1)


def test_its_memory_is_kept_by_rewinding_and_saves(home):
    timeline = Timeline.starting_from(tactics())
    for command in commands(1, 300):
        timeline.play(command)
    end = timeline.world
    assert end.enemies[0].memory["Notes"].by_task["shy"]["steps"] > 0
    timeline.seek(130)
    timeline.seek(300)
    assert timeline.world == end and timeline.world is not end
    write_quick_save(new_run("custom", end.level), end)
    assert find_saves(repertoire=TACTICS)[0][0].world == end
    with pytest.raises(StorageError, match=r"needs a mod's task: .*'shy'.*--mod"):
        read_save(next(home.rglob("quick.save")))


def test_every_command_takes_it_and_none_loads_it_unasked(hellcast):
    line = f"sim {LEVEL} --seconds 2 --why --tune 1:imp.tasks.lob=9 --record r"
    assert trace(hellcast, f"{line} --mod {MOD}")[-1]["enemies"][0]["tasks"][0]["key"] == "shy"
    others = ("replay r --verify --json", f"check {LEVEL}", f"catalog --json --level {LEVEL}")
    for line in (*others, f"duel mouse imp --level {LEVEL} --json --seeds 1"):
        assert hellcast(f"{line} --mod {MOD}")[0] == hellcast(f"--mod {MOD} {line}")[0] == 0
        code, _, errors = hellcast(line)
        assert code == 2 and "shy" in errors and "--mod" in errors
    assert json.loads(hellcast(f"{others[0]} --mod {MOD}")[1])["assists"] == ["mod", "tune"]


async def test_it_shows_in_the_catalog_and_the_panel_and_can_be_tuned_in():
    async with showing(
        Catalog(tactics().types, first="mouse"), (160, 60), repertoire=TACTICS
    ) as game:
        assert "Shy: backs away" in game.text
        await game.press("enter", ticks=10)
        assert "Shy" in game.text
        await game.press("u")
        await game.choose("Add a task")
        await game.choose("Lob")
        assert "lob" in game.screen._viewer.world.types["mouse"].tasks


def faulty(file, hook, body):
    file(
        "l.toml",
        level_text(
            hall(), enemies=[enemy("imp", (5.5, 4.5))], types={"imp": {"tasks": {"odd": 1}}}
        ),
    )
    head = "from hellcast import Task\nclass Odd(Task):\n  name = 'odd'\n"
    return file("m.py", f"{head}  def {hook}(self, me):\n    {body}\n")


@pytest.mark.parametrize(
    ("hook", "body", "words"),
    [
        ("run", "1 / 0", "m.py:5: ZeroDivisionError"),
        ("run", "exit()", "m.py:5: SystemExit"),
        ("run", "me.walk_toward(me.target)", "m.py:5: .*not a point"),
        ("run", "me.memory['a'] = {1}", "m.py:4: .*cannot be saved"),
        ("run", "me.memory['a'] = me.memory", "keep less"),
        ("blocked", "me.walk_toward((1, 1))", "move it to run"),
        ("blocked", "me.memory['a'] = 1", "may not use me.memory"),
        ("blocked", "return True", "return a reason"),
        ("sense", "me.start('t', -1)", "from 0 to"),
    ],
)
def test_a_fault_in_a_task_gives_its_file_and_line(file, hook, body, words):
    with pytest.raises(HellcastError, match=words):
        PublicGame("l.toml", mods=[faulty(file, hook, body)]).step(Command())


def test_a_task_moves_its_body_one_stride_a_tick_whatever_it_asks(file):
    game = PublicGame(
        "l.toml", mods=[faulty(file, "run", "[me.walk_toward((1e9, 4.5)) for _ in 'abc']")]
    )
    game.step()
    assert game.state()["enemies"][0]["x"] == pytest.approx(5.5 + 1 / 60)


def test_what_a_mod_prints_stays_out_of_the_trace(file, hellcast):
    code, output, errors = hellcast(
        f"sim l.toml --seconds 0.1 --mod {faulty(file, 'run', 'print(7)')}"
    )
    assert (code, len(list(map(json.loads, output.splitlines()))), errors) == (0, 7, "7\n" * 6)


async def test_in_play_a_fault_pauses_the_game_once(file):
    repertoire = load_mods([read_source(faulty(file, "run", "1 / 0"))])
    level = read_level(Path("l.toml"), repertoire)
    async with showing(Game(Session.starting(new_run("custom", level), level, repertoire))) as game:
        assert "m.py:5: ZeroDivisionError" in game.text
        await game.choose("Look round")
        await game.press("f", ticks=20)
        assert game.world.tick > 20


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x = (", "m.py:1: SyntaxError"),
        ("x = 1", "no task"),
        ("from hellcast import Task\nclass A(Task): name = 'flee'", "has a task called flee"),
        ("from hellcast import Task\nclass A(Task): pass", "no usable name"),
    ],
)
def test_a_file_that_is_no_mod_is_refused(file, text, words):
    with pytest.raises(HellcastError, match=words):
        PublicGame(1, mods=[file("m.py", text)])


def test_each_mod_imports_the_files_beside_it(file, tmp_path):
    for name in ("first", "second"):
        (tmp_path / name / "kit").mkdir(parents=True)
        file(f"{name}/utils.py", f"NAME = {name!r}")
        file(f"{name}/json.py", "raise ImportError('it shadows the library')")
        file(f"{name}/kit/late.py", "def name():\n    from utils import NAME\n    return NAME")
        mod = """
            import json, utils
            from hellcast import Task
            class Own(Task):
                name = utils.NAME
                def blocked(self, me):
                    import kit.late
                    return kit.late.name()
            """
        file(f"{name}/mod.py", mod)
    repertoire = load_mods([read_source("first/mod.py"), read_source("second/mod.py")])
    world = tactics()
    for name in ("first", "second"):
        assert repertoire.tasks[name].blocked(world, world.enemies[0]) == name


def test_a_mod_can_unpickle_a_class_from_a_file_beside_it(file):
    file("learned_weights.py", "class Weights: name = 'learned'")
    mod = """
        import pickle
        from hellcast import Task
        class Own(Task):
            name = pickle.loads(b"clearned_weights\\nWeights\\n.").name
        """
    assert "learned" in load_mods([read_source(file("m.py", mod))]).tasks


def test_what_a_mod_prints_as_it_loads_stays_out_of_a_trial_s_json(file, hellcast):
    mod = faulty(file, "run", "pass\nprint('loading')")
    _, output, errors = hellcast(f"trial l.toml --mod {mod} --seeds 1 --seconds 0 --json")
    assert (len(json.loads(output)["runs"]), errors) == (1, "loading\n")


def test_a_pickled_game_carries_its_mods():
    game = PublicGame(LEVEL, god=True, mods=[MOD])
    for _ in range(30):
        game.step()
    data = pickle.dumps(game)
    del sys.modules["hellcast_script_tactics"]  # Another process would not have it.
    twin = pickle.loads(data)
    for _ in range(60):
        assert twin.step() == game.step()
    assert twin.state() == game.state()
