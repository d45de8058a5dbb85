"""The looks that one key steps through: glyphs, finer and finer cells, and real pixels."""

from typing import Any

from msgspec import Struct

from app.runtime.environment import Environment
from app.terminal.detect import RICH_COLOURS
from core.render.compiled import is_compiled
from widgets.display.cells.blocks import BLOCKS, CellKind

CELL_NAMES: dict[CellKind, str] = {
    "solid": "solid cells",
    "half": "half blocks",
    "quadrant": "quadrants",
    "sextant": "sextants",
    "octant": "octants",
}
PIXEL_NAMES = {"kitty": "real pixels (kitty graphics)", "sixel": "real pixels (sixel)"}
GLYPHS = "glyphs"
ASCII = "ASCII"


class Look(Struct, frozen=True):
    """A way of drawing the view, with the settings that select it."""

    name: str
    settings: dict[str, Any]


def current_look(environment: Environment) -> str:
    """Return the name of the chosen look, even while a slow link has put cells in its place."""
    display = environment.best_display
    if not environment.sprites:
        return ASCII if display.ascii else GLYPHS
    if display.pixels:
        return PIXEL_NAMES[display.pixels.removesuffix("-shared")]
    return CELL_NAMES[display.cells]


def looks_on_offer(environment: Environment) -> list[Look]:
    """Return the looks that should work in this terminal, the coarsest first."""
    looks = [Look(GLYPHS, {"graphics": "glyphs"})]
    if environment.library is None or environment.display.colors not in RICH_COLOURS:
        return [*looks, Look(ASCII, {"graphics": "ascii"})]
    looks += _cell_looks(environment)
    for protocol in environment.pixels_on_offer:
        looks.append(Look(PIXEL_NAMES[protocol], {"graphics": "auto", "pixels": protocol}))
    return looks


def _cell_looks(environment: Environment) -> list[Look]:
    """Offer the cells that the terminal is known to draw, and any that the user has asked for."""
    kinds = list(BLOCKS)
    detected = environment.abilities.finest_cells
    trusted: list[CellKind] = ["quadrant", detected, *environment.cells_tried]
    finest = max(trusted, key=kinds.index)
    if not is_compiled():  # Pictures are then too small for finer cells to make a difference.
        finest = "half"
    wants_solid = "solid" in environment.cells_tried
    looks = []
    for kind in kinds[: kinds.index(finest) + 1]:
        if kind == "solid" and not wants_solid:
            continue
        # Storing "auto" lets the same settings file suit another terminal.
        cells = "auto" if kind == detected and not wants_solid else kind
        looks.append(Look(CELL_NAMES[kind], {"graphics": "auto", "cells": cells, "pixels": "off"}))
    return looks


def next_look(environment: Environment) -> tuple[Look, str]:
    """Return the look after the current one, and a line that announces it."""
    looks = looks_on_offer(environment)
    names = [look.name for look in looks]
    current = current_look(environment)
    index = 0
    if current in names:
        index = (names.index(current) + 1) % len(names)
    return looks[index], f"Look {index + 1} of {len(looks)}: {names[index]}"
