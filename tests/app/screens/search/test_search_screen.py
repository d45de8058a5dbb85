"""Stepping through searches with the keys and the mouse."""

import pytest

from app.play.places import Searches
from app.screens.search import panels
from app.screens.search.screen import SearchScreen
from app.screens.search.stepper import Stepper
from app.searches import words
from app.searches.board import LevelBoard
from app.searches.race import END, LevelRace
from app.terminal.reports import Mouse
from core.behaviour import Exploration, Pathfinder
from core.navigation.study.textbook import ALGORITHMS
from tests.app.piloting import playing, showing
from tests.drawn import drawn_level, enemy
from widgets.search.view import ZOOMS

TRAP = """
#########
#.......#
#...##..#
#.@..#..#
#...##..#
#########
"""


def race_on(drawing=TRAP, names=tuple(ALGORITHMS), goal=(7, 3), pathfinders=None, **keys):
    board = LevelBoard(drawn_level(drawing, **keys))
    return LevelRace("Trap", board, board.choose_ends(None, goal), names, pathfinders or {})


async def mouse(game, kind, cell, button=1):
    stepper = game.screen.stepper
    column, row = stepper.view.place_of(cell)
    pane = stepper.panes[stepper.selected]
    corner = game.screen.picture.place
    game.app.intercept(
        Mouse(kind, corner.x + pane.left + column, corner.y + pane.top + row, button)
    )
    await game.wait()


async def test_four_searches_are_stepped_explained_and_compared_at_80x24():
    race = race_on()
    async with showing(Searches(race), graphics="ascii", colors="none") as game:
        await game.press(".", ".", ",")
        assert "takes 3,3 next: it has the least g + h (1.0 + 4.0 = 5.0)." in game.text
        assert "it is the nearest to the start (g = 1.0)" in game.text
        assert "it has waited longest (since step 1)" in game.text
        assert "it looks the nearest to the goal (h = 4.0)" in game.text
        assert game.text.count("1 closed, 8 open") == 4
        await game.press("up")
        assert "2,2 open since step 1: g 1.0, h 5.4, parent 2,3." in game.text
        await game.press("end")
        assert "found the shortest route, 7.8" in game.text and ": the fewest." in game.text
        await game.press("space", ticks=12)
        assert race.position == 2
        await game.press("f1")
        assert "parents lead back to the start" in game.text


async def test_the_mouse_and_the_keys_move_the_ends_and_draw_walls():
    race = race_on(names=["astar"])
    async with showing(Searches(race)) as game:
        await game.press("end")
        await mouse(game, "down", (7, 3))
        await mouse(game, "move", (5, 3))  # The goal stays out of this wall.
        assert race.goal == (7, 3)
        await mouse(game, "move", (7, 1))
        await mouse(game, "up", (7, 1))
        assert race.records[0].route[-1] == (7, 1) and race.is_at_end
        await mouse(game, "down", (6, 1))
        await mouse(game, "move", (6, 4))
        await mouse(game, "up", (6, 4))
        assert all(race.board.is_solid((6, y)) for y in range(1, 5))
        assert "so it has no route" in game.text
        await game.press("w", "s")
        assert (race.start, race.records[0].outcome) == ((6, 4), "found")
        await game.press("r")
        assert (race.start, race.goal, race.board.is_solid((6, 1))) == ((2, 3), (7, 3), False)


async def test_the_panel_steps_through_an_enemys_search_and_its_smoothing():
    level = drawn_level(TRAP, enemies=[enemy("imp", (6.5, 3.5), "aware")])
    async with playing(level, debug=True) as game:
        world = game.world
        while not world.enemies[0].last_search and world.tick < 300:
            await game.wait(4)
        await game.insist(";")
        tick = world.tick
        assert isinstance(game.screen, SearchScreen)
        assert "its last search" in game.text and "least g + h" in game.text
        await game.press("w", "end")
        assert "leaves out each corner" in game.text and "•" in game.text
        await game.press(",")
        assert "Smoothing comes next" in game.text.replace("\n", " ") and "•" not in game.text
        assert world.tick == tick
        await game.press("escape")
        assert game.world is world


def test_g_and_h_are_written_in_the_cells_where_there_is_room():
    race = race_on(names=["astar"])
    stepper = Stepper(race)
    race.work()
    race.go_to(2)
    text = "\n".join(panels.maps(stepper, (80, 20)).lines())
    assert " ← 2 " in text and "g 1.4" in text and "h 4.4" in text


@pytest.mark.parametrize("size", [(40, 3), (81, 16)])
def test_every_zoom_draws_a_large_map_with_heights(size):
    rows = ["@" + "." * 59, *["..#.=" * 12] * 39]
    race = race_on("\n".join(rows), goal=(58, 39), floors="..22446")
    race.work(None)
    stepper = Stepper(race)
    for position in (30, END):
        race.go_to(position)
        for level in range(len(ZOOMS)):
            stepper.lay_out(size)
            stepper.view.level = level
            stepper.view.reveal(race.goal, margin=0)
            frame = panels.maps(stepper, size)
            assert frame.glyph.shape == size[::-1]
            assert size[1] < 16 or any("G" in line[1:] for line in frame.lines()[1:])


def test_a_ledge_is_drawn_and_explained_and_a_stair_is_not():
    race = race_on("@...", names=["astar"], goal=(1, 0), floors=".28a")
    stepper = Stepper(race)
    stepper.cursor = (1, 0)
    said = "".join(
        span.text for line in panels.sentences(stepper, 78, is_tall=False) for span in line
    )
    assert "No step east: the ledge is 1.2 high, and it can climb only 0.4." in said
    stepper.cursor = None
    assert "".join(panels.maps(stepper, (8, 2)).lines()).count("▐") == 1


def test_a_wall_that_is_rubbed_out_is_level_with_the_floor_beside_it():
    race = race_on("@.#..", names=["astar"], goal=(4, 0), floors="66.66")
    race.draw([(2, 0)], solid=False)
    race.work()
    assert race.records[0].outcome == "found"


async def test_a_fault_is_shown_after_the_steps_that_led_to_it():
    class Broken(Pathfinder):
        def explore(self, graph, start, goal):
            return Exploration([start], [], "m.py:6: it broke")

    race = race_on(names=["astar", "mine"], pathfinders={"mine": Broken()})
    async with showing(Searches(race)) as game:
        await game.press("end")
        assert "failed: m.py:6: it broke" in game.text and "found a route 7.8 long" in game.text
        assert game.app.environment.exit_messages == ["m.py:6: it broke"]


async def test_a_search_alone_names_the_open_cells_that_it_passes_over():
    race = race_on(names=("astar",))
    async with showing(Searches(race)) as game:
        assert "Behind it" not in game.text
        await game.press(".")
        assert "Behind it: 3,2 (5.8), 3,4 (5.8), 2,2 (6.4) and 4 more." in game.text
        await game.press("end")
        assert words.rivals(race.records[0], race.position) == ""


@pytest.mark.parametrize(("name", "rule"), [("astar", "least h"), ("dijkstra", "oldest")])
async def test_a_tie_is_explained(name, rule):
    async with showing(Searches(race_on(names=(name,), goal=(7, 1)))) as game:
        await game.press(".")
        assert f"The {rule} wins ties. Behind it:" in game.text


async def test_a_slow_link_never_smears_the_maps():
    async with showing(Searches(race_on()), (160, 45)) as game:
        await game.press("end")
        picture = game.screen.picture
        picture.reset()
        picture.changes(100, game.screen.region, [])
        exact = game.app.terminal_display.fit(picture.frame)
        assert (picture._canvas.shown.bg == exact.bg).all()
