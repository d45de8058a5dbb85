"""Walks one ray for each column, and cuts the column into spans of floor, wall and ceiling.

A column keeps a gap: the rows that are still unpainted. At each edge that its ray crosses, the
ceiling and the floor being left narrow the gap, and then the wall above and the step below of
the cell being entered. The ray stops when the gap closes. Stairs, ledges, pits and lintels need
no code of their own.
"""

import math
from typing import NamedTuple

from core.render.compiled import Double2, Int2, helper, kernel
from core.render.kernels.sight import note_open_rows, spread_open_rows
from core.render.kernels.spans import BARS, CEILING, EDGE, FLOOR, SKY, WALL, Hit, Span, write_span
from core.render.kernels.terrain import (
    BARS_PANEL,
    FIRST_COVERING,
    GROUND,
    LIFT,
    LIFT_SIDE,
    LIQUID,
    NO_PANEL,
    PIT,
    PLAIN_WALL,
    RISER,
    SOLID_PANEL,
    WALL_HEIGHT,
    WATER,
    Panel,
    Sector,
    Terrain,
    panel_at,
    sector_at,
)
from core.render.kernels.view import FAR, View, clamp, ray_of, row_of

NEAREST = 0.02  # No wall is drawn nearer than this, where it would be endlessly tall.
SILL_HEIGHT = 0.2
TALLEST_BARS = 3.2
EDGE_WIDTH = 0.012  # An edge's line is this many units thick, or one pixel if that is more.
NO_THEME = 255  # A wall has this theme, so that every floor and ceiling ends at it.
MOST_SPANS_AT_AN_EDGE = 6


class Gap(NamedTuple):
    """The rows of a column that are still unpainted, and how many spans the frame has so far."""

    top: int
    bottom: int
    span_count: int


class Place(NamedTuple):
    """A column, and the cell that its ray is in."""

    column: int
    x: int
    y: int


@kernel
def cast(view: View, terrain: Terrain, spans: Double2, open_rows: Int2) -> int:
    """Fill `spans`, and return how many there are, or -1 if they would not fit.

    `open_rows` must come filled with zeros. It is given the bottom of the gap at each depth, since
    nothing further off can show below that row.
    """
    rows, columns = terrain.solid.shape
    span_count = 0
    for column in range(view.width):
        dx, dy = ray_of(view, column)
        x = clamp(int(view.x), 0, columns - 1)
        y = clamp(int(view.y), 0, rows - 1)
        gap = Gap(0, view.height, span_count)
        depth = 0.0
        while gap.top < gap.bottom:
            if gap.span_count + MOST_SPANS_AT_AN_EDGE > len(spans):
                return -1
            place = Place(column, x, y)
            here = sector_at(terrain, x, y)
            kind, hit = _next_panel(view, terrain, place, depth)
            if kind == BARS_PANEL:
                gap = _add_bars(view, spans, gap, place, here, hit)
                there = here
            elif kind != NO_PANEL:
                there = _wall_before(here) if kind == SOLID_PANEL else _window_in(here)
            else:
                x, y, hit = _leave_cell(view, x, y, dx, dy)
                if hit.depth >= FAR or not (0 <= x < columns and 0 <= y < rows):
                    there = _wall_before(here)
                elif terrain.solid[y, x]:
                    there = _wall_before(here)
                    hit = _with_surface(hit, terrain.surface[y, x])
                else:
                    there = sector_at(terrain, x, y)
            if not _is_same(here, there):  # Most edges part two cells of the same floor.
                note_open_rows(open_rows, column, hit.depth, gap.bottom)
                gap = _cross(view, spans, gap, place, here, there, hit)
            depth = hit.depth
        span_count = gap.span_count
    spread_open_rows(open_rows)
    return span_count


@helper
def _leave_cell(view: View, x: int, y: int, dx: float, dy: float) -> tuple[int, int, Hit]:
    """Return the cell that a ray enters next, and where it does so."""
    step_x = 1 if dx > 0 else -1
    step_y = 1 if dy > 0 else -1
    depth_x = abs(x + max(step_x, 0) - view.x) / max(abs(dx), 1e-9)
    depth_y = abs(y + max(step_y, 0) - view.y) / max(abs(dy), 1e-9)
    if depth_x < depth_y:
        along = (view.y + depth_x * dy) * step_x
        return x + step_x, y, Hit(max(depth_x, NEAREST), along, -1.0 * step_x, 0.0, PLAIN_WALL)
    along = -(view.x + depth_y * dx) * step_y
    return x, y + step_y, Hit(max(depth_y, NEAREST), along, 0.0, -1.0 * step_y, PLAIN_WALL)


@helper
def _next_panel(view: View, terrain: Terrain, place: Place, beyond: float) -> tuple[int, Hit]:
    """Return the kind of the cell's nearest panel beyond a depth, or NO_PANEL, and its hit."""
    kind = NO_PANEL
    nearest = Hit(2 * FAR, 0.0, 0.0, 0.0, PLAIN_WALL)
    number = terrain.first_panel[place.y, place.x]
    while number != NO_PANEL:
        panel = panel_at(terrain, number)
        hit = _meet_panel(view, place.column, panel, terrain.surface[place.y, place.x])
        # A panel may touch the very edge of its cell, where a ray must not slip past its end.
        is_passed = hit.depth <= beyond and panel.kind != SOLID_PANEL
        if hit.depth > 0 and hit.depth < nearest.depth and not is_passed:
            kind = panel.kind
            nearest = hit
        number = panel.following
    return kind, nearest


