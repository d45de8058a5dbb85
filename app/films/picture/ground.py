"""Draws the level from above as it is at one moment: floors, walls, doors and what lies about."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from app.films.picture import inks
from app.films.picture.sheet import Sheet
from app.trials.picture import floor_plan
from app.trials.picture.style import Colour, blend
from core.geometry import EPSILON, SIDES, Cell, Point, centre_of
from core.render.image.colours import KEY_COLOURS, channels
from core.render.image.pixels import T
from core.space import tiles
from core.space.ground import CLIMB
from core.world import World

SHADES = 16  # Floors come in this many shades.
_SHADES = [blend(inks.FLOORS, step / (SHADES - 1)) for step in range(SHADES)]
_SURFACES = {
    tiles.LIQUID: floor_plan.LIQUID,
    tiles.WATER: inks.WATER,
    tiles.PIT: floor_plan.PIT,
}
FIXTURES = {tiles.EXIT: inks.GREEN, tiles.SWITCH: floor_plan.SWITCH, **floor_plan.DOOR_COLOURS}


def draw_floors(sheet: Sheet, world: World) -> None:
    """Fill each open cell with the colour of its floor. Shading goes over this."""
    floor = world.ground.floor
    _, highest = world.ground.relief.floor_range()
    shades = np.rint(floor / max(1.0, float(highest.max())) * (SHADES - 1)).astype(np.intp)
    for x, y in _cells(sheet, ~world.grid.walls.mask):
        colour = _SURFACES.get(world.grid.rows[y][x]) or _SHADES[shades[y, x]]
        sheet.pen.rectangle(sheet.box((x, y)), colour)


def draw_walls(sheet: Sheet, world: World) -> None:
    """Draw the edges of the walls, steps and ledges, and all that is set into the walls."""
    grid = world.grid
    walls = grid.walls.mask
    slants = world.ground.relief.slants
    if world.ground.has_heights:
        _draw_steps(sheet, world)
    for side in SIDES:
        for cell in _cells(sheet, ~walls & _beside(walls, side)):
            if cell not in slants:
                sheet.pen.line(_edge(sheet, cell, side), inks.WALL_EDGE, sheet.length(2))
    for cell in _cells(sheet, world.ground.slants):
        _draw_slant(sheet, cell, slants[cell])
    for x, y in _cells(sheet, walls & grid.where("".join(FIXTURES))):
        sheet.pen.rectangle(sheet.box((x, y), 0.12), FIXTURES[grid.rows[y][x]])
    for cell in _cells(sheet, grid.where(floor_plan.BARRED)):
        left, top, right, bottom = sheet.box(cell, 0.2)
        sheet.pen.line((left, top, right, bottom), floor_plan.GLASS, sheet.length(1.5))
        sheet.pen.line((left, bottom, right, top), floor_plan.GLASS, sheet.length(1.5))


def draw_things(sheet: Sheet, world: World) -> None:
    """Draw the solid props, the kegs and the pickups, small enough not to pass for bodies."""
    for posts in world.posts.values():
        for at in posts:
            sheet.pen.circle(sheet.pixel(at), sheet.cell * 0.2, inks.POST)
    for keg in world.kegs:
        sheet.pen.circle(sheet.pixel(keg.at), sheet.cell * 0.2, inks.KEG)
    for pickup in world.pickups:
        key = KEY_COLOURS.get(pickup.type.removesuffix("_key"))
        colour: Colour = channels(key) if key else inks.PICKUP
        radius = sheet.length(8 if key else 4.5)
        sheet.pen.regular_polygon((*sheet.pixel(pickup.at), radius), 4, 45, fill=colour)


def _draw_steps(sheet: Sheet, world: World) -> None:
    """Draw a dark line where the floor steps down, and a light one where it falls further."""
    is_open = ~world.grid.walls.mask
    floor = world.ground.floor
    for side in SIDES:
        fall = np.where(is_open & _beside(is_open, side), floor - _beside(floor, side), 0)
        for x, y in _cells(sheet, fall > EPSILON):
            is_ledge = fall[y, x] > CLIMB + EPSILON
            colour = inks.LEDGE if is_ledge else inks.STEP
            sheet.pen.line(_edge(sheet, (x, y), side), colour, sheet.length(1))
    for lift in world.level.lifts:
        for cell in lift.at:
            sheet.pen.rectangle(sheet.box(cell, 0.2), None, floor_plan.LIFT, sheet.length(1))


def _draw_slant(sheet: Sheet, cell: Cell, corner: Cell) -> None:
    x, y = centre_of(cell)
    dx = corner[0] / 2
    dy = corner[1] / 2
    ends = [sheet.pixel((x - dx, y + dy)), sheet.pixel((x + dx, y - dy))]
    sheet.pen.polygon([*ends, sheet.pixel((x + dx, y + dy))], inks.ROCK)
    sheet.pen.line(ends, inks.WALL_EDGE, sheet.length(2))


def _cells(sheet: Sheet, mask: NDArray[np.bool_]) -> Iterator[Cell]:
    """Yield the cells of a mask that are in view."""
    rows, columns = sheet.window(mask.shape[1], mask.shape[0])
    for y, x in np.argwhere(mask[rows, columns]).tolist():
        yield x + columns.start, y + rows.start


def _beside(values: NDArray[T], side: Cell) -> NDArray[T]:
    """Return, for each cell, the value of its neighbour on one side."""
    return np.roll(values, (-side[1], -side[0]), (0, 1))


def _edge(sheet: Sheet, cell: Cell, side: Cell) -> list[Point]:
    """Return the two ends of one side of a cell."""
    x, y = centre_of(cell)
    dx = side[0] / 2
    dy = side[1] / 2
    return [sheet.pixel((x + dx - dy, y + dy - dx)), sheet.pixel((x + dx + dy, y + dy + dx))]
