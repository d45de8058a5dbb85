"""Proves that the exit can be reached, following the switches and triggers in every order.

Floor on which nothing can change or be set off is first merged into regions, so each state costs
only as much as the level has regions, locked doors and moving walls.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from core.geometry import SIDES, Cell, cell_of
from core.level import Level
from core.space import tiles
from core.space.grid import flood

MOST_STEPS = 400_000  # about half a second
USE_STEPS = 2  # a switch can be pressed from the second cell out
_NONE = frozenset[int]()


class _State(NamedTuple):
    here: int  # a region
    flipped: frozenset[int] = _NONE  # regions that are not as they started: open, or shut
    keys: frozenset[str] = frozenset()
    fired: frozenset[int] = _NONE
    killed: frozenset[int] = _NONE  # enemy groups


class _Regions:
    def __init__(self, level: Level) -> None:
        self.grid = grid = level.grid()
        moving = {cell for switch in level.switches for cell in switch.toggles}
        moving |= {cell for trigger in level.triggers for cell in (*trigger.open, *trigger.close)}
        gates = moving | set(level.cells("".join(tiles.LOCKS)))
        plain = set(level.cells(tiles.OPEN + tiles.DOOR + tiles.SECRET)) - gates
        plain -= set(level.clutter(kegs=False))
        areas = defaultdict[Cell, frozenset[str]](frozenset)
        for name in {trigger.when.enter for trigger in level.triggers if trigger.when.enter}:
            for cell in level.cells_in(name):
                areas[cell] |= {name}
        self.of = {cell: number for number, cell in enumerate(sorted(gates))}
        for cell in sorted(plain):
            if cell not in self.of:
                alike = flood(cell, lambda c, own=areas[cell]: c in plain and areas[c] == own)  # type: ignore[misc]
                self.of |= dict.fromkeys(alike, len(self.of))
        self.areas = {region: areas[cell] for cell, region in self.of.items()}
        self.walls = {self.of[cell] for cell in moving if grid.tile(cell) in tiles.MOVABLE}
        self.doors = {
            self.of[c]: grid.tile(c) for c in gates if grid.tile(c) in tiles.DOORS + tiles.SECRET
        }
        self.links = defaultdict[int, set[int]](set)
        for cell in gates | {cell for cell in plain if areas[cell]}:
            for other in self.beside(cell) - {self.of[cell]}:
                self.links[self.of[cell]].add(other)
                self.links[other].add(self.of[cell])

    def beside(self, cell: Cell) -> set[int]:
        return self.holding((cell[0] + dx, cell[1] + dy) for dx, dy in SIDES)

    def holding(self, cells: Iterable[Cell]) -> set[int]:
        return {self.of[cell] for cell in cells if cell in self.of}

    def overlooking(self, cells: Iterable[Cell]) -> set[int]:
        """Those from which one of the cells can be shot at, over pits and through grates."""
        own = self.holding(cells := list(cells))
        if self.grid.barriers is self.grid.walls:
            return own
        seen: set[Cell] = set()
        for cell in (cell for cell in cells if cell not in seen):
            seen.update(flood(cell, self.grid.carries_sound, 12))
        return own | self.holding(seen)

    def is_open(self, region: int, state: _State) -> bool:
        if door := self.doors.get(region):
            return region in state.flipped or tiles.LOCKS.get(door) in (None, *state.keys)
        return (region in self.walls) == (region in state.flipped)


class _Moves:
    """Everything that a player can do from a state."""

    def __init__(self, level: Level) -> None:
        self.level, self.regions = level, (regions := _Regions(level))
        self.exits = {region for cell in level.cells(tiles.EXIT) for region in regions.beside(cell)}
        self.pickups = defaultdict[int, set[str]](set)
        for pickup in level.pickups:
            for region in regions.holding([cell_of(pickup.at)]):
                self.pickups[region].add(pickup.type)
        self.caused = defaultdict[object, list[int]](list)
        for number, trigger in enumerate(level.triggers):
            when = trigger.when
            for key in ("enter", "pickup", "dead", "wounded", "switch", "time"):
                if (value := getattr(when, key)) is not None:
                    self.caused["time" if key == "time" else (key, value)].append(number)
        self.flips = {t.when.switch: _NONE for t in level.triggers if t.when.switch}
        for switch in level.switches:
            self.flips[switch.at] = self.flips.get(switch.at, _NONE) | regions.holding(
                switch.toggles
            )
        # For each region, the switches in reach from it, with the region that lies between.
        self.switches = defaultdict[int, set[tuple[int, Cell]]](set)
        for at in self.flips:
            for region, front in self._stands_for(at):
                self.switches[region].add((front, at))
        self.prey = defaultdict[int, set[int]](set)  # groups, by where they can be shot from
        self.members = defaultdict[str | None, set[int]](set)
        self.must_die = set()
        for number, group in enumerate(level.enemies):
            awaited = level.exit == "clear" or (level.exit == "boss" and group.boss)
            watched = {("dead", group.tag), ("wounded", group.tag)} & self.caused.keys()
            if watched or (awaited and group.waiting):
                self.members[group.tag].add(number)
                self.must_die |= {number} if awaited else set()
                cells = [cell_of(group.at)] if group.at else level.cells_in(group.area or "")
                for region in regions.overlooking(cells) if cells else regions.areas:
                    self.prey[region].add(number)

    def _stands_for(self, at: Cell) -> Iterator[tuple[int, int]]:
        (x, y), of = at, self.regions.of
        for front in ((x + dx, y + dy) for dx, dy in SIDES if (x + dx, y + dy) in of):
            for cell in flood(front, of.__contains__, USE_STEPS):
                # Holding a wall down with one's body is a trick that no level may rely on.
                wedging = cell != front and of[cell] in self.flips[at]
                if max(abs(cell[0] - x), abs(cell[1] - y)) <= USE_STEPS and not wedging:
                    yield of[cell], of[front]

    def set_off(self, state: _State, numbers: Iterable[int], *, landing: bool = False) -> _State:
        regions, goal = self.regions, None
        for number in sorted(numbers):
            trigger = self.level.triggers[number]
            if (number in state.fired and not trigger.repeat) or (landing and trigger.teleport):
                continue
            opened, closed = regions.holding(trigger.open), regions.holding(trigger.close)
            shut_at_first = {r for r in opened | closed if r in regions.walls or r in regions.doors}
            flipped = (state.flipped - opened) | (opened & shut_at_first)
            flipped = (flipped - closed) | (closed - shut_at_first)
            state = state._replace(flipped=flipped, fired=state.fired | {number})
            goal = goal or trigger.teleport
        there = regions.of.get(cell_of(goal)) if goal else None
        return state if there is None else self.enter(state, there, landing=True)

    def enter(self, state: _State, there: int, *, landing: bool = False) -> _State:
        entered = self.regions.areas[there] - self.regions.areas.get(state.here, frozenset())
        numbers = (number for name in entered for number in self.caused.get(("enter", name), ()))
        # A key that sets nothing off is never worth leaving.
        keys = {p for p in self.pickups[there] if ("pickup", p) not in self.caused}
        return self.set_off(_with_keys(state._replace(here=there), keys), numbers, landing=landing)

    def onward(self, state: _State) -> Iterator[_State]:
        """The most promising come last."""
        regions, here = self.regions, state.here
        # A wall does not rise under the player, so they may still step off it.
        presses = [
            self.set_off(
                state._replace(flipped=state.flipped ^ self.flips[at]),
                self.caused.get(("switch", at), ()),
            )
            for front, at in self.switches[here]
            if front == here or regions.is_open(front, state)
        ]
        yield from sorted(presses, key=lambda pressed: len(pressed.flipped & regions.walls))
        timed = (number for number in self.caused.get("time", ()) if number not in state.fired)
        if (
            due := min(timed, key=lambda n: self.level.triggers[n].when.time or 0, default=None)
        ) is not None:
            yield self.set_off(state, [due])
        for pickup in self.pickups[here]:
            if numbers := self.caused.get(("pickup", pickup)):
                yield self.set_off(_with_keys(state, {pickup}), numbers)
        yield from (
            self.enter(state, to) for to in regions.links[here] if regions.is_open(to, state)
        )
        yield from self._fights(state)

    def _fights(self, state: _State) -> Iterator[_State]:
        groups, triggers = self.level.enemies, self.level.triggers
        spawned = {triggers[number].spawn for number in state.fired} - {None}
        here = self.prey[state.here] - state.killed
        present = {n for n in here if not groups[n].waiting or groups[n].tag in spawned}
        for tag in {groups[number].tag for number in present}:
            wounded = self.set_off(state, self.caused.get(("wounded", tag), ()))
            fought = wounded._replace(killed=state.killed | (present & self.members[tag]))
            all_dead = self.members[tag] <= fought.killed
            yield wounded
            yield self.set_off(fought, self.caused.get(("dead", tag), ()) if all_dead else ())


def _with_keys(state: _State, pickups: set[str]) -> _State:
    keys = {pickup.removesuffix("_key") for pickup in pickups if pickup.endswith("_key")}
    return state._replace(keys=state.keys | keys)


def can_leave(level: Level) -> bool | None:
    """None if there are too many combinations to tell."""
    moves = _Moves(level)
    # A missing key is told elsewhere.
    needed = {level.exit} & _with_keys(_State(0), set().union(*moves.pickups.values())).keys
    start = moves.enter(_State(-1), moves.regions.of[cell_of(level.start)])
    seen, waiting, steps = {start}, [start], 0
    while waiting:
        state = waiting.pop()
        if state.here in moves.exits and needed <= state.keys and moves.must_die <= state.killed:
            return True
        for later in moves.onward(state):
            steps += 3 + (len(later.flipped) + len(later.fired) + len(later.killed)) // 16
            if later not in seen:
                seen.add(later)
                waiting.append(later)
        if steps > MOST_STEPS:
            return None
    return False
