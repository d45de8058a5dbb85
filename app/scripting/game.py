"""A game that a program plays. Every public name here is promised to users."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, cast

import numpy as np
from numpy.typing import NDArray

from app.model.choosing import choose_level
from app.model.errors import HellcastError
from app.model.run import new_run
from app.scripting import arguments
from app.scripting.arguments import File, public_errors
from app.scripting.command import Command, for_rules
from app.scripting.mods import load_mods
from app.scripting.observation import Observer, Seen
from app.storage.recorder import write_replay
from core import command as rules
from core.catalog.difficulty import DIFFICULTIES
from core.history.snapshot import copy_of
from core.history.trace import trace_line
from core.simulation import step

if TYPE_CHECKING:
    from core.render.image.art import Art
    from core.render.renderer import Renderer

MAX_SIDE = 4096
_IDLE = Command()


class Game:
    """One level, a tick at a time. The same level, seed and commands give the same game."""

    def __init__(
        self,
        level: int | File = 1,
        seed: int = 0,
        difficulty: str = "normal",
        god: bool = False,
        mods: Iterable[File] = (),
        *,
        armory: bool = False,
        endless: bool = False,
    ) -> None:
        """`level` is a campaign number, a file or, with `endless`, a depth."""
        seed = arguments.whole("seed", seed, arguments.LOWEST_SEED, arguments.HIGHEST_SEED)
        difficulty = arguments.one_of("difficulty", difficulty, DIFFICULTIES)
        with public_errors():
            repertoire = load_mods(arguments.sources_of(mods))
            name = arguments.level_name(level)
            mode, _, chosen = choose_level(name, repertoire, endless=bool(endless), seed=seed)
        self._run = new_run(
            mode, chosen, seed=seed, difficulty=difficulty, god=bool(god), armory=bool(armory)
        )
        self._world = self._run.begin(chosen, repertoire)
        self._observer = Observer()
        self._commands: list[rules.Command] = []
        self._renderers: list[Renderer] = []  # one, once it is wanted, shared with its copies

    @property
    def outcome(self) -> Literal["playing", "exit", "dead"]:
        return self._world.outcome

    def step(self, command: Command = _IDLE) -> list[dict[str, Any]]:
        """One tick, a sixtieth of a second. Returns its events. A finished game stays as it is."""
        if not isinstance(command, Command):
            cure = "give a hellcast.Command, such as Command(forward=1)"
            raise TypeError(f"step was given {repr(command)[:40]}; {cure}")
        world, own = self._world, for_rules(command)
        if world.outcome == "playing":
            self._commands.append(own)
        events = step(world, own)
        if world.faults:
            faults, world.faults = world.faults, []
            raise HellcastError(faults[0])
        return cast(list[dict[str, Any]], list(events))

    def state(self) -> dict[str, Any]:
        """Everything, as a line of the trace has it."""
        return trace_line(self._world, deepcopy(self._world.events))

    def observe(self) -> Seen:
        """Only what the player knows."""
        return self._observer.observe(self._world)

    def copy(self) -> "Game":
        """An independent game at the same moment."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._world, twin._commands = copy_of(self._world), self._commands.copy()
        twin._world.events, twin._observer = self._world.events, Observer()
        return twin

    __copy__ = copy

    def _afresh(self, seed: int) -> "Game":
        """From the start, with the level and its textures as they are already loaded."""
        twin = self.copy()
        twin._run, twin._commands = replace(self._run, seed=seed), []
        twin._world = twin._run.begin(self._world.level, self._world.repertoire)
        return twin

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def render(self, width: int = 320, height: int = 200) -> NDArray[np.uint8]:
        """The view, with no text on it: rows, by columns, by red, green and blue."""
        from core.render.image.frame import Raster  # only a program that draws pays for these
        from core.render.renderer import Renderer

        width, height = (
            arguments.whole(*a, 1, MAX_SIDE) for a in (("width", width), ("height", height))
        )
        if not self._renderers:
            self._renderers.append(Renderer(_art()))
        # A cell is twice as tall as it is wide, so this many make each pixel square.
        raster = Raster(2 * width, height, width, height)
        pixels = self._renderers[0].view(self._world, raster, bare=True).pixels
        assert pixels is not None
        return np.stack([(pixels >> shift).astype(np.uint8) for shift in (16, 8, 0)], axis=2)

    def save_replay(self, path: File) -> None:
        """Everything from the start, for `hellcast replay`."""
        with public_errors():
            opening = self._run.begin(self._world.level, self._world.repertoire)
            write_replay(Path(path), opening, self._commands)


@cache
def _art() -> "Art":
    from app.art.library import Library
    from app.art.sources import FREEDOOM, open_wads
    from app.storage.files import data_folder
    from core.render.image.art import NoArt

    wads = open_wads(None, data_folder() / FREEDOOM)
    return Library(wads) if wads else NoArt()
