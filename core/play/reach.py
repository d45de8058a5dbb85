"""Where a player can get to on a level, if every key, switch and trigger on the way only helps."""

from collections import defaultdict
from collections.abc import Hashable

from core.geometry import SIDES, Cell, cell_of
from core.level import Level, Trigger
from core.space import tiles
from core.world import World


class Reach:
    def __init__(self, level: Level, *, secrets: bool) -> None:
        self.cells: set[Cell] = set()  # stood in, or touched: exits and switches
        self.exposed: set[Cell] = set()  # not stood in, but open to a shot
        self.fired: set[int] = set()
        self._level, self._queue = level, [(cell_of(level.start), True)]
        self._passable = tiles.OPEN + tiles.DOOR + (tiles.SECRET if secrets else "")
        self._posts = set(level.clutter(kegs=False))
        # A prize is a key, a wall that can be lowered, or something that sets a trigger off.
        self._won: set[Hashable] = set()
        self._barred = defaultdict[Hashable, list[Cell]](list)
        self._prizes = defaultdict[Cell, list[Hashable]](list)
        self._triggers = defaultdict[Hashable, list[int]](list)
        for pickup in level.pickups:
            self._prizes[cell_of(pickup.at)].append(pickup.type)
        for switch in level.switches:
            self._prizes[switch.at] += switch.toggles
        for number, trigger in enumerate(level.triggers):
            self._triggers[self._prize_for(trigger)].append(number)
        self._win("time")
        while self._queue:
            self._spread()
            self._fight()

    def _prize_for(self, trigger: Trigger) -> Hashable:
        when = trigger.when
        if when.pickup or when.time is not None:
            return when.pickup or "time"
        if when.dead or when.wounded:
            return "tag", when.dead or when.wounded
        prize = "cause", when.enter or when.switch
        if prize not in self._triggers:
            for cell in [when.switch] if when.switch else self._level.cells_in(when.enter or ""):
                self._prizes[cell].append(prize)
        return prize

    def _win(self, prize: Hashable) -> None:
        if prize in self._won:
            return
        self._won.add(prize)
        self._queue += [(cell, True) for cell in self._barred.pop(prize, ())]
        for number in self._triggers.get(prize, ()):
            trigger = self._level.triggers[number]
            self.fired.add(number)
            for cell in trigger.open:
                self._win(cell)
            if trigger.teleport:
                self._queue.append((cell_of(trigger.teleport), True))

    def _spread(self) -> None:
        rows, queue = self._level.rows, self._queue
        while queue:
            cell, on_foot = queue.pop()
            x, y = cell
            if cell in self.cells or not (0 <= y < len(rows) and 0 <= x < len(rows[y])):
                continue
            tile = rows[y][x]
            key = f"{tiles.LOCKS[tile]}_key" if tile in tiles.LOCKS else cell
            is_open = tile in self._passable or key in self._won or cell in self._won
            walkable = on_foot and is_open and cell not in self._posts
            if walkable or (on_foot and tile in tiles.EXIT + tiles.SWITCH):
                self.cells.add(cell)
                for prize in self._prizes.get(cell, ()):
                    self._win(prize)
            elif on_foot:
                for prize in {key, cell}:
                    self._barred[prize].append(cell)
            if walkable or (tile in tiles.SEE_THROUGH and cell not in self.exposed):
                self.exposed.add(cell)
                queue += [((x + dx, y + dy), walkable) for dx, dy in SIDES]

    def _fight(self) -> None:
        """A tag can be killed once all who have it have come, and are open to a shot."""
        tags = {
            prize[1] for prize in self._triggers if isinstance(prize, tuple) and prize[0] == "tag"
        }
        while tags := {tag for tag in tags if ("tag", tag) not in self._won}:
            safe = {self._level.enemies[number].tag for number in self.out_of_reach()}
            if tags <= safe:
                return
            for tag in tags - safe:
                self._win(("tag", tag))

    def out_of_reach(self) -> list[int]:
        """The enemy groups that never come, or cannot be got at."""
        level = self._level
        spawned = {level.triggers[number].spawn for number in self.fired} - {None}
        open_areas = {
            name
            for name in {group.area for group in level.enemies if group.area}
            if not self.exposed.isdisjoint(level.cells_in(name))
        }
        return [
            number
            for number, group in enumerate(level.enemies)
            if (group.waiting and group.tag not in spawned)
            or (group.at and cell_of(group.at) not in self.exposed)
            or (group.area and group.area not in open_areas)
        ]


def reachable_cells(level: Level, *, secrets: bool) -> set[Cell]:
    return Reach(level, secrets=secrets).cells


def spawn_cells(level: Level) -> list[Cell]:
    """Harmless floor that the player can reach without a secret, in a fixed order."""
    cells = reachable_cells(level, secrets=False)
    return sorted((x, y) for x, y in cells if level.rows[y][x] in tiles.SAFE)


def spawn_cells_of(world: World, area: str | None = None) -> list[Cell]:
    """An area's need not be in reach: it may be a cage."""
    if area not in world.spawn_cells:
        world.spawn_cells[area] = world.level.cells_in(area) if area else spawn_cells(world.level)
    return world.spawn_cells[area]
