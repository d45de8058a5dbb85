"""Proves that the exit can be reached, following the switches in every order.

Floor that no switch or key can change is first merged into regions, so each state costs only as
much as the level has regions, locked doors and moving walls.
"""

from collections import defaultdict

from core.geometry import SIDES, Cell, cell_of
from core.level import Level
from core.space import tiles
from core.space.grid import Grid, flood

MOST_STEPS = 400_000  # about half a second
USE_STEPS = 2  # a switch can be pressed from the second cell out

_State = tuple[int, frozenset[int], frozenset[str]]  # region, flipped walls, keys


class _Regions:
    def __init__(self, level: Level) -> None:
        grid = Grid(list(level.rows))
        moving = {cell for switch in level.switches for cell in switch.toggles}
        gates = moving | set(level.cells("".join(tiles.LOCKS)))
        plain = set(level.cells(tiles.OPEN + tiles.DOOR + tiles.SECRET)) - gates
        self.of = {cell: number for number, cell in enumerate(sorted(gates))}
        for cell in sorted(plain):
            if cell not in self.of:
                self.of |= dict.fromkeys(flood(cell, plain.__contains__), len(self.of))
        self.walls = {self.of[cell] for cell in moving if not grid.is_floor(cell)}
        self.locks = {self.of[c]: tiles.LOCKS.get(grid.tile(c)) for c in gates - moving}
        self.links = defaultdict[int, set[int]](set)
        for gate in gates:
            for other in self._beside(gate):
                self.links[self.of[gate]].add(other)
                self.links[other].add(self.of[gate])
        self.exits = {region for cell in level.cells(tiles.EXIT) for region in self._beside(cell)}
        self.keys = defaultdict[int, set[str]](set)
        for pickup in level.pickups:
            if pickup.type.endswith("_key") and cell_of(pickup.at) in self.of:
                self.keys[self.of[cell_of(pickup.at)]].add(pickup.type.removesuffix("_key"))
        flips = defaultdict[Cell, set[int]](set)
        for switch in level.switches:
            flips[switch.at].update(self.of[cell] for cell in switch.toggles)
        # For each region, the switches in reach from it, with the region that lies between.
        self.switches = defaultdict[int, set[tuple[int, frozenset[int]]]](set)
        for (x, y), flipped in flips.items():
            for front in ((x + dx, y + dy) for dx, dy in SIDES if (x + dx, y + dy) in self.of):
                for cell in flood(front, self.of.__contains__, USE_STEPS):
                    # Holding a wall down with one's body is a trick that no level may rely on.
                    wedging = cell != front and self.of[cell] in flipped
                    if max(abs(cell[0] - x), abs(cell[1] - y)) <= USE_STEPS and not wedging:
                        self.switches[self.of[cell]].add((self.of[front], frozenset(flipped)))

    def _beside(self, cell: Cell) -> set[int]:
        around = ((cell[0] + dx, cell[1] + dy) for dx, dy in SIDES)
        return {self.of[other] for other in around if other in self.of}

    def is_open(self, region: int, flipped: frozenset[int], keys: frozenset[str]) -> bool:
        if region in self.locks:
            return self.locks[region] in keys
        return (region in self.walls) == (region in flipped)


def can_leave(level: Level) -> bool | None:
    """None if there are too many combinations to tell."""
    regions = _Regions(level)
    needed = {level.exit} & set().union(*regions.keys.values())  # a missing key is told elsewhere
    start: _State = regions.of[cell_of(level.start)], frozenset(), frozenset()
    seen, waiting, steps = {start}, [start], 0
    while waiting:
        here, flipped, keys = waiting.pop()
        keys = keys.union(regions.keys[here])
        if here in regions.exits and needed <= keys:
            return True
        # A wall does not rise under the player, so they may still step off it.
        presses = [
            (here, flipped ^ flips, keys)
            for front, flips in regions.switches[here]
            if front == here or regions.is_open(front, flipped, keys)
        ]
        # Last in is first out: the press that leaves most open, and before any press, a walk.
        presses.sort(key=lambda state: len(state[1] & regions.walls))
        walks = [
            (there, flipped, keys)
            for there in regions.links[here]
            if regions.is_open(there, flipped, keys)
        ]
        for state in (*presses, *walks):
            if state not in seen:
                seen.add(state)
                waiting.append(state)
        steps += (1 + len(presses)) * (1 + len(flipped) // 16) + len(regions.links[here])
        if steps > MOST_STEPS:
            return None
    return False
