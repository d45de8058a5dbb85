"""Lists the steps that a level's heights allow from each cell, and remembers them.

The compass and the bot search the same ground again and again, and only its moving floors change.
"""

from weakref import WeakKeyDictionary

from core.geometry import SIDES, Cell
from core.play.walkways import Walkways
from core.space import tiles
from core.space.ground import Ground
from core.world import World

Steps = dict[int, tuple[int, ...]]  # These are the indices that can be stepped to, from each one.
Heights = tuple[tuple[float, ...], ...]  # These are the heights at which each platform counts.

MOST_TABLES = 4  # Steps are remembered for this many arrangements of the moving floors.

_REMEMBERED: WeakKeyDictionary[Ground, dict[Heights, Steps]] = WeakKeyDictionary()


class StepTable:
    """The steps between the indices of a `RouteFinder`. It knows heights, but no walls or doors."""

    def __init__(self, world: World, walkways: Walkways, *, any_stop: bool = False) -> None:
        """With `any_stop`, the floors that triggers move count as being at any of their heights."""
        ground = world.ground
        self._world = world
        self._walkways = walkways
        self._rows, self._columns = ground.floor.shape
        self._stride: int = self._columns + 2
        self._size: int = self._stride * (self._rows + 2)
        self._heights = _platform_heights(world, any_stop=any_stop)
        tables = _REMEMBERED.setdefault(ground, {})
        self.known = tables.pop(self._heights, {})
        tables[self._heights] = self.known  # The table that was used last is forgotten last.
        if len(tables) > MOST_TABLES:
            del tables[next(iter(tables))]

    def work_out(self, here: int) -> tuple[int, ...]:
        """Return the indices that the player can step to, or ride to, and add them to `known`."""
        walkways = self._walkways
        far_layer = 2 * self._size
        place = here % self._size
        cell = x, y = place % self._stride - 1, place // self._stride - 1
        heights = self._heights_of(cell)
        lift = walkways.lift_at.get(cell)
        steps = []
        if lift and here >= far_layer:
            heights = (lift.far_end,)
        elif lift:
            steps.append(here + far_layer)
        for dx, dy in SIDES:
            other = (x + dx, y + dy)
            if not (0 <= x + dx < self._columns and 0 <= y + dy < self._rows):
                continue
            there = place + dx + dy * self._stride
            if self._world.grid.tile(other) in (tiles.EXIT, tiles.SWITCH):
                steps.append(there)
                continue
            arrivals = [(there, height) for height in self._heights_of(other)]
            if next_lift := walkways.lift_at.get(other):
                arrivals.append((there + far_layer, next_lift.far_end))
            for index, end_height in arrivals:
                for height in heights:
                    if walkways.can_step(cell, height, other, end_height):
                        steps.append(index)
                        break
        self.known[here] = tuple(steps)
        return self.known[here]

    def _heights_of(self, cell: Cell) -> tuple[float, ...]:
        ground = self._world.ground
        number = ground.platform_at.get(cell)
        return (ground.floors[cell[1]][cell[0]],) if number is None else self._heights[number]


def _platform_heights(world: World, *, any_stop: bool) -> Heights:
    """Return where each moving floor will come to rest if the player leaves it alone."""
    heights = []
    for platform, state in zip(world.ground.platforms, world.platforms, strict=True):
        if platform.lift is not None:
            heights.append(platform.stops[:1])
        else:
            heights.append(platform.stops if any_stop else (state.target,))
    return tuple(heights)
