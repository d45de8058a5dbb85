"""Checks that a level's things fit where they are."""

from collections.abc import Iterable, Iterator, Sequence

from core.geometry import Cell, Point, cell_of, cells_under
from core.level import MAX_NAMED_CELLS, PROP_RADIUS, Level, PlacedPickup, PlacedProp
from core.player import PLAYER_RADIUS
from core.space import tiles
from core.space.grid import Grid
from core.space.obstacles import Obstacles
from levels.checking.difficulties import on_each_difficulty
from levels.checking.ground import check_ground
from levels.checking.spawn_room import check_room_to_spawn
from levels.problems import KeyPath, Problem
from levels.reading.entries import Entries

_WALKABLE = tiles.OPEN + tiles.DOORS + tiles.SECRET  # These are floor, or open to become floor.
# No trigger can open or close these tiles.
_NEVER_CHANGED = {
    tiles.EXIT: "a switch or an exit",
    tiles.SWITCH: "a switch or an exit",
    tiles.WINDOW: "a window",
    tiles.SLANT: "a slanted wall",
}
_HINT_ON_CENTRES = "(cell centres end in .5)"


def drop_strays(rows: Sequence[str], entries: Entries) -> list[Problem]:
    """Remove and report the areas and triggers that would crash or slow the other checks."""
    return _drop_stray_areas(rows, entries) + _drop_stray_triggers(rows, entries)


def check_layout(level: Level, entries: Entries) -> Iterator[Problem]:
    """Report each thing that cannot be where the level puts it."""
    grid = level.grid()
    toggled = toggled_cells(level)
    # These are what blocks a walker, and a flier, once all that can open has opened.
    on_foot = _obstacles_when_open(grid, toggled, _WALKABLE)
    in_air = _obstacles_when_open(grid, toggled, _WALKABLE + tiles.PIT)
    yield from check_ground(level, entries)
    yield from _check_enemies(level, grid, entries, on_foot, in_air)
    yield from _check_destinations(entries, on_foot)
    yield from _check_start_is_clear(level, entries)
    yield from _check_patrols(level, entries, on_foot, in_air)
    yield from _check_pickups_and_props(grid, entries, toggled)
    yield from _check_switches(level, grid, entries)
    yield from _check_triggers(grid, entries)
    if has_start(level):
        yield from on_each_difficulty(
            level, entries, lambda played, present: check_room_to_spawn(played, grid, present)
        )


def show_point(point: Point) -> str:
    """Return a point or a cell as a level file writes it."""
    return f"[{point[0]:g}, {point[1]:g}]"


def has_start(level: Level) -> bool:
    return any(tiles.START in row for row in level.rows)


def toggled_cells(level: Level) -> set[Cell]:
    """Return the cells of the map that a switch or a trigger may open."""
    return {cell for cell in level.cells_that_open() if _is_on_map(level.rows, cell)}


def is_walled_in(grid: Grid, toggled: set[Cell], at: Point) -> bool:
    """Return whether the point is in a cell that can never be walked on."""
    cell = cell_of(at)
    return grid.tile(cell) not in _WALKABLE and cell not in toggled


def _is_on_map(rows: Sequence[str], cell: Cell) -> bool:
    x, y = cell
    return 0 <= x < len(rows[0]) and 0 <= y < len(rows)


def _why_off_map(rows: Sequence[str], cells: Iterable[Cell]) -> str | None:
    """Return a message about the first of the cells that is off the map, or None."""
    for cell in cells:
        if not _is_on_map(rows, cell):
            cure = f"its cells run from [0, 0] to [{len(rows[0]) - 1}, {len(rows) - 1}]"
            return f"{show_point(cell)} is off the map; {cure}"
    return None


def _drop_stray_areas(rows: Sequence[str], entries: Entries) -> list[Problem]:
    problems = []
    kept = []
    named_cells = 0
    for key, area in entries.areas:
        message = _why_off_map(rows, [area.first, area.last])
        if message is None and area.name:
            xs, ys = area.spans
            named_cells += len(xs) * len(ys)
        if message is None and named_cells > MAX_NAMED_CELLS:
            message = f"named areas cover over the limit of {MAX_NAMED_CELLS} cells; shrink some"
        if message:
            problems.append(Problem(message, key))
        else:
            kept.append((key, area))
    entries.areas = kept
    return problems


def _drop_stray_triggers(rows: Sequence[str], entries: Entries) -> list[Problem]:
    problems = []
    kept = []
    for key, trigger in entries.triggers:
        if message := _why_off_map(rows, trigger.named_cells()):
            problems.append(Problem(message, key))
        else:
            kept.append((key, trigger))
    entries.triggers = kept
    return problems


