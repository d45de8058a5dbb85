"""Draws the key to a trial's picture. It lists only what the maps show."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PIL import Image, ImageDraw

from app.trials.picture import floor_plan, style
from app.trials.picture.floor_plan import OVERSAMPLING, FloorPlan
from app.trials.picture.style import Colour
from core.level import Level
from core.space import tiles
from levels.problems import printable, shorten

ROW_HEIGHT = 32
SYMBOL = 18  # A symbol is this many pixels high.
RAMP_WIDTH = 110
LONGEST_NAME = 30
_TILE_NAMES = {
    tiles.EXIT: "exit",
    tiles.SWITCH: "switch",
    tiles.LIQUID: "harmful liquid",
    tiles.WATER: "water",
    tiles.PIT: "pit",
}
_SIDE = SYMBOL * OVERSAMPLING


class Entry(NamedTuple):
    """A symbol, and the words on either side of it."""

    before: str
    symbol: Image.Image
    after: str


def draw_legend(
    level: Level, plan: FloorPlan, killers: Sequence[str], worst: float, width: int
) -> Image.Image:
    """Return the key. `worst` is the most damage in a run that any one cell averages."""
    scales = []
    if worst:
        ramp = _ramp(style.damage_colour)
        scales.append(Entry("Damage in a cell, per run:  0", ramp, f"{round(worst, 2):g}"))
    if plan.highest > plan.lowest:
        ramp = _ramp(partial(style.blend, [plan.shade(plan.lowest), plan.shade(plan.highest)]))
        scales.append(Entry(f"Floor height:  {plan.lowest:g}", ramp, f"{plan.highest:g}"))
    groups = [_deaths(killers), scales, _features(level, plan)]
    lines = [line for group in groups for line in _wrap(group, width)]
    image = Image.new("RGB", (width, ROW_HEIGHT * len(lines)), style.PAPER)
    for row, line in enumerate(lines):
        left = 0
        for entry in line:
            _draw_entry(image, entry, left, row * ROW_HEIGHT + ROW_HEIGHT // 2)
            left += _width_of(entry)
    return image


def _deaths(killers: Sequence[str]) -> list[Entry]:
    names = [shorten(printable(name), LONGEST_NAME) for name in killers[: style.MOST_KILLERS]]
    if len(killers) > style.MOST_KILLERS:
        names.append("others")
    entries = []
    for number, name in enumerate(names):
        mark = partial(style.draw_mark, at=(_SIDE / 2, _SIDE / 2), radius=11, killer=number)
        entries.append(Entry("" if number else "A death, by:", _symbol(mark), name))
    return entries


def _features(level: Level, plan: FloorPlan) -> list[Entry]:
    box = (3, 3, _SIDE - 4, _SIDE - 4)
    floor = style.HEIGHT_RAMP[0]
    symbols = {"start": _symbol(lambda pen: pen.ellipse(box, outline=style.GREEN, width=5))}
    for tile, name in _TILE_NAMES.items():
        if level.cells(tile):
            symbols[name] = Image.new("RGB", (SYMBOL, SYMBOL), floor_plan.TILE_COLOURS[tile])
    for tile in sorted(set(plan.doors.values())):
        name = f"{tiles.LOCKS[tile]} door" if tile in tiles.LOCKS else "door"
        symbols[name] = _bar(floor_plan.DOOR_COLOURS[tile], floor)
    if level.cells(floor_plan.BARRED):
        symbols["grate or window"] = _symbol(partial(floor_plan.draw_cross, box=box), floor)
    if level.lifts:
        symbols["lift"] = _symbol(lambda pen: pen.rectangle(box, None, floor_plan.LIFT, 3), floor)
    if plan.has_ledges:
        symbols["ledge"] = _bar(floor_plan.LEDGE, style.HEIGHT_RAMP[1])
    return [Entry("", symbol, name) for name, symbol in symbols.items()]


def _symbol(
    draw: Callable[[ImageDraw.ImageDraw], object], ground: Colour = style.PAPER
) -> Image.Image:
    image = Image.new("RGB", (_SIDE, _SIDE), ground)
    draw(ImageDraw.Draw(image))
    return image.reduce(OVERSAMPLING)


def _bar(colour: Colour, ground: Colour) -> Image.Image:
    return _symbol(lambda pen: pen.line((0, _SIDE / 2, _SIDE, _SIDE / 2), colour, 10), ground)


def _ramp(colour_at: Callable[[float], Colour]) -> Image.Image:
    image = Image.new("RGB", (RAMP_WIDTH, SYMBOL))
    for x in range(RAMP_WIDTH):
        image.paste(colour_at(x / (RAMP_WIDTH - 1)), (x, 0, x + 1, SYMBOL))
    return image


def _wrap(entries: list[Entry], width: int) -> list[list[Entry]]:
    lines: list[list[Entry]] = []
    for entry in entries:
        if not lines or sum(map(_width_of, [*lines[-1], entry])) > width:
            lines.append([])
        lines[-1].append(entry)
    return lines


def _text_width(text: str) -> int:
    """Return the width of some words, with the gap between them and their symbol."""
    return round(style.font(16).getlength(text)) + 8 if text else 0


def _width_of(entry: Entry) -> int:
    return _text_width(entry.before) + entry.symbol.width + _text_width(entry.after) + 24


def _draw_entry(image: Image.Image, entry: Entry, left: int, middle: int) -> None:
    pen = ImageDraw.Draw(image)
    pen.text((left, middle), entry.before, style.FAINT_INK, style.font(16), "lm")
    left += _text_width(entry.before)
    image.paste(entry.symbol, (left, middle - SYMBOL // 2))
    left += entry.symbol.width + 8
    pen.text((left, middle), entry.after, style.FAINT_INK, style.font(16), "lm")
