"""A mod's own search, in `hellcast search` and in play, and the handle's view of the map."""

import math
from pathlib import Path

import pytest

from app.editing.form import rows_for
from app.scripting import clock
from app.scripting.mods import load_mods
from app.scripting.source import read_source
from core.catalog import CATALOG
from hellcast import Game, HellcastError
from levels.editing.draft import Draft
from tests.app.commands.conftest import trace

EXAMPLES = Path(__file__).parents[2] / "examples"
LEVEL = '''
    map = """
    #########
    #@..#...#
    #...#...#
    #.......#
    #.......#
    #########
    """
    enemies = [{ type = "imp", at = [6.5, 1.5], state = "aware", count = 1 }]
    [types.imp]
    pathfinder = "mine"
    speed = 3
    tasks = { chase = 10 }
    '''
MOD = """
from hellcast import Pathfinder
class Mine(Pathfinder):
    name = "mine"
    def search(self, grid, start, goal):
        yield start
        {body}
"""
LONG_WAY = "return [start, (7, 4), (1, 4), goal]"
SEARCH = "search l.toml --mod m.py --algorithm mine --from 6,1 --to 1,1 --json"


@pytest.fixture
def mod(file):
    file("l.toml", LEVEL)
    return lambda body: file("m.py", MOD.format(body=body))


def walk(game, ticks):
    places = []
    for _ in range(ticks):
        game.step()
        enemy = game.state()["enemies"][0]
        places.append((enemy["x"], enemy["y"]))
    return places


def test_costs_and_parents_are_worked_out_from_what_it_yields(mod, hellcast):
    mod(f"yield (7, 2); yield (1, 4); print('noise'); {LONG_WAY}")
    code, output, errors = hellcast(SEARCH)
    assert (code, errors) == (0, "noise\n")
    assert '"cell": [7, 2], "g": 1.414213562, "h": 6.414213562, "parent": [6, 1]' in output
    assert '"cell": [1, 4], "g": null, "h": 3.0, "parent": null' in output
    assert f'"length": {math.sqrt(10) + 9:.8f}' in output


def test_a_monster_walks_the_route_as_it_was_given(mod):
    places = walk(Game("l.toml", mods=[mod(LONG_WAY)], god=True), 260)
    assert (7.5, 4.5) in places and (1.5, 4.5) in places
    assert math.dist(places[-1], (1.5, 1.5)) < 0.7


def test_a_monsters_grid_has_its_heights(file):
    level = '''
        map = """
        @....
        .....
        .....
        """
        floors = """
        444
        444
        442
        """
        enemies = [{ type = "imp", at = [3.5, 0.5], state = "aware" }]
        types.imp = { pathfinder = "hasty", speed = 3, tasks = { demon_chase = 20, chase = 10 } }
        '''
    game = Game(file("l.toml", level), mods=[EXAMPLES / "pathfinders.py"], god=True)
    places = walk(game, 240)
    assert any(y > 2 for _, y in places) and math.dist(places[-1], (0.5, 0.5)) < 1.5


def test_a_monster_with_no_route_stands(mod):
    game = Game("l.toml", mods=[mod("return None")])
    assert set(walk(game, 30)) == {(6.5, 1.5)}
    assert game.state()["enemies"][0]["search"] == "unreachable"


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("while True: yield start", "yielded 50,000 cells without returning"),
        ("return [start, goal]", "the route from 6,1 to 1,1 goes through the wall at 4,1"),
        ("return [start, (5, 2), (4, 3), (3, 3), goal]", "the route from 5,2 to 4,3"),
        ("return [goal, start]", "runs from 1,1 to 6,1, not from 6,1 to 1,1"),
        ("return []", "an empty route"),
        ("return True", "returned True"),
        ("yield (1.5, 2)", "(1.5, 2) is not a cell"),
        ("yield (-1, 2)", "-1,2 is off the map"),
    ],
)
def test_a_fault_has_its_line_wherever_it_is_run(mod, hellcast, body, said):
    mod(body)
    for line in (SEARCH, "sim l.toml --mod m.py --seconds 1"):
        code, _, errors = hellcast(line)
        assert code == 2
        assert errors.startswith("hellcast: m.py:6: ") and said in errors
        assert errors.endswith("(in the pathfinder mine)\n")


