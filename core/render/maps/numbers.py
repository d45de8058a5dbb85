"""Writes the numbers on a map, so that none is partly covered or runs into another."""

from typing import NamedTuple

from core.enemy import Enemy
from core.render.image import colours
from core.render.image.frame import Frame
from core.render.image.pixels import Mask
from core.render.maps import heights
from core.render.maps.symbols import Symbol
from core.render.maps.topdown import MapView
from core.world import World

LEAST_LABELLED_ZOOM = 2  # On a smaller map, a floor's height would cover the floor.
CROWDED = "●"  # An enemy that has no room for its number is shown as this.


class HeightLabel(NamedTuple):
    column: int
    row: int
    text: str


def heights_in_view(world: World, view: MapView, known: Mask) -> list[HeightLabel]:
    """Return the labels of the known floors that would be wholly in view."""
    if not world.ground.has_heights or view.zoom < LEAST_LABELLED_ZOOM:
        return []
    labels = []
    for (x, y), text in heights.height_labels(world.ground.relief):
        middle, row = view.cell((x, y))
        if known[int(y), int(x)] and _fits(view, middle - 1, row, text):
            labels.append(HeightLabel(middle - 1, row, text))
    return labels


def write_heights(frame: Frame, labels: list[HeightLabel], is_marked: Mask) -> list[Symbol]:
    """Write each height that neither covers nor touches a mark, and return the first's symbol."""
    symbols = []
    for column, row, text in labels:
        if _claim(is_marked, column, row, text):
            frame.write(column, row, text, heights.STAIR_COLOUR, None)
            symbols.append(Symbol(text, "floor height", heights.STAIR_COLOUR))
    return symbols[:1]


def number_enemies(
    frame: Frame, world: World, view: MapView, living: list[Enemy], chosen: Enemy | None
) -> list[Symbol]:
    """Write each enemy's number in the colour of its state. The nearest get the room first."""
    is_number = (frame.glyph >= ord("0")) & (frame.glyph <= ord("9"))
    you = view.cell(world.player.at)

    def place(enemy: Enemy, text: str, rows_off: tuple[int, ...]) -> tuple[int, int] | None:
        """Return where a text that covers the enemy's column can start, and keep that room."""
        column, own_row = view.cell(enemy.at)
        for row in (own_row + off for off in rows_off):
            for left in (column - (len(text) - 1) // 2, column - len(text) + 1, column):
                is_under_you = row == you[1] and left <= you[0] < left + len(text)
                is_free = _fits(view, left, row, text) and not is_under_you
                if is_free and _claim(is_number, left, row, text):
                    return left, row
        return None

    symbols: dict[str, Symbol] = {}
    if chosen and view.shows(chosen.at):
        # In pixels the coloured paper marks it out, and brackets would hide its ring.
        text = f"[{chosen.id}]" if frame.pixels is None else str(chosen.id)
        colour = colours.STATE_COLOURS[chosen.state]
        if start := place(chosen, text, rows_off=(0, -1, 1)):
            frame.write(*start, text, colours.INK, colour)
            symbols["chosen"] = Symbol(text, chosen.type.name, colours.INK, colour)
    for enemy in living:
        if enemy is chosen or not view.shows(enemy.at):
            continue
        text = str(enemy.id)
        colour = colours.STATE_COLOURS[enemy.state]
        column, row = view.cell(enemy.at)
        if start := place(enemy, text, rows_off=(0,)):
            frame.write(*start, text, colour)
            symbols.setdefault("number", Symbol(text, "enemy", colour, colours.INK))
        elif not is_number[row, column] and (column, row) != you:
            frame.write(column, row, CROWDED, colour)
            symbols.setdefault("dot", Symbol(CROWDED, "enemy", colour, colours.INK))
    return list(symbols.values())


def _fits(view: MapView, column: int, row: int, text: str) -> bool:
    return 0 <= row < view.raster.rows and 0 <= column <= view.raster.columns - len(text)


def _claim(is_taken: Mask, column: int, row: int, text: str) -> bool:
    """Take the room for a text, and return True, if it and a column on each side are free."""
    if is_taken[row, max(0, column - 1) : column + len(text) + 1].any():
        return False
    is_taken[row, column : column + len(text)] = True
    return True