def _obstacles_when_open(grid: Grid, toggled: set[Cell], passable_tiles: str) -> Obstacles:
    passable = grid.where(passable_tiles) | grid.marking(toggled)
    return Obstacles(~passable)


def _check_enemies(
    level: Level, grid: Grid, entries: Entries, on_foot: Obstacles, in_air: Obstacles
) -> Iterator[Problem]:
    for key, group in entries.enemies:
        kind = level.types[group.type]
        flies = "flies" in kind.traits
        if group.waiting:  # Its place may have opened by the time that it comes.
            obstacles = in_air if flies else on_foot
        else:
            obstacles = grid.fences if flies else grid.barriers
        if group.at is not None and not obstacles.fits(group.at, kind.radius):
            what = "wall" if grid.is_plain else "wall, grate, pit or solid prop's cell"
            message = (
                f"{group.type} (radius {kind.radius:g}) does not fit at {show_point(group.at)}; "
                f"move it at least {kind.radius:g} from any {what} {_HINT_ON_CENTRES}"
            )
            yield Problem(message, (*key, "at"))


def _check_destinations(entries: Entries, on_foot: Obstacles) -> Iterator[Problem]:
    for key, trigger in entries.triggers:
        for action in trigger.actions():
            goal = action.change().destination
            if goal and not on_foot.fits(goal, PLAYER_RADIUS):
                cure = f"move it onto the floor {_HINT_ON_CENTRES}"
                message = f"the player does not fit at {show_point(goal)}; {cure}"
                yield Problem(message, (*key, action.key))


def _check_start_is_clear(level: Level, entries: Entries) -> Iterator[Problem]:
    if not has_start(level):
        return
    start = cell_of(level.start)
    for key, prop in entries.props:
        if prop.blocks and start in cells_under(prop.at, PROP_RADIUS):
            yield Problem(f"this {prop.type} is solid, and on the start; move it", (*key, "at"))


def _check_patrols(
    level: Level, entries: Entries, on_foot: Obstacles, in_air: Obstacles
) -> Iterator[Problem]:
    for key, group in entries.one_group_per_entry():
        kind = level.types[group.type]
        obstacles = in_air if "flies" in kind.traits else on_foot
        for point in group.patrol:
            if not obstacles.fits(point, kind.radius):
                fault = f"{group.type} does not fit at {show_point(point)}"
                yield Problem(f"{fault}; move it onto the floor", (*key, "patrol"))


def _check_pickups_and_props(grid: Grid, entries: Entries, toggled: set[Cell]) -> Iterator[Problem]:
    things: list[tuple[KeyPath, PlacedPickup | PlacedProp]] = [*entries.pickups, *entries.props]
    for key, thing in things:
        if is_walled_in(grid, toggled, thing.at):
            what = tiles.NAMES.get(grid.tile(cell_of(thing.at)), "wall")
            fault = f"{thing.type} at {show_point(thing.at)} is in a {what}"
            yield Problem(f"{fault}; move it onto the floor", (*key, "at"))


def _check_switches(level: Level, grid: Grid, entries: Entries) -> Iterator[Problem]:
    for key, switch in entries.switches:
        yield from _check_is_switch(grid, switch.at, (*key, "at"))
        for cell in dict.fromkeys(switch.toggles):
            can_toggle = grid.tile(cell) in tiles.MOVABLE + tiles.OPEN
            if not (can_toggle and _is_on_map(level.rows, cell)):
                cure = "name a wall or floor cell of the map"
                yield Problem(f"{show_point(cell)} cannot be toggled; {cure}", (*key, "toggles"))


def _check_triggers(grid: Grid, entries: Entries) -> Iterator[Problem]:
    for key, trigger in entries.triggers:
        if trigger.when.switch:
            yield from _check_is_switch(grid, trigger.when.switch, (*key, "when"))
        for action in trigger.actions():
            change = action.change()
            for cell in change.opens + change.shuts:
                if what := _NEVER_CHANGED.get(grid.tile(cell)):
                    fault = f"{show_point(cell)} is {what}"
                    yield Problem(f"{fault}; name a wall, door or floor cell", (*key, action.key))


def _check_is_switch(grid: Grid, cell: Cell, key: KeyPath) -> Iterator[Problem]:
    if grid.tile(cell) != tiles.SWITCH:
        cure = "draw a T there (cells count from 0)"
        yield Problem(f"there is no switch at {show_point(cell)}; {cure}", key)