@helper
def _meet_panel(view: View, column: int, panel: Panel, surface: int) -> Hit:
    """Return where a column's ray meets a panel. The depth is 0 if it misses."""
    dx, dy = ray_of(view, column)
    to_x = panel.x - view.x
    to_y = panel.y - view.y
    crossing = dx * panel.run_y - dy * panel.run_x
    if abs(crossing) < 1e-9:
        return Hit(0.0, 0.0, 0.0, 0.0, surface)
    depth = (to_x * panel.run_y - to_y * panel.run_x) / crossing
    share = (to_x * dy - to_y * dx) / crossing
    if depth <= 0 or share < panel.slid - 1e-6 or share > 1 + 1e-6:
        return Hit(0.0, 0.0, 0.0, 0.0, surface)
    length = math.sqrt(panel.run_x * panel.run_x + panel.run_y * panel.run_y)
    side = 1.0 if crossing > 0 else -1.0  # It is 1 where the panel runs to the viewer's right.
    return Hit(
        depth=max(depth, NEAREST),
        along=(share - panel.slid) * length * side,
        normal_x=-panel.run_y / length * side,
        normal_y=panel.run_x / length * side,
        surface=surface,
    )


@helper
def _with_surface(hit: Hit, surface: int) -> Hit:
    return Hit(hit.depth, hit.along, hit.normal_x, hit.normal_y, surface)


@helper
def _wall_before(here: Sector) -> Sector:
    """Return a solid wall, which is as tall as the space in front of it."""
    return Sector(here.ceiling, here.rim, here.ceiling, False, here.material, NO_THEME)


@helper
def _window_in(here: Sector) -> Sector:
    """Return the opening between a window's sill and its lintel."""
    sill = here.floor + SILL_HEIGHT
    lintel = min(here.ceiling, here.floor + WALL_HEIGHT)
    return Sector(sill, sill, lintel, False, GROUND, here.theme)


@helper
def _is_same(here: Sector, there: Sector) -> bool:
    has_same_floor = here.floor == there.floor and here.material == there.material
    has_same_roof = here.ceiling == there.ceiling and here.sky == there.sky
    is_open = there.floor < there.ceiling
    return has_same_floor and has_same_roof and here.theme == there.theme and is_open


@helper
def _cross(
    view: View, spans: Double2, gap: Gap, place: Place, here: Sector, there: Sector, hit: Hit
) -> Gap:
    """Add the spans that end where a ray goes from one sector into another."""
    top, bottom, count = gap
    same_theme = here.theme == there.theme

    same_ceiling = same_theme and here.sky == there.sky and here.ceiling == there.ceiling
    if not same_ceiling and not (here.sky and there.sky):
        row = clamp(row_of(view, hit.depth, here.ceiling), top, bottom)
        count = _add(spans, count, SKY if here.sky else CEILING, place, top, row, hit)
        top = row

    if not (same_theme and here.material == there.material and here.floor == there.floor):
        edge_row = row_of(view, hit.depth, here.floor)
        row = clamp(edge_row, top, bottom)
        count = _add(spans, count, FLOOR, place, row, bottom, hit)
        if there.floor < here.floor and row == edge_row:
            count = _add_edge(view, spans, count, place, row, bottom, hit)
        bottom = row

    if there.ceiling < here.ceiling and not there.sky:
        row = clamp(row_of(view, hit.depth, there.ceiling), top, bottom)
        count = _add(spans, count, WALL, place, top, row, hit)
        top = row

    is_wall = there.floor >= there.ceiling and not there.sky
    if there.floor > here.floor or is_wall:
        edge_row = row_of(view, hit.depth, there.floor)
        row = top if is_wall else clamp(edge_row, top, bottom)
        face = hit if is_wall else _with_surface(hit, _side_of(there, here))
        count = _add(spans, count, WALL, place, row, bottom, face)
        if not is_wall and row == edge_row:
            count = _add_edge(view, spans, count, place, row, bottom, hit)
        bottom = row

    return Gap(top, bottom, count)


@helper
def _side_of(raised: Sector, below: Sector) -> int:
    """Return the surface of the face between a floor and a lower one."""
    material = raised.material
    if material >= FIRST_COVERING or material in (LIQUID, WATER):
        return RISER + material
    if below.material == PIT:
        return PLAIN_WALL
    return LIFT_SIDE if material == LIFT else RISER


@helper
def _add_edge(
    view: View, spans: Double2, count: int, place: Place, top: int, bottom: int, hit: Hit
) -> int:
    """Add the line along a step's edge, at the top of the span that these rows hold."""
    thickness = max(view.samples_down, int(EDGE_WIDTH * view.focal_down / hit.depth))
    # A far step is only a pixel or two high, and must keep some dark beneath its line.
    thickness = min(thickness, (bottom - top + 1) // 2)
    return _add(spans, count, EDGE, place, top, top + thickness, hit)


@helper
def _add_bars(view: View, spans: Double2, gap: Gap, place: Place, here: Sector, hit: Hit) -> Gap:
    """Add a row of bars. They can be seen through, so the gap stays as it is."""
    height = min(here.ceiling, here.floor + TALLEST_BARS)
    top = clamp(row_of(view, hit.depth, height), gap.top, gap.bottom)
    bottom = clamp(row_of(view, hit.depth, here.floor), gap.top, gap.bottom)
    return Gap(gap.top, gap.bottom, _add(spans, gap.span_count, BARS, place, top, bottom, hit))


@helper
def _add(
    spans: Double2, count: int, kind: int, place: Place, top: int, bottom: int, hit: Hit
) -> int:
    """Add a span, unless it is empty, and return how many there are now."""
    if top >= bottom:
        return count
    write_span(spans, count, Span(kind, place.column, top, bottom, place.x, place.y, hit))
    return count + 1
