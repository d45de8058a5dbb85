"""After any walk through screens and sizes, the terminal shows what a full repaint would."""

import asyncio
import random

import pytest
from textual import events
from textual.driver import Driver
from textual.geometry import Size

from app.model.run import new_run
from app.play.places import Game
from app.play.session import Session
from app.play.viewer import Viewer
from app.runtime.environment import Environment
from app.screens.catalog.browser import CatalogScreen
from app.screens.play.game import DEATH_PAUSE_TICKS
from app.screens.router import HellcastApp
from app.terminal.reports import Key
from tests.drawn import drawn_level, enemy, hall
from tests.emulator import Emulator
from widgets.base.text_panel import Span

SIZES = [(80, 24), (104, 38), (150, 40), (30, 10)]
KEYS = ["f3", "f3", "m", "f", "[", "f1", "f2", "escape", "escape", "o", "g", "tab", "f4", "right"]


class Walk:
    def __init__(self, monkeypatch, size):
        self.sent, self.size, self.monkeypatch, walk = b"", size, monkeypatch, self

        class Wire(Driver):
            def write(self, data):
                walk.sent += data.encode()

            def start_application_mode(self):
                walk.resize(size)

            disable_input = stop_application_mode = lambda self: None

        killer = {"cyber": {"damage": 99, "windup": 0.2}}
        level = drawn_level(
            hall(), name="地獄の門", enemies=[enemy("cyber", (9.5, 4.5))], types=killer
        )
        game = Game(Session.starting(new_run("practice", level), level))
        self.app = app = HellcastApp(Environment({"sound": False, "colors": "256"}), game)
        app.driver_class, app.frames.start = Wire, lambda: None
        app.costs.frame_drawn, app.connection.has_room = lambda _: None, lambda: True
        app.connection.write = lambda data: setattr(self, "sent", self.sent + data)

    def resize(self, size):
        self.size, self.sent = size, b""  # a terminal may do anything to its contents
        self.app.post_message(events.Resize(Size(*size), Size(*size)))

    async def press(self, name, dice):
        """Beats fall between Textual's own steps, wherever the dice say."""
        self.app.intercept(Key(name))
        for _ in range(dice.randrange(4)):
            await asyncio.sleep(dice.choice([0, 0, 0.02]))
            self.app.beat(1)

    async def settled(self, pilot):
        with self.monkeypatch.context() as patch:
            for holder in (Viewer, CatalogScreen):
                patch.setattr(holder, "advance", lambda *_: None)
            before = None
            while before != self.sent:
                before = self.sent
                for _ in range(2):
                    await asyncio.sleep(0.04)
                    await pilot.pause()
                    self.app.beat(10)
        terminal = Emulator(*self.size)
        terminal.feed(b"\x1b[?7l" + self.sent)
        cells = (terminal.cell(x, y) for y in range(self.size[1]) for x in range(self.size[0]))
        return terminal.text, [(cell.bg, cell.data.strip() and cell.fg) for cell in cells]

    async def check(self, pilot):
        seen, self.sent = await self.settled(pilot), b""
        self.app.repaint()
        assert seen == await self.settled(pilot)
        return seen[0]


@pytest.mark.parametrize("seed", range(3))
async def test_a_random_walk(monkeypatch, seed):
    dice, walk = random.Random(seed), Walk(monkeypatch, SIZES[seed])
    async with walk.app.run_test(headless=False) as pilot:
        for _ in range(3):
            if dice.random() < 0.5:
                walk.resize(dice.choice([size for size in SIZES if size != walk.size]))
            for key in dice.choices(KEYS, k=4):
                await walk.press(key, dice)
            await walk.check(pilot)


async def test_the_catalog_scrolled(monkeypatch):
    walk = Walk(monkeypatch, SIZES[0])
    async with walk.app.run_test(headless=False) as pilot:
        await pilot.pause()
        for key in ("f2", "right", "right"):
            walk.app.intercept(Key(key))
            seen = await walk.check(pilot)
        assert "tasks and traits" in seen


@pytest.mark.parametrize("seed", range(2))
async def test_the_panel_after_a_death(monkeypatch, seed):
    dice, walk = random.Random(seed), Walk(monkeypatch, SIZES[2])
    async with walk.app.run_test(headless=False) as pilot:
        await pilot.pause()
        walk.app.screen.viewer.jump(1000)
        walk.app.screen.debugger.frozen = False
        walk.app.beat(DEATH_PAUSE_TICKS)
        assert "You died" in await walk.check(pilot)
        for key in ("down", "enter"):
            await walk.press(key, dice)
        assert "1 of 4" in await walk.check(pilot)
        await walk.press("m", dice)  # This ends the tour, and shows the map.
        seen = await walk.check(pilot)
        for part in ("Cyberdemon #0", "0 cyberdemon", "its reach", "地獄の門"):
            assert part in seen, seen


async def test_text_that_changes_just_after_a_layout_is_painted(monkeypatch):
    walk = Walk(monkeypatch, SIZES[0])
    async with walk.app.run_test(headless=False) as pilot:
        await pilot.pause()
        walk.app.intercept(Key("f2"))
        await walk.check(pilot)
        screen, heading = walk.app.screen, walk.app.screen.inspector.heading
        screen._refresh_layout()
        heading.set_lines([[Span("only just changed")]])
        heading._repaint_required = False
        screen._dirty_widgets.add(heading)  # as when its message is read before that paint
        assert "only just changed" in (await walk.settled(pilot))[0]
