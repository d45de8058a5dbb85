"""Works a level's doors, secret walls, switches and exit, and the walls that move."""

from collections.abc import Collection

from core.geometry import EPSILON, Cell, ahead, centre_of
from core.play.goals import exit_obstacle
from core.play.platforms import call_lift, lift_beside
from core.player import PLAYER_RADIUS, Player
from core.space import tiles
from core.space.grid import DOOR_SLIDE_TICKS, SlidingDoor, flood
from core.space.ground import LEAST_OPENING, VERTICAL_REACH, is_within_reach
from core.world import World

USE_REACH = 1.6  # The use key works from this many cells away.
USE_TURNS = (0.0, 0.35, -0.35)  # It also tries these radians aside, so aim need not be exact.
REMINDER_SECONDS = 2.0  # The player is told that something is locked at most this often.
MAX_DUST = 40  # A wall that is lowered raises no dust while this many effects are showing.
_OFF_WALL = 1e-4  # A point this far back along a line is not inside the wall that it meets.
USABLE = tiles.DOORS + tiles.SECRET + tiles.SWITCH + tiles.EXIT


def usable_cell(world: World) -> Cell | None:
    """Return the cell that the use key would work on now, or None."""
    player = world.player
    for turn in USE_TURNS:
        cell = _wall_in_reach(world, player, player.angle + turn, USE_REACH)
        if cell is not None and world.grid.tile(cell) in USABLE:
            return cell
    return None


def _wall_in_reach(world: World, player: Player, angle: float, reach: float) -> Cell | None:
    """Return the first wall cell in a direction, unless it is too far above or below to touch."""
    distance, cell = world.grid.walls.ray(player.at, angle, reach)
    ground = world.ground
    if cell is None or ground.is_flat:
        return cell
    before = ahead(player.at, angle, max(0.0, distance - _OFF_WALL))
    floor = ground.floor_at(before)
    if world.grid.tile(cell) in tiles.DOORS + tiles.SECRET:
        # A door opens for a player who can reach its threshold, or could drop in under its top.
        x, y = cell
        floor = max(floor, ground.floors[y][x])
        lowest = floor - VERTICAL_REACH
        highest = max(floor + VERTICAL_REACH, ground.ceilings[y][x] - LEAST_OPENING)
        is_in_reach = lowest - EPSILON <= player.z <= highest + EPSILON
    else:
        is_in_reach = is_within_reach(player.z, floor)
    return cell if is_in_reach and ground.sees(player.at, player.z, before, floor) else None


def bump(world: World, player: Player, angle: float, reach: float) -> None:
    """Open the door, or take the exit, that the player is walking into."""
    cell = _wall_in_reach(world, player, angle, reach)
    if cell is not None:
        walk_into(world, cell)


def use(world: World) -> None:
    """Work the switch, secret wall, door or exit that the player faces, or else call a lift."""
    cell = usable_cell(world)
    if cell is None:
        lift = lift_beside(world, world.player)
        if lift is not None:
            call_lift(world, lift)
        return
    tile = world.grid.tile(cell)
    if tile == tiles.SWITCH:
        _press_switch(world, cell)
    elif tile == tiles.SECRET:
        _open_secret(world, cell)
    else:
        walk_into(world, cell)


def walk_into(world: World, cell: Cell) -> None:
    """Open the door or take the exit in a cell, or tell the player why it stays shut."""
    tile = world.grid.tile(cell)
    if tile == tiles.EXIT:
        if obstacle := exit_obstacle(world):
            _remind(world, f"The exit is sealed. {obstacle}")
        else:
            world.outcome = "exit"
    elif tile in tiles.LOCKS and tiles.LOCKS[tile] not in world.player.keys:
        _remind(world, f"This door needs the {tiles.LOCKS[tile]} key")
    elif tile in tiles.DOORS and not world.grid.is_sliding(cell):
        _slide_open(world, cell)
        world.emit({"kind": "door", "at": list(cell)})


