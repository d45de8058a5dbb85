"""Finds where a player can get to on a level, if every key, switch and trigger only ever helps.

This is a quick flood that never shuts anything, and never minds a fall. `levels.checking.proof`
makes the slower search that follows walls which close again, and drops that have no way back.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable

from core.geometry import SIDES, Cell, Point, cell_of
from core.level import Level
from core.level_difficulty import as_searched_on
from core.level_ground import build_ground
from core.play.walkways import Walkways
from core.space import tiles
from core.trigger import Cause, FloorMove
from core.world import World

# An unlock is anything that can open more of a level: the type of a pickup, a cell that has been
# opened, or the cause of a trigger.
_Unlock = Hashable
_TIME_PASSES = "time"


class Reach:
    """The parts of a level that the player can get to, with or without its secret walls."""

    def __init__(self, level: Level, *, secrets: bool) -> None:
        self.cells: set[Cell] = set()  # The player can stand in these, or use them.
        self.exposed: set[Cell] = set()  # The player can shoot into these.
        self.fired: set[int] = set()  # These triggers can go off.
        self.spawned: set[str] = set()  # Those triggers bring in the enemies with these tags.

        self._level = level
        self._passable = tiles.OPEN + tiles.DOOR
        if secrets:
            self._passable += tiles.SECRET
        self._solid_props = set(level.clutter(kegs=False))
        # Each cell to visit comes with whether the player walks there, or only shoots there.
        self._queue = [(cell_of(level.start), True)]
        self._unlocked: set[_Unlock] = set()
        self._cells_barred_by = defaultdict[_Unlock, list[Cell]](list)
        self._unlocks_at = defaultdict[Cell, list[_Unlock]](list)
        self._triggers_of = defaultdict[_Unlock, list[int]](list)

        for pickup in level.pickups:
            self._unlocks_at[cell_of(pickup.at)].append(pickup.type)
        for switch in level.switches:
            self._unlocks_at[switch.at] += switch.toggles
        for number, trigger in enumerate(level.triggers):
            self._triggers_of[self._register_cause(trigger.when)].append(number)
        self._watched_tags = {trigger.when.tag for trigger in level.triggers if trigger.when.tag}

        self._heights = _Heights(level) if level.has_heights else None
        self._reached_over = defaultdict[Cell, list[Cell]](list)  # These are used over a ledge.
        if self._heights:
            self._note_what_is_over_ledges(self._heights.walkways)

        self._unlock(_TIME_PASSES)
        while self._queue:
            self._spread()
            self._win_fights()

    def can_take(self, pickup: Point) -> bool:
        """Return whether the player can get to a pickup that lies at this point."""
        if cell_of(pickup) in self.cells:
            return True
        below = self._heights.walkways.places_to_take(pickup) if self._heights else ()
        return not self.cells.isdisjoint(below)

    def out_of_reach(self) -> list[int]:
        """Return the numbers of the enemy groups that never come, or that cannot be shot."""
        level = self._level
        areas = {group.area for group in level.enemies if group.area}
        hidden_areas = {name for name in areas if self.exposed.isdisjoint(level.cells_in(name))}
        return [
            number
            for number, group in enumerate(level.enemies)
            if (group.waiting and group.tag not in self.spawned)
            or (group.at and cell_of(group.at) not in self.exposed)
            or group.area in hidden_areas
        ]

    def _note_what_is_over_ledges(self, walkways: Walkways) -> None:
        """Note the pickups, switches and exits that are in reach from the foot of a low ledge."""
        for pickup in self._level.pickups:
            for below in walkways.places_to_take(pickup.at):
                self._unlocks_at[below].append(pickup.type)
        for wall in self._level.cells(tiles.EXIT + tiles.SWITCH):
            for below, _ in walkways.places_to_use(wall):
                self._reached_over[below].append(wall)

    def _register_cause(self, cause: Cause) -> _Unlock:
        """Return the unlock that stands for a cause, and note the cells that give it."""
        if cause.pickup:
            return cause.pickup
        if cause.time is not None:
            return _TIME_PASSES
        if cause.tag:
            return "tag", cause.tag
        unlock = ("place", cause.enter or cause.switch)
        if unlock not in self._triggers_of:
            cells = [cause.switch] if cause.switch else self._level.cells_in(cause.enter or "")
            for cell in cells:
                self._unlocks_at[cell].append(unlock)
        return unlock

    def _unlock(self, unlock: _Unlock) -> None:
        """Visit again the cells that waited for an unlock, and fire the triggers that it causes."""
        if unlock in self._unlocked:
            return
        self._unlocked.add(unlock)
        self._queue += [(cell, True) for cell in self._cells_barred_by.pop(unlock, ())]
        for number in self._triggers_of.get(unlock, ()):
            change = self._level.triggers[number].change()
            self.fired.add(number)
            self.spawned.update(change.spawns)
            for cell in change.opens:
                self._unlock(cell)
            if change.destination:
                self._queue.append((cell_of(change.destination), True))
            if self._heights:
                for move in change.moves:
                    self._queue += [(cell, True) for cell in self._heights.opened_by(move)]

    def _spread(self) -> None:
        """Flood outward from the queued cells, as far as what is unlocked allows."""
        level = self._level
        queue = self._queue
        while queue:
            cell, on_foot = queue.pop()
            if cell in self.cells or not level.is_on_map(cell):
                continue
            x, y = cell
            tile = level.rows[y][x]
            entered = on_foot and self._walk_up_to(cell, tile)
            if entered and self._heights:
                self.exposed.add(cell)
                queue += self._heights.steps_from(cell)
                queue += [(wall, True) for wall in self._reached_over.get(cell, ())]
            elif entered or (tile in tiles.SEE_THROUGH and cell not in self.exposed):
                self.exposed.add(cell)
                queue += [((x + dx, y + dy), entered) for dx, dy in SIDES]

    def _walk_up_to(self, cell: Cell, tile: str) -> bool:
        """Take what a cell gives, or note what bars it. Return whether the player can enter it."""
        openers: list[_Unlock] = [cell]
        if tile in tiles.LOCKS:
            openers.append(f"{tiles.LOCKS[tile]}_key")
        is_open = tile in self._passable or not self._unlocked.isdisjoint(openers)
        can_enter = is_open and cell not in self._solid_props
        if can_enter or tile in (tiles.EXIT, tiles.SWITCH):
            self.cells.add(cell)
            for unlock in self._unlocks_at.get(cell, ()):
                self._unlock(unlock)
        else:
            for opener in openers:
                self._cells_barred_by[opener].append(cell)
        return can_enter

    def _win_fights(self) -> None:
        """Count a tag as killed once all who have it have come, and can be shot."""
        while self._watched_tags:
            safe = {self._level.enemies[number].tag for number in self.out_of_reach()}
            killed = self._watched_tags - safe
            if not killed:
                return
            self._watched_tags -= killed
            for tag in killed:
                self._unlock(("tag", tag))


class _Heights:
    """Tells the flood which steps it can take, given every height that each floor has been at."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._ground = build_ground(level)
        self.walkways = Walkways(level, self._ground)
        self._stops = [
            {one.stops[0]} if one.lift is None else set(one.stops) for one in self._ground.platforms
        ]
        # These are the steps that each platform bars for now.
        self._steps_barred_by = defaultdict[int, list[tuple[Cell, Cell]]](list)

    def steps_from(self, cell: Cell) -> list[tuple[Cell, bool]]:
        """Return the cells beside one, each with whether the ground lets the player walk there."""
        x, y = cell
        beside = [(x + dx, y + dy) for dx, dy in SIDES]
        if self._ground.even[y][x]:
            return [(other, True) for other in beside]
        on_map = filter(self._level.is_on_map, beside)
        return [(other, self._try_step(cell, other)) for other in on_map]

    def opened_by(self, move: FloorMove) -> list[Cell]:
        """Take in that some floors can move, and return the cells which that opens a way to."""
        barred: list[tuple[Cell, Cell]] = []
        for number, platform in enumerate(self._ground.platforms):
            if move.area in platform.areas and move.to not in self._stops[number]:
                self._stops[number].add(move.to)
                barred += self._steps_barred_by.pop(number, ())
        return [end for start, end in dict.fromkeys(barred) if self._try_step(start, end)]

    def _try_step(self, start: Cell, end: Cell) -> bool:
        """Return whether a step can be taken. If not, keep it in mind in case a floor moves."""
        x, y = end
        if self._level.rows[y][x] in (tiles.EXIT, tiles.SWITCH):
            return True
        for height in self._heights_of(start):
            for end_height in self._heights_of(end):
                if self.walkways.can_step(start, height, end, end_height):
                    return True
        for cell in (start, end):
            if cell in self._ground.platform_at:
                self._steps_barred_by[self._ground.platform_at[cell]].append((start, end))
        return False

    def _heights_of(self, cell: Cell) -> Iterable[float]:
        number = self._ground.platform_at.get(cell)
        return (self._ground.floors[cell[1]][cell[0]],) if number is None else self._stops[number]


def reachable_cells(level: Level, *, secrets: bool) -> set[Cell]:
    """Return the cells that the player can stand in or use."""
    return Reach(level, secrets=secrets).cells


def spawn_cells(level: Level) -> list[Cell]:
    """Return the harmless floor that the player can reach without a secret, in a fixed order."""
    cells = reachable_cells(level, secrets=False)
    return sorted((x, y) for x, y in cells if level.rows[y][x] in tiles.SAFE)


def spawn_cells_of(world: World, area: str | None = None) -> list[Cell]:
    """Return the cells where enemies may appear, in an area or on the whole level.

    An area's cells need not be in the player's reach, since the area may be a cage.
    """
    if area not in world.spawn_cells:
        if area:
            cells = world.level.cells_in(area)
        else:
            cells = spawn_cells(as_searched_on(world.level, world.difficulty_name))
        world.spawn_cells[area] = cells
    return world.spawn_cells[area]