def test_a_search_that_never_yields_runs_out_of_time(mod, monkeypatch):
    game = Game("l.toml", mods=[mod("while True: pass")])
    monkeypatch.setattr(clock, "TURN_SECONDS", 0.1)
    with pytest.raises(HellcastError, match=r"m.py:6: the mod did not return within 0.1 s"):
        walk(game, 5)


def test_a_replay_needs_the_mod_and_verifies_with_it(mod, hellcast):
    mod(LONG_WAY)
    assert hellcast("sim l.toml --mod m.py --seconds 5 --every 600 --record r.replay")[0] == 0
    assert hellcast("replay r.replay --verify --mod m.py")[0] == 0
    code, _, errors = hellcast("replay r.replay --verify")
    assert code == 2 and "needs a mod's pathfinder: 'mine'" in errors


def test_check_the_catalog_tuning_and_the_form_know_the_key(mod, hellcast, file):
    mod(LONG_WAY)
    code, _, errors = hellcast("check l.toml")
    assert code == 2 and 'unknown pathfinder "mine"' in errors and "--mod FILE" in errors
    assert '"pathfinder": "mine"' in hellcast("catalog imp --level l.toml --mod m.py --json")[1]
    file("steers.toml", LEVEL + "routes = false")
    assert "never uses this" in hellcast("check steers.toml --mod m.py")[2]
    file("plain.toml", LEVEL.replace('"mine"', '""'))
    lines = trace(hellcast, "sim plain.toml --mod m.py --seconds 0.1 --tune 0:imp.pathfinder=mine")
    assert lines[-1]["enemies"][0]["route"][0] == [7.5, 4.5]

    draft = Draft(Path("l.toml").read_text(), "l.toml", load_mods([read_source("m.py")]), CATALOG)
    rows = {row.path[-1]: row for row in rows_for(draft, ("types", "imp"))}
    assert (draft.faults, rows["pathfinder"].choices) == ([], ('""', "mine"))


def test_a_built_in_name_is_refused(file):
    with pytest.raises(HellcastError, match="Hellcast has a pathfinder called astar"):
        Game(1, mods=[file("m.py", MOD.replace('"mine"', '"astar"').format(body="pass"))])


@pytest.mark.parametrize("radius", [0.3, 0.7])
def test_the_examples_race_and_bring_a_monster_of_any_width_round(hellcast, file, radius):
    level = (EXAMPLES / "pathfinders.toml").read_text("utf-8")
    wide = f'pathfinder = "theta"\nradius = {radius}\nspeed = 6'
    level = level.replace("#.@.........#", "#.........@.#")
    file("l.toml", level.replace('pathfinder = "theta"', wide).replace("13.5, 5.5", "14.0, 5.5"))
    file("m.py", (EXAMPLES / "pathfinders.py").read_text("utf-8"))
    algorithms = "--algorithm astar --algorithm hasty --algorithm theta"
    astar, hasty, theta = trace(hellcast, f"search l.toml --mod m.py --to 15,5 {algorithms} --json")
    assert theta["length"] < astar["length"] <= hasty["length"]
    game = Game("l.toml", mods=["m.py"], god=True)
    assert math.dist(walk(game, 300)[-1], (10.5, 5.5)) < 1.5


def test_a_task_reads_the_map_and_shows_its_own_route(file):
    file("l.toml", LEVEL.replace('pathfinder = "mine"', "").replace("chase", "own"))
    task = """
        from hellcast import Task
        class Own(Task):
            name = "own"
            def run(self, me):
                assert me.map[1] == "#...#...#"
                assert me.fits((5.5, 1.5)) and not me.fits((5.1, 1.5)) and not me.fits((99, 1))
                if me.time < 0.05:
                    me.show_route([(6.5, 3.5), (1.5, 3.5)])
                else:
                    me.route_to((7.5, 1.5))
        """
    game = Game("l.toml", mods=[file("m.py", task)])
    assert walk(game, 1) == [(6.5, 1.5)]
    assert game.state()["enemies"][0]["route"] == [[6.5, 3.5], [1.5, 3.5]]
    assert walk(game, 40)[-1] == (7.5, 1.5)
