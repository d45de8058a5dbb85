"""Doors, secret walls, switches and the exit."""

from collections.abc import Collection

from core.geometry import Cell, centre_of
from core.play.goals import exit_obstacle
from core.player import PLAYER_RADIUS
from core.space import tiles
from core.space.grid import DOOR_SLIDE_TICKS, SlidingDoor, flood
from core.world import World

USE_REACH = 1.6
USE_TURNS = (0.0, 0.35, -0.35)  # a little off centre still counts
NAG_SECONDS = 2.0  # between reminders that something is locked
MOST_DUST = 40
USABLE = tiles.DOORS + tiles.SECRET + tiles.SWITCH + tiles.EXIT


def usable_cell(world: World) -> Cell | None:
    """What the use key would work on now."""
    player = world.player
    for turn in USE_TURNS:
        _, cell = world.grid.walls.ray(player.at, player.angle + turn, USE_REACH)
        if cell is not None and world.grid.tile(cell) in USABLE:
            return cell
    return None


def use(world: World) -> None:
    if (cell := usable_cell(world)) is None:
        return
    tile = world.grid.tile(cell)
    if tile == tiles.SWITCH:
        _press(world, cell)
    elif tile == tiles.SECRET:
        _open_secret(world, cell)
    else:
        walk_into(world, cell)


def walk_into(world: World, cell: Cell) -> None:
    tile = world.grid.tile(cell)
    if tile == tiles.EXIT:
        if obstacle := exit_obstacle(world):
            _nag(world, f"The exit is sealed. {obstacle}")
        else:
            world.outcome = "exit"
    elif tile in tiles.LOCKS and tiles.LOCKS[tile] not in world.player.keys:
        _nag(world, f"This door needs the {tiles.LOCKS[tile]} key")
    elif tile in tiles.DOORS and not world.grid.is_sliding(cell):
        _slide(world, cell)
        world.emit({"kind": "door", "at": list(cell)})


def move_fixtures(world: World) -> None:
    grid = world.grid
    if not (grid.sliding or grid.rising):
        return
    for door in grid.sliding:
        door.ticks += 1
    opened = [door.cell for door in grid.sliding if door.ticks >= DOOR_SLIDE_TICKS]
    raised = [cell for cell in grid.rising if _is_empty(world, cell)]
    for cell in raised:
        if cell in grid.opened:
            grid.opened.remove(cell)
        else:
            original = world.level.rows[cell[1]][cell[0]]
            grid.set_tile(cell, original if original in tiles.MOVABLE else tiles.WALL)
    if opened or raised:
        grid.opened += opened
        grid.sliding = [door for door in grid.sliding if door.ticks < DOOR_SLIDE_TICKS]
        grid.rising = sorted(set(grid.rising).difference(raised))
        grid.rebuild()


def open_cells(world: World, cells: Collection[Cell]) -> None:
    """Doors slide, locked or not, and walls, grates and pits become floor."""
    grid = world.grid
    grid.rising = sorted(set(grid.rising).difference(cells))
    for cell in (
        cell for cell in cells if grid.player_walls.solid(*cell) and not grid.is_sliding(cell)
    ):
        if grid.tile(cell) in tiles.MOVABLE:
            _lower(world, cell)
        else:
            _slide(world, cell)
    grid.rebuild()


def close_cells(world: World, cells: Collection[Cell]) -> None:
    """Each waits until it is empty."""
    grid = world.grid
    grid.rising = sorted(
        {*grid.rising, *(cell for cell in cells if not grid.player_walls.solid(*cell))}
    )


def _lower(world: World, cell: Cell) -> None:
    original = world.level.rows[cell[1]][cell[0]]
    world.grid.set_tile(cell, original if original in tiles.LIQUID + tiles.WATER else tiles.FLOOR)
    if len(world.effects) < MOST_DUST:
        world.show("dust", centre_of(cell))


def _slide(world: World, cell: Cell) -> None:
    """Touching doors of one kind are leaves of the same door."""
    grid, tile = world.grid, world.grid.tile(cell)
    leaves = flood(cell, lambda other: grid.tile(other) == tile)
    grid.sliding += [SlidingDoor(leaf) for leaf in leaves if grid.walls.solid(*leaf)]


def _open_secret(world: World, cell: Cell) -> None:
    if not world.grid.is_sliding(cell):
        _slide(world, cell)
        world.tally.secrets += 1
        world.emit({"kind": "secret", "at": list(cell)})


def _press(world: World, at: Cell) -> None:
    grid = world.grid
    grid.pressed = sorted(set(grid.pressed) ^ {at})
    toggles = {
        cell for switch in world.level.switches if switch.at == at for cell in switch.toggles
    }
    walls = {cell for cell in toggles if not grid.is_floor(cell)}
    grid.rising = sorted(set(grid.rising) ^ (toggles - walls))
    for cell in walls:
        _lower(world, cell)
    grid.rebuild()
    world.emit({"kind": "switch", "at": list(at)})


def _is_empty(world: World, cell: Cell) -> bool:
    centre, (x, y) = centre_of(cell), world.player.at
    player_inside = max(abs(x - centre[0]), abs(y - centre[1])) < 0.5 + PLAYER_RADIUS
    return not (
        player_inside or world.crowd.touching(centre, centre, 0.5) or cell in world.grid.cluttered
    )


def _nag(world: World, message: str) -> None:
    if "nag" not in world.player.timers:
        world.player.start("nag", NAG_SECONDS)
        world.emit({"kind": "locked", "message": message})
