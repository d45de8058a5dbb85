"""Takes the manual's pictures from the real app, with the bot playing: `make pictures`."""

import asyncio
import os
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import cast

from PIL import Image
from textual.pilot import Pilot

from app.commands.preparing import prepare_to_draw
from app.model.run import new_run
from app.play.places import Catalog, Game, Place
from app.play.session import Session
from app.runtime.environment import Environment
from app.screens.base import BaseScreen
from app.screens.play.game import GameScreen
from app.screens.router import HellcastApp
from app.terminal.abilities import Abilities
from core.ballistics.aim import in_line
from core.base.clock import TICK, ticks
from core.bot import HUMAN, Bot
from core.catalog import CATALOG
from core.command import Command
from core.enemy import Enemy
from core.world import World
from levels.campaign import campaign_level
from levels.reader import read_level
from tools.screen_image import CELL_HEIGHT, CELL_WIDTH, screen_image

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
# The film joins these scenes. Each is a level, and the seconds for which the bot has played it.
# A scene that begins at 0 is a slow walk from the level's start instead.
SCENES = ((1, 0), (3, 20), (11, 12), (10, 0))
STROLL = Command(forward=0.3)
SCENE_FRAMES = 26
PANEL_LEVEL = 12
PANEL_START = ticks(20)  # The panel's picture is of the first warning after this.
TICKS_PER_FRAME = 4
HEIGHTS_LEVEL = Path(__file__).parent.parent / "examples" / "heights.toml"
HEIGHTS_VIEWPOINT = (20.4, 9.6)
HEIGHTS_FACING = 215.0


class BotScreen(GameScreen):
    strolls = False

    def __init__(self, session: Session, *, debug: bool) -> None:
        super().__init__(session, debug=debug)
        self._bot = Bot(1, HUMAN)

    def command_at(self, now: float) -> Command:
        return STROLL if self.strolls else self._bot.command(self.world)


class BotApp(HellcastApp):
    def screen_for(self, place: Place) -> BaseScreen:
        if isinstance(place, Game):
            return BotScreen(place.session, debug=place.debug)
        return super().screen_for(place)


def _game(number: int, *, debug: bool = False) -> Game:
    level = campaign_level(number)
    # A scored run would announce that going back to its start had cost the score.
    run = replace(new_run("campaign", level, number=number, seed=1), scored=False)
    return Game(Session.starting(run, level), debug)


def _app(place: Place, *, pixels: bool = False, bot: bool = True) -> HellcastApp:
    settings = {"colors": "truecolor", "graphics": "sprites", "cells": "octant", "sound": False}
    kind = BotApp if bot else HellcastApp
    app = kind(Environment(settings | {"pixels": "kitty" if pixels else "off"}), place)
    app.connection.abilities = Abilities(
        kitty=pixels, shares_memory=pixels, cell_size=(CELL_WIDTH, CELL_HEIGHT)
    )
    return app


async def _screenshot(pilot: Pilot[None], app: HellcastApp, passed: int) -> Image.Image:
    """Advance the app by `passed` ticks, and return its screen as an image."""
    app.frames.stop()
    app.beat(passed)
    app.outbox.clear()  # No terminal is there to take the images.
    await pilot.pause()
    return screen_image(app.screen)


def _save_still(image: Image.Image, name: str) -> None:
    image.quantize(256, Image.Quantize.FASTOCTREE).save(FOLDER / name)


async def _scene(number: int, seconds: float) -> list[Image.Image]:
    app = _app(_game(number), pixels=True)
    async with app.run_test(size=(128, 28)) as pilot:
        app.frames.stop()
        screen = cast(BotScreen, app.screen)
        screen.strolls = seconds == 0
        if screen.strolls:
            screen.session.seek(0)  # However long the app took to start, nobody has moved yet.
        await _screenshot(pilot, app, 1)
        for _ in range(ticks(seconds)):
            screen.advance(1, 0)
        return [await _screenshot(pilot, app, TICKS_PER_FRAME) for _ in range(SCENE_FRAMES)]


async def _clip() -> None:
    first, *rest = [frame for scene in SCENES for frame in await _scene(*scene)]
    duration = round(1000 * TICKS_PER_FRAME * TICK)
    first.save(
        FOLDER / "play.webp", save_all=True, append_images=rest, duration=duration, quality=35
    )


def _enemies_warning(world: World) -> list[Enemy]:
    """Return the enemies ahead that are about to attack, and far enough off to be seen whole."""
    ahead = in_line(world, 6)
    return [enemy for enemy in ahead if enemy.warning and world.distance_to_player(enemy) > 2.5]


async def _panel() -> None:
    app = _app(_game(PANEL_LEVEL, debug=True))
    async with app.run_test(size=(160, 45)) as pilot:
        screen = app.screen
        assert isinstance(screen, BotScreen)
        app.frames.stop()
        world = screen.world
        while world.outcome == "playing" and (
            world.tick < PANEL_START or not _enemies_warning(world)
        ):
            screen.advance(1, 0)
        screen.debugger.select(_enemies_warning(world)[0].id)
        screen.redraw()
        await _screenshot(pilot, app, 1)
        screen.redraw()
        _save_still(await _screenshot(pilot, app, 1), "ai-panel.png")


async def _blocks() -> None:
    app = _app(_game(1), bot=False)
    async with app.run_test(size=(160, 40)) as pilot:
        await pilot.pause()
        _save_still(await _screenshot(pilot, app, 1), "blocks.png")


async def _catalog() -> None:
    app = _app(Catalog(CATALOG, first="sleipnir"))
    async with app.run_test(size=(160, 45)) as pilot:
        await pilot.pause()
        _save_still(await _screenshot(pilot, app, 1), "catalog.png")


async def _heights() -> None:
    level = read_level(HEIGHTS_LEVEL)
    level = replace(level, entry=HEIGHTS_VIEWPOINT, facing=HEIGHTS_FACING, hint="")
    session = Session.starting(new_run("custom", level, seed=1), level)
    app = _app(Game(session, debug=False), pixels=True, bot=False)
    async with app.run_test(size=(128, 32)) as pilot:
        app.frames.stop()
        await pilot.pause()
        session.seek(0)  # However long the app took to start, nobody has moved yet.
        _save_still(await _screenshot(pilot, app, 1), "heights.png")


def main() -> None:
    prepare_to_draw()
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["HELLCAST_HOME"] = home
        for take in (_clip, _blocks, _panel, _catalog, _heights):
            asyncio.run(take())


if __name__ == "__main__":
    main()
