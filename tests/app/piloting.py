"""The app under Textual's pilot, with the test rather than the clock giving the beat."""

import asyncio
from contextlib import asynccontextmanager

from app.model.run import new_run
from app.play.places import Game
from app.play.session import Session
from app.runtime.environment import Environment
from app.screens.menus.animated import AnimatedMenu
from app.screens.router import HellcastApp
from app.terminal.decoder import Decoder
from app.terminal.driver import GameDriver
from core.ai.built_in import BUILT_IN
from tests.looking import text_of
from widgets.base.picture import Picture
from widgets.base.text_panel import TextPanel


class Player:
    def __init__(self, app, pilot):
        self.app, self.pilot, self._ticks = app, pilot, 0
        app.now = lambda: self._ticks / 60

    @property
    def screen(self):
        return self.app.screen

    @property
    def world(self):
        return self.screen.world

    async def wait(self, ticks=1):
        await self.pilot.pause()
        self._ticks += ticks
        self.app.beat(ticks)
        await self.pilot.pause()

    async def press(self, *keys, ticks=1):
        for key in keys:
            await self.pilot.press(key)
            await self.wait(ticks)

    async def insist(self, key):
        """Press a key that costs the score, read the warning, and press it again."""
        await self.press(key)
        self._ticks += 60  # The clock moves on, so that the key is not taken to be held.
        await self.press(key)

    async def burst(self, keys):
        """Send what a terminal would for these keys, all in one read, through the real driver."""
        driver = GameDriver(self.app)
        driver.input.put(Decoder().feed(keys.encode()))
        while not driver.input.is_idle:
            await asyncio.sleep(0)
        await self.wait()

    async def choose(self, label):
        if isinstance(self.screen, AnimatedMenu):
            self.screen.hurry()
        options = self.screen.options
        options.highlighted = next(
            n for n, o in enumerate(options.options) if label in o.prompt.plain
        )
        await self.press("enter")

    async def click(self, text):
        """On a piece of a panel's text."""
        for panel in self.screen.query(TextPanel):
            for row, line in enumerate(panel.text.split("\n")):
                if text in line and panel.size.area:
                    corner = panel.content_region.offset
                    await self.pilot.click(offset=corner + (line.index(text), row))  # noqa: RUF005
                    return await self.wait()
        raise AssertionError(f"{text!r} is not on screen:\n{self.text}")

    @property
    def lines(self):
        """Return the characters on each row of the window, as Textual composes them."""
        return [strip.text for strip in self.screen._compositor.render_strips()]

    @property
    def text(self):
        """Return what the visible panels and pictures say."""
        panels = [
            line[: panel.size.width]
            for panel in self.screen.query(TextPanel)
            for line in panel.text.split("\n")[: panel.size.height]
        ]
        pictures = [text_of(p.frame) for p in self.screen.query(Picture) if p.fits()]
        return "\n".join(panels + pictures)


@asynccontextmanager
async def showing(place, size=(80, 24), repertoire=BUILT_IN, **settings):
    app = HellcastApp(Environment({"sound": False, **settings}), place)
    app.environment.repertoire = repertoire
    app.frames.start = lambda: None
    async with app.run_test(size=size) as pilot:
        player = Player(app, pilot)
        await player.wait()
        await player.wait(10)
        yield player


def playing(level, size=(80, 24), *, debug=False, mode="custom", **run_keys):
    run = new_run(mode, level, **run_keys)
    return showing(Game(Session.starting(run, level), debug=debug), size)
