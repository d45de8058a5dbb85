"""Lets a program play a game. Every public name here is promised to users."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, cast

import numpy as np
from numpy.typing import NDArray

from app.model.choosing import choose_level
from app.model.errors import HellcastError
from app.model.run import new_run
from app.scripting import arguments
from app.scripting.arguments import File, public_errors
from app.scripting.clock import off_the_clock
from app.scripting.command import Command, for_rules
from app.scripting.mods import load_mods, revive_hung_tasks
from app.scripting.observation import Observer, Seen
from app.storage.recorder import write_replay
from core import command as rules
from core.catalog.difficulty import DIFFICULTIES
from core.history.snapshot import copy_of, restore, take_snapshot
from core.history.trace import trace_line
from core.simulation import step
from core.world import World

if TYPE_CHECKING:
    from core.render.renderer import Renderer

MAX_SIDE = 4096  # A picture may be this many pixels wide or high.
_IDLE = Command()


class SharedRenderer:
    """Holds the renderer of a game and all its copies, and makes it when one of them draws."""

    @cached_property
    def renderer(self) -> "Renderer":
        # This is slow the first time, and an agent or a mod that draws is not to blame for that.
        with off_the_clock():
            from app.scripting.drawing import new_renderer

            return new_renderer()


class Game:
    """Plays one level, a tick at a time. The same level, seed and commands give the same game."""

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
        """`level` is a campaign number, a file, a scenario or, with `endless`, a depth."""
        seed = arguments.whole("seed", seed, arguments.LOWEST_SEED, arguments.HIGHEST_SEED)
        difficulty = arguments.one_of("difficulty", difficulty, DIFFICULTIES)
        with public_errors():
            self._mods = arguments.sources_of(mods)
            repertoire = load_mods(self._mods)
            name = arguments.level_name(level)
            mode, _, chosen = choose_level(name, repertoire, endless=bool(endless), seed=seed)
        self._run = new_run(
            mode, chosen, seed=seed, difficulty=difficulty, god=bool(god), armory=bool(armory)
        )
        self._world = self._run.begin(chosen, repertoire)
        self._observer = Observer()
        self._commands: list[rules.Command] = []
        self._shared = SharedRenderer()

    @property
    def outcome(self) -> Literal["playing", "exit", "dead"]:
        return self._world.outcome

    def step(self, command: Command = _IDLE) -> list[dict[str, Any]]:
        """Play a sixtieth of a second, and return its events. A finished game stays as it is."""
        if not isinstance(command, Command):
            cure = "give a hellcast.Command, such as Command(forward=1)"
            raise TypeError(f"step was given {arguments.quoted(command)}; {cure}")
        return self._play(for_rules(command))

    def _play(self, checked: rules.Command) -> list[dict[str, Any]]:
        """Play one tick of a command that has already been checked."""
        world = self._world
        if world.outcome == "playing":
            self._commands.append(checked)
        events = step(world, checked)
        self._raise_faults(world)
        return cast(list[dict[str, Any]], list(events))

    @staticmethod
    def _raise_faults(world: World) -> None:
        """Raise a mod's first fault, leaving the game and its copies able to go on."""
        if world.faults:
            first = world.faults[0]
            world.faults.clear()
            revive_hung_tasks(world.repertoire)
            raise HellcastError(first)

    def state(self) -> dict[str, Any]:
        """Return the whole state of the game, as a line of the trace has it."""
        return trace_line(self._world, deepcopy(self._world.events))

    def observe(self) -> Seen:
        """Return only what the player knows."""
        return self._observer.observe(self._world)

    def copy(self) -> "Game":
        """Return an independent game at the same moment."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._world = copy_of(self._world)
        twin._world.events = self._world.events
        twin._commands = self._commands.copy()
        twin._observer = Observer()
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def __getstate__(self) -> dict[str, Any]:
        """Leave out the renderer and the mods' objects, which another process must make again."""
        state = vars(self).copy()
        del state["_shared"], state["_observer"]
        world = self._world
        state["_world"] = (world.level, take_snapshot(world), world.events)
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        level, snapshot, events = state["_world"]
        with public_errors():
            self._world = restore(level, snapshot, load_mods(self._mods))
        self._world.events = events
        self._observer = Observer()
        self._shared = SharedRenderer()

    def _restarted(self, seed: int) -> "Game":
        """Return a new game of this level, without loading it or its textures again."""
        twin = self.copy()
        twin._run = replace(self._run, seed=seed)
        twin._world = twin._run.begin(self._world.level, self._world.repertoire)
        twin._commands = []
        return twin

    def render(self, width: int = 320, height: int = 200) -> NDArray[np.uint8]:
        """Return the view, with no text on it, as rows by columns by red, green and blue."""
        width = arguments.whole("width", width, 1, MAX_SIDE)
        height = arguments.whole("height", height, 1, MAX_SIDE)
        renderer = self._shared.renderer
        from app.scripting.drawing import draw  # Only a program that draws pays for this.

        return draw(renderer, self._world, width, height)

    def save_replay(self, path: File) -> None:
        """Write the game so far, from its start, for `hellcast replay`."""
        repertoire = self._world.repertoire
        opening = self._run.begin(self._world.level, repertoire)
        try:
            with public_errors():
                write_replay(Path(path), opening, self._commands)
        finally:
            revive_hung_tasks(repertoire)
