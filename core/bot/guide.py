"""What to do next and which way it lies, for the compass and for the bot.

`objective(world)` is a plain function with no cache. It floods outward from the player only as far
as the answer, which on a campaign map is a few hundred cells.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from core.geometry import SIDES, Cell, Point, cell_of, centre_of
from core.play.goals import exit_obstacle
from core.space import tiles
from core.world import World

MAX_TEXT = 26
VIA_CELLS = 6  # how far along the way the compass looks
_WALL, _WALKABLE, _TOUCHABLE = 0, 1, 2


@dataclass(frozen=True)
class Objective:
    text: str
    at: Point | None = None
    via: Point | None = None  # a few cells along the way there


@dataclass(frozen=True)
class Errand:
    text: str
    path: tuple[Cell, ...] = ()  # from the player's cell; an exit or a switch ends it in a wall
    at: Point | None = None


class Ways:
    """Shortest walks from the player, through the doors that would open. Floods on demand."""

    def __init__(self, world: World, *, secrets: bool = False) -> None:
        grid = world.grid
        locks = "".join(tile for tile, key in tiles.LOCKS.items() if key in world.player.keys)
        opens = grid.where(tiles.DOOR + locks + (tiles.SECRET if secrets else ""))
        height, width = grid.codes.shape
        kinds = np.full((height + 2, width + 2), _WALL, np.uint8)
        kinds[1:-1, 1:-1][grid.where(tiles.EXIT + tiles.SWITCH)] = _TOUCHABLE
        kinds[1:-1, 1:-1][opens | ~grid.walls.mask] = _WALKABLE
        self._unseen = bytearray(kinds.tobytes())
        self._stride: int = width + 2
        start = self._index(cell_of(world.player.at))
        self._unseen[start] = _WALL
        self._came_from = {start: start}  # in the order reached, so nearest first
        self._edge = deque([start])

    def path_to_nearest(self, cells: Iterable[Cell]) -> tuple[Cell, ...]:
        """Empty if none of them can be reached."""
        wanted = {self._index(cell) for cell in cells}
        if not wanted:
            return ()
        index = next(filter(wanted.__contains__, self._came_from), None) or self._flood(wanted)
        if index is None:
            return ()
        trail = [index]
        while (index := self._came_from[index]) != trail[-1]:
            trail.append(index)
        return tuple((i % self._stride - 1, i // self._stride - 1) for i in reversed(trail))

    def _index(self, cell: Cell) -> int:
        return (cell[1] + 1) * self._stride + cell[0] + 1

    def _flood(self, wanted: set[int]) -> int | None:
        unseen, came_from, edge, stride = self._unseen, self._came_from, self._edge, self._stride
        found = None
        while edge and found is None:
            here = edge.popleft()
            for there in (here + 1, here + stride, here - 1, here - stride):
                if kind := unseen[there]:
                    unseen[there], came_from[there] = _WALL, here
                    if kind == _WALKABLE:
                        edge.append(there)
                    if found is None and there in wanted:
                        found = there
        return found


def objective(world: World) -> Objective:
    errand = next_errand(world, Ways(world))
    if errand.at is None:
        return Objective(errand.text)
    via = centre_of(errand.path[min(1, len(errand.path) - 1)])
    for point in [*map(centre_of, errand.path[1:-1]), errand.at][:VIA_CELLS]:
        if world.grid.walls.clear_line(world.player.at, point):
            via = point
    return Objective(errand.text, errand.at, via)


def next_errand(world: World, ways: Ways) -> Errand:
    """The level's goal if it can be reached, or else whatever opens the way to it."""
    text, places = _goal(world)
    errands = _errands(world, ways, text, places) if places else ()
    return next((errand for errand in errands if errand.path), Errand(text))


def _goal(world: World) -> tuple[str, list[Point]]:
    exits = [centre_of((int(x), int(y))) for y, x in np.argwhere(world.grid.where(tiles.EXIT))]
    if not exits:
        return "Looking on" if world.level.watching else "No exit: look around", []
    obstacle, rule = exit_obstacle(world), world.level.exit
    if obstacle is None:
        return "Reach the exit", exits
    if rule in tiles.LOCKS.values():
        return obstacle, [pickup.at for pickup in world.pickups if pickup.type == f"{rule}_key"]
    prey = [enemy.at for enemy in world.enemies if enemy.alive and (enemy.boss or rule == "clear")]
    return obstacle if len(obstacle) <= MAX_TEXT else "Kill the boss", prey


def _errands(world: World, ways: Ways, text: str, places: list[Point]) -> Iterator[Errand]:
    """Best first. Secrets come late, and undoing a switch last."""
    yield from _ways_forward(world, ways, text, places)
    for errand in _ways_forward(world, Ways(world, secrets=True), text, places):
        hidden = (cell for cell in errand.path if world.grid.tile(cell) == tiles.SECRET)
        if wall := next((cell for cell in hidden if world.grid.walls.solid(*cell)), None):
            path = errand.path[: errand.path.index(wall) + 1]
            yield Errand("Find the secret wall", path, centre_of(wall))
        else:  # a switch in the open, whose wall is behind a secret
            yield errand
    yield _nearest(ways, "Press the switch again", _switches(world, ways, pressed=True))


def _ways_forward(world: World, ways: Ways, text: str, places: list[Point]) -> Iterator[Errand]:
    yield _nearest(ways, text, places)
    for lock, colour in tiles.LOCKS.items():
        if colour not in world.player.keys and any(lock in row for row in world.grid.rows):
            keys = [pickup.at for pickup in world.pickups if pickup.type == f"{colour}_key"]
            yield _nearest(ways, f"Find the {colour} key", keys)
    yield _nearest(ways, "Press the switch", _switches(world, ways, pressed=False))


def _nearest(ways: Ways, text: str, places: list[Point]) -> Errand:
    by_cell = {cell_of(at): at for at in places}
    path = ways.path_to_nearest(by_cell)
    return Errand(text, path, by_cell[path[-1]] if path else None)


def _switches(world: World, ways: Ways, *, pressed: bool) -> list[Point]:
    """Those that would lower a wall which the player can walk up to."""
    grid = world.grid
    return [
        centre_of(switch.at)
        for switch in world.level.switches
        if (switch.at in grid.pressed) == pressed
        and ways.path_to_nearest(
            (x + dx, y + dy)
            for x, y in switch.toggles
            if not grid.is_floor((x, y))
            for dx, dy in SIDES
        )
    ]
