"""`make pictures`: takes the README's pictures from the real app, with the bot at the controls."""

import asyncio
import os
import tempfile
from pathlib import Path

from PIL import Image
from textual.pilot import Pilot

from app.model.run import new_run
from app.play.places import Catalog, Game, Place
from app.play.session import Session
from app.runtime.environment import Environment
from app.screens.base import BaseScreen
from app.screens.play.game import GameScreen
from app.screens.router import HellcastApp
from core.base.clock import TICK, ticks
from core.bot import HUMAN, Bot
from core.catalog import CATALOG
from core.command import Command
from levels.campaign import campaign_level
from tools.screen_image import screen_image

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
CLIP_LEVEL, CLIP_START, CLIP_FRAMES, TICKS_PER_FRAME = 13, ticks(0.1), 30, 7
PANEL_LEVEL = 13


class BotScreen(GameScreen):
    def __init__(self, session: Session, *, debug: bool) -> None:
        super().__init__(session, debug=debug)
        self._bot = Bot(1, HUMAN)

    def command_at(self, now: float) -> Command:
        return self._bot.command(self.world)


class BotApp(HellcastApp):
    def screen_for(self, place: Place) -> BaseScreen:
        if isinstance(place, Game):
            return BotScreen(place.session, debug=place.debug)
        return super().screen_for(place)


def _game(number: int, *, debug: bool = False) -> Game:
    level = campaign_level(number)
    return Game(Session.starting(new_run("campaign", level, number=number, seed=1), level), debug)


def _app(place: Place) -> HellcastApp:
    settings = {"colors": "truecolor", "graphics": "sprites", "cells": "octant", "sound": False}
    return BotApp(Environment(settings), place)


async def _shoot(pilot: Pilot[None], app: HellcastApp, passed: int) -> Image.Image:
    app.frames.stop()
    app.beat(passed)
    await pilot.pause()
    return screen_image(app.screen)


async def _clip() -> None:
    app = _app(_game(CLIP_LEVEL))
    async with app.run_test(size=(110, 28)) as pilot:
        await _shoot(pilot, app, CLIP_START)
        images = [await _shoot(pilot, app, TICKS_PER_FRAME) for _ in range(CLIP_FRAMES)]
    first, *rest = (image.quantize(64, Image.Quantize.MAXCOVERAGE, kmeans=1) for image in images)
    duration = round(1000 * TICKS_PER_FRAME * TICK)
    first.save(FOLDER / "play.gif", save_all=True, append_images=rest, duration=duration, loop=0)


async def _panel() -> None:
    app = _app(_game(PANEL_LEVEL, debug=True))
    async with app.run_test(size=(160, 45)) as pilot:
        screen = app.screen
        assert isinstance(screen, BotScreen)
        app.frames.stop()
        world = screen.world
        while (
            not (warning := [e for e in world.enemies if e.warning and e.sees])
            and world.outcome == "playing"
        ):
            screen.advance(1, 0)
        screen.debugger.select(warning[0].id)
        screen.redraw()
        await _shoot(pilot, app, 1)
        screen.redraw()
        (await _shoot(pilot, app, 1)).quantize(256, Image.Quantize.FASTOCTREE).save(
            FOLDER / "ai-panel.png"
        )


async def _catalog() -> None:
    app = _app(Catalog(CATALOG, first="baron"))
    async with app.run_test(size=(160, 45)) as pilot:
        await pilot.pause()
        (await _shoot(pilot, app, 1)).quantize(256, Image.Quantize.FASTOCTREE).save(
            FOLDER / "catalog.png"
        )


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as os.environ["HELLCAST_HOME"]:
        for take in (_clip, _panel, _catalog):
            asyncio.run(take())


if __name__ == "__main__":
    main()
