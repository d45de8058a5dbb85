"""The looks that one key steps through."""

from typing import Any

from msgspec import Struct

from app.runtime.environment import Environment
from app.terminal.detect import RICH_COLOURS
from widgets.display.cells.blocks import BLOCKS, CellKind

CELL_NAMES: dict[CellKind, str] = {
    "solid": "solid cells",
    "half": "half blocks",
    "quadrant": "quadrants",
    "sextant": "sextants",
    "octant": "octants",
}
PIXEL_NAMES = {"kitty": "real pixels (kitty graphics)", "sixel": "real pixels (sixel)"}
GLYPHS, ASCII = "glyphs", "ASCII"


class Look(Struct, frozen=True):
    name: str
    settings: dict[str, Any]


def current_look(environment: Environment) -> str:
    display = environment.best_display
    if not environment.sprites:
        return ASCII if display.ascii else GLYPHS
    if display.pixels:
        return PIXEL_NAMES[display.pixels.removesuffix("-shared")]
    return CELL_NAMES[display.cells]


def looks_on_offer(environment: Environment) -> list[Look]:
    """Coarsest first. Cells that the user has vouched for are offered with those that are known."""
    looks = [Look(GLYPHS, {"graphics": "glyphs"})]
    if environment.library is None or environment.display.colors not in RICH_COLOURS:
        return [*looks, Look(ASCII, {"graphics": "ascii"})]
    kinds, known = list(BLOCKS), environment.abilities.finest_cells
    finest = max(map(kinds.index, ("quadrant", known, *environment.cells_tried)))
    for kind in kinds[0 if "solid" in environment.cells_tried else 1 : finest + 1]:
        cells = "auto" if kind == known and "solid" not in environment.cells_tried else kind
        looks.append(Look(CELL_NAMES[kind], {"graphics": "auto", "cells": cells, "pixels": "off"}))
    for protocol in environment.pixels_on_offer:
        looks.append(Look(PIXEL_NAMES[protocol], {"graphics": "auto", "pixels": protocol}))
    return looks


def next_look(environment: Environment) -> tuple[Look, str]:
    """The look, and how to announce it."""
    looks = looks_on_offer(environment)
    names, current = [look.name for look in looks], current_look(environment)
    place = (names.index(current) + 1) % len(names) if current in names else 0
    return looks[place], f"Look {place + 1} of {len(looks)}: {names[place]}"