def move_fixtures(world: World) -> None:
    """Slide the opening doors on by a tick, and shut each closing cell that is now empty."""
    grid = world.grid
    if not (grid.sliding or grid.rising):
        return
    for door in grid.sliding:
        door.ticks += 1
    opened = [door.cell for door in grid.sliding if door.ticks >= DOOR_SLIDE_TICKS]
    raised = [cell for cell in grid.rising if _is_empty(world, cell)]
    for cell in raised:
        _raise(world, cell)
    if opened or raised:
        grid.opened += opened
        grid.sliding = [door for door in grid.sliding if door.ticks < DOOR_SLIDE_TICKS]
        grid.rising = sorted(set(grid.rising).difference(raised))
        grid.rebuild()


def open_cells(world: World, cells: Collection[Cell]) -> None:
    """Turn walls, grates and pits into floor, and slide doors open, whether locked or not."""
    grid = world.grid
    grid.rising = sorted(set(grid.rising).difference(cells))
    for cell in cells:
        if not grid.player_walls.solid(*cell) or grid.is_sliding(cell):
            continue
        if grid.tile(cell) in tiles.MOVABLE:
            _lower(world, cell)
        else:
            _slide_open(world, cell)
    grid.rebuild()


def close_cells(world: World, cells: Collection[Cell]) -> None:
    """Mark the open ones among the cells to be shut, each as soon as nothing stands in it."""
    grid = world.grid
    still_open = [cell for cell in cells if not grid.player_walls.solid(*cell)]
    grid.rising = sorted({*grid.rising, *still_open})


def _original_tile(world: World, cell: Cell) -> str:
    x, y = cell
    return world.level.rows[y][x]


def _lower(world: World, cell: Cell) -> None:
    """Turn a cell into floor, or back into the liquid or water that it was at the start."""
    original = _original_tile(world, cell)
    was_wet = original in (tiles.LIQUID, tiles.WATER)
    world.grid.set_tile(cell, original if was_wet else tiles.FLOOR)
    if len(world.effects) < MAX_DUST:
        world.show("dust", centre_of(cell))


def _raise(world: World, cell: Cell) -> None:
    """Shut a door again, or turn a cell into what blocked it at the start, or else into wall."""
    if cell in world.grid.opened:
        world.grid.opened.remove(cell)
        return
    original = _original_tile(world, cell)
    world.grid.set_tile(cell, original if original in tiles.MOVABLE else tiles.WALL)


def _leaves_of(world: World, cell: Cell) -> list[Cell]:
    """Return the cells of a door or a secret wall. Touching cells of one kind open together."""
    grid = world.grid
    tile = grid.tile(cell)
    return list(flood(cell, lambda other: grid.tile(other) == tile))


def _slide_open(world: World, cell: Cell) -> None:
    grid = world.grid
    shut = [leaf for leaf in _leaves_of(world, cell) if grid.walls.solid(*leaf)]
    grid.sliding += map(SlidingDoor, shut)


def _open_secret(world: World, cell: Cell) -> None:
    if world.grid.is_sliding(cell):
        return
    _slide_open(world, cell)
    # A trigger may shut a secret wall again, but it can only be found once.
    secret = min(_leaves_of(world, cell))
    if secret not in world.tally.found_secrets:
        world.tally.found_secrets.append(secret)
        world.tally.secrets += 1
    world.emit({"kind": "secret", "at": list(cell)})


def _press_switch(world: World, at: Cell) -> None:
    """Lower each wall that the switch toggles, and raise each floor, or stop it from rising."""
    grid = world.grid
    grid.pressed = sorted(set(grid.pressed) ^ {at})
    switches = [switch for switch in world.level.switches if switch.at == at]
    toggled = {cell for switch in switches for cell in switch.toggles}
    walls = {cell for cell in toggled if not grid.is_floor(cell)}
    floors = toggled - walls
    grid.rising = sorted(set(grid.rising) ^ floors)
    for cell in walls:
        _lower(world, cell)
    grid.rebuild()
    world.emit({"kind": "switch", "at": list(at)})


def _is_empty(world: World, cell: Cell) -> bool:
    """Return whether neither the player, an enemy nor a solid prop touches the cell."""
    centre = centre_of(cell)
    x, y = world.player.at
    if max(abs(x - centre[0]), abs(y - centre[1])) < 0.5 + PLAYER_RADIUS:
        return False
    return not world.crowd.touching(centre, centre, 0.5) and cell not in world.grid.cluttered


def _remind(world: World, message: str) -> None:
    if "nag" not in world.player.timers:
        world.player.start("nag", REMINDER_SECONDS)
        world.emit({"kind": "locked", "message": message})
