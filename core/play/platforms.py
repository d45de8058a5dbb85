"""Runs the lifts and the floors that triggers move, which carry whatever stands on them."""

import math
from collections.abc import Iterable

from core.base.clock import TICK, ticks
from core.enemy import Enemy
from core.geometry import EPSILON, Cell, ahead, cell_of, cells_under, centre_of
from core.player import PLAYER_RADIUS, Player
from core.space import tiles
from core.space.ground import LEAST_OPENING, is_within_reach
from core.trigger import FloorMove
from core.world import Body, World

CALL_REACH = (
    1.0  # The use key calls a lift whose edge is this near, whichever way the player faces.
)
CALL_AHEAD = 0.6  # It reaches this much further the way that the player faces.


def start_move(world: World, order: FloorMove) -> None:
    """Send all the floors of an area toward a height, at speeds that bring them there together."""
    seconds = max(1, ticks(order.seconds)) * TICK
    for number, platform in enumerate(world.ground.platforms):
        if order.area in platform.areas:
            distance = abs(order.to - world.platforms[number].height)
            _send(world, number, order.to, distance / seconds)
            if order.floods:
                _flood(world, platform.cells)
    if order.floods:
        world.grid.rebuild()


def _flood(world: World, cells: Iterable[Cell]) -> None:
    """Turn plain floor into water. Water stops nothing, so no way through the level changes."""
    for cell in cells:
        if world.grid.tile(cell) in (tiles.FLOOR, tiles.START):
            world.grid.set_tile(cell, tiles.WATER)


def call_lift(world: World, number: int) -> None:
    """Send a lift, by its place among the platforms, to its far end, or keep it there."""
    _send_lift(world, number, world.ground.platforms[number].stops[1])


def lift_beside(world: World, player: Player) -> int | None:
    """Return the platform that the use key would call, or None.

    It is the nearest lift that is not at its far end or going there. One that is on its way back
    is turned round only for a player at its far end.
    """
    if not world.level.lifts:
        return None
    ground = world.ground
    in_front = ahead(player.at, player.angle, CALL_AHEAD)
    near = {*cells_under(player.at, CALL_REACH), *cells_under(in_front, CALL_REACH)}
    lift_cells = sorted(near & ground.platform_at.keys())
    for cell in sorted(lift_cells, key=lambda cell: math.dist(centre_of(cell), in_front)):
        number = ground.platform_at[cell]
        state = world.platforms[number]
        if ground.platforms[number].lift is None:
            continue
        home, far_end = ground.platforms[number].stops
        is_wanted = state.height == home or abs(player.z - far_end) < abs(player.z - home)
        is_open = world.grid.walls.clear_line(player.at, centre_of(cell))
        if state.target == home and is_wanted and is_open:
            return number
    return None


def move_platforms(world: World) -> None:
    """Work the lifts, and move each floor that is on its way by one tick."""
    ridden = _platforms_ridden(world, world.player)
    for number, state in enumerate(world.platforms):
        if world.ground.platforms[number].lift is not None:
            _work_lift(world, number, is_ridden=number in ridden)
        if state.height != state.target:
            _advance(world, number)


def _platforms_ridden(world: World, player: Player) -> set[int]:
    """Return the platforms that the player is on.

    To set a lift off, the player's middle must be over it, so that brushing past does not. To keep
    it from going back, any part of the footprint will do.
    """
    ground = world.ground
    own_cell = cell_of(player.at)
    if ground.even[own_cell[1]][own_cell[0]]:
        return set()
    ridden = set()
    for cell in cells_under(player.at, PLAYER_RADIUS):
        number = ground.platform_at.get(cell)
        if number is None:
            continue
        state = world.platforms[number]
        is_away = state.target != ground.platforms[number].stops[0]
        is_aboard = cell == own_cell and is_within_reach(player.z, state.height)
        if is_aboard or (is_away and abs(player.z - state.height) < EPSILON):
            ridden.add(number)
    return ridden


def _work_lift(world: World, number: int, *, is_ridden: bool) -> None:
    state = world.platforms[number]
    platform = world.ground.platforms[number]
    home, far_end = platform.stops
    if is_ridden:
        call_lift(world, number)
    elif state.height == far_end == state.target:
        state.idle += 1
        if state.idle >= ticks(world.level.lifts[platform.lift or 0].wait):
            _send_lift(world, number, home)


def _send_lift(world: World, number: int, to: float) -> None:
    lift = world.level.lifts[world.ground.platforms[number].lift or 0]
    world.platforms[number].idle = 0
    _send(world, number, to, lift.speed)


def _send(world: World, number: int, to: float, speed: float) -> None:
    state = world.platforms[number]
    if state.target == to:
        return
    state.target = to
    state.speed = speed
    if state.height != to:
        world.emit({"kind": "floor_start", "at": _first_cell(world, number), "to": to})


def _first_cell(world: World, number: int) -> list[int]:
    return list(world.ground.platforms[number].cells[0])


def _advance(world: World, number: int) -> None:
    """Move a platform and its riders by one tick, unless that would leave one too little room."""
    ground = world.ground
    state = world.platforms[number]
    gap = state.target - state.height
    stride = state.speed * TICK
    height = state.target
    if abs(gap) > stride + EPSILON:
        height = state.height + (stride if gap > 0 else -stride)

    bodies = _bodies_over(world, number)
    rooms = [ground.room_at(body.at, _radius_of(body)) for body in bodies]
    for body, (_, ceiling) in zip(bodies, rooms, strict=True):
        is_alive = not isinstance(body, Enemy) or body.alive
        if gap > 0 and is_alive and ceiling - height < LEAST_OPENING - EPSILON:
            return
    state.height = height
    ground.set_height(number, height)
    for body, (old_floor, _) in zip(bodies, rooms, strict=True):
        floor = ground.floor_under(body.at, _radius_of(body))
        if body.z < floor or abs(body.z - old_floor) < EPSILON:
            body.z = floor
    if height == state.target:
        world.emit({"kind": "floor_stop", "at": _first_cell(world, number), "to": height})


def _bodies_over(world: World, number: int) -> list[Body]:
    """Return the bodies, living or dead, whose footprints overlap a platform."""
    ground = world.ground
    bodies: list[Body] = [world.player, *world.enemies]
    found = []
    for body in bodies:
        radius = _radius_of(body)
        x, y = body.at
        if radius < 1 and ground.even[int(y)][int(x)]:
            continue
        if isinstance(body, Enemy) and body.unborn:
            continue
        if any(ground.platform_at.get(cell) == number for cell in cells_under(body.at, radius)):
            found.append(body)
    return found


def _radius_of(body: Body) -> float:
    return body.radius if isinstance(body, Enemy) else PLAYER_RADIUS
