"""Lists all that a player can do on a level, from any state of its keys, walls and floors."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from core.geometry import SIDES, Cell, cell_of
from core.level import Level
from core.space import tiles
from core.space.grid import flood
from core.space.ground import is_within_reach
from core.trigger import Cause, Trigger
from levels.checking.regions import Regions

USE_STEPS = 2  # A switch can be pressed from this many cells away.
_NOWHERE = -1  # This stands for the region that the player is in before the start.
_NONE = frozenset[int]()


class State(NamedTuple):
    """All that matters about a moment of play."""

    here: int  # The player is in this region.
    flipped: frozenset[int] = _NONE  # These regions are open but began shut, or the reverse.
    keys: frozenset[str] = frozenset()
    fired: frozenset[int] = _NONE
    killed: frozenset[int] = _NONE  # These enemy groups are dead.
    returned: frozenset[int] = _NONE  # A trigger has brought these groups back from the dead.
    # Triggers have moved these platforms, each to the height that is given with it.
    moved: frozenset[tuple[int, float]] = frozenset()
    has_ridden: bool = False  # The player is on a lift that has gone to its far end.

    def with_keys_from(self, pickups: Iterable[str]) -> "State":
        keys = {pickup.removesuffix("_key") for pickup in pickups if pickup.endswith("_key")}
        return self._replace(keys=self.keys | keys)


class _Rule(NamedTuple):
    """What one trigger does, in terms of regions and enemy groups."""

    repeats: bool
    opens: set[int]
    shuts: set[int]
    spawns: frozenset[int]
    teleports: bool
    destination: int | None
    moves: dict[int, float]  # These platforms go to these heights.


class Moves:
    """Everything that a player can do on a level, from any state."""

    def __init__(self, level: Level, regions: Regions, *, careless: bool = False) -> None:
        """A `careless` player may walk past a key, or past an enemy that the exit waits for."""
        self._level = level
        self._careless = careless
        self.regions = regions
        self._walkways = self.regions.walkways
        self._exits: set[int] = set()
        for cell in level.cells(tiles.EXIT):
            self._exits |= self.regions.beside(cell) | self._below_ledges_at(cell)

        self._pickups_in = defaultdict[int, set[str]](set)
        for pickup in level.pickups:
            below = self._walkways.places_to_take(pickup.at) if self._walkways else ()
            for region in self.regions.holding([cell_of(pickup.at), *below]):
                self._pickups_in[region].add(pickup.type)
        # A key that is missing from the level is reported elsewhere, so it is not asked for here.
        on_level = State(_NOWHERE).with_keys_from(set[str]().union(*self._pickups_in.values()))
        self._exit_keys = on_level.keys & {level.exit}

        self._index_triggers()
        self._index_switches()
        self._index_enemies()
        if self._walkways:
            self._forget_idle_triggers()

    def _below_ledges_at(self, wall: Cell) -> set[int]:
        """Return the regions from which a switch or an exit can be used over a low ledge."""
        if not self._walkways:
            return set()
        return self.regions.holding(below for below, _ in self._walkways.places_to_use(wall))

    def _forget_idle_triggers(self) -> None:
        """Leave out the triggers that change nothing of note, since each doubles the states."""
        followed = _NONE.union(*self._groups_of.values())
        idle = {
            number
            for number, rule in enumerate(self._rules)
            if not (rule.opens or rule.shuts or rule.moves or rule.teleports)
            and rule.spawns.isdisjoint(followed)
        }
        for numbers in (self._timers, *self._triggers_of.values()):
            numbers[:] = [number for number in numbers if number not in idle]

    def _index_triggers(self) -> None:
        level = self._level
        waiting = defaultdict[str | None, set[int]](set)
        for number, group in enumerate(level.enemies):
            if group.waiting:
                waiting[group.tag].add(number)
        self._rules = [self._rule_for(trigger, waiting) for trigger in level.triggers]
        self._triggers_of = defaultdict[Hashable, list[int]](list)
        timers = []
        # Of those with one cause, a lighter wound and a shorter delay come first in play.
        in_order = sorted(enumerate(level.triggers), key=lambda one: (-one[1].below, one[1].delay))
        for number, trigger in in_order:
            if trigger.when.time is None:
                self._triggers_of[trigger.when].append(number)
            else:
                timers.append((trigger.when.time + trigger.delay, number))
        self._timers = [number for _, number in sorted(timers)]

    def _rule_for(self, trigger: Trigger, waiting: dict[str | None, set[int]]) -> _Rule:
        change = trigger.change()
        destination = None
        if change.destination:
            destination = self.regions.of_cell.get(cell_of(change.destination))
        return _Rule(
            repeats=trigger.repeat,
            opens=self.regions.holding(change.opens),
            shuts=self.regions.holding(change.shuts),
            spawns=_NONE.union(*(waiting[tag] for tag in change.spawns)),
            teleports=change.destination is not None,
            destination=destination,
            moves=self.platforms_moved_by(trigger),
        )

    def platforms_moved_by(self, trigger: Trigger) -> dict[int, float]:
        """Return the height that a trigger sends each platform to."""
        platforms = self._walkways.ground.platforms if self._walkways else ()
        return {
            number: move.to
            for move in trigger.change().moves
            for number, platform in enumerate(platforms)
            if move.area in platform.areas
        }

    def _index_switches(self) -> None:
        level = self._level
        self._toggles = {one.when.switch: _NONE for one in level.triggers if one.when.switch}
        for switch in level.switches:
            toggled = self.regions.holding(switch.toggles)
            self._toggles[switch.at] = self._toggles.get(switch.at, _NONE) | toggled
        # Each switch in reach of a region comes with the region right in front of the switch.
        self._switches_near = defaultdict[int, set[tuple[int, Cell]]](set)
        for at in self._toggles:
            for region, front in self._places_to_press(at):
                self._switches_near[region].add((front, at))
            for region in self._below_ledges_at(at):
                self._switches_near[region].add((region, at))

    def _places_to_press(self, switch: Cell) -> Iterator[tuple[int, int]]:
        """Yield each region that a switch can be pressed from, with the region in front of it."""
        x, y = switch
        region_of = self.regions.of_cell
        for dx, dy in SIDES:
            front = (x + dx, y + dy)
            if front not in region_of:
                continue
            for cell in flood(front, partial(self._is_level_with, front), USE_STEPS):
                # Holding a wall down with one's body is a trick that no level may rely on.
                wedging = cell != front and region_of[cell] in self._toggles[switch]
                if max(abs(cell[0] - x), abs(cell[1] - y)) <= USE_STEPS and not wedging:
                    yield region_of[cell], region_of[front]

    def _is_level_with(self, front: Cell, cell: Cell) -> bool:
        """Return whether a cell is floor that is always within reach of another's height."""
        if cell not in self.regions.of_cell:
            return False
        if not self._walkways:
            return True
        ground = self._walkways.ground
        move_together = ground.platform_at.get(cell) == ground.platform_at.get(front)
        return move_together and is_within_reach(ground.floor_at(cell), ground.floor_at(front))

    def _index_enemies(self) -> None:
        """Note the groups whose death matters: a trigger watches them, or the exit awaits them."""
        level = self._level
        watched = {trigger.when.tag for trigger in level.triggers if trigger.when.tag}
        self._targets_from = defaultdict[int, set[int]](set)  # They can be shot from the region.
        self._groups_of = defaultdict[str | None, set[int]](set)
        self._must_die: set[int] = set()
        # Killing these sets nothing off, so all that a region overlooks are killed in one move.
        self._others_from = defaultdict[int, set[int]](set)
        for number, group in enumerate(level.enemies):
            if not (group.tag in watched or (group.waiting and level.must_die(group))):
                if self._careless and group.at and level.must_die(group):
                    self._must_die.add(number)
                    for region in self.regions.overlooking([cell_of(group.at)]):
                        self._others_from[region].add(number)
                continue
            self._groups_of[group.tag].add(number)
            if level.must_die(group):
                self._must_die.add(number)
            cells = [cell_of(group.at)] if group.at else level.cells_in(group.area or "")
            # A group with no place of its own may turn up in any region.
            regions = self.regions.overlooking(cells) if cells else self.regions.areas.keys()
            for region in regions:
                self._targets_from[region].add(number)

    def start(self) -> State:
        return self._enter(State(_NOWHERE), self.regions.of_cell[cell_of(self._level.start)])

    def is_won(self, state: State) -> bool:
        return (
            state.here in self._exits
            and self._exit_keys <= state.keys
            and self._must_die <= state.killed
        )

    def onward(self, state: State) -> Iterator[State]:
        """Yield the states that one move leads to. The most promising come last."""
        yield from self._presses(state)
        next_timer = next((number for number in self._timers if number not in state.fired), None)
        if next_timer is not None:
            yield self._fire(state, [next_timer])
        for pickup in self._pickups_in[state.here]:
            if numbers := self._caused_by(Cause(pickup=pickup)):
                yield self._fire(state.with_keys_from([pickup]), numbers)
        if self._careless:
            yield self._with_free_keys(state)
            yield state._replace(killed=state.killed | self._others_from[state.here])
        if self._walkways:
            yield from self._repeated_moves(state)
            yield from (later for _, _, later in self.steps_over_ground(state))
        else:
            for region in self.regions.neighbours[state.here]:
                if self._is_open(region, state):
                    yield self._enter(state, region)
        yield from self._fights(state)

    def _repeated_moves(self, state: State) -> Iterator[State]:
        """Yield the state after each timer that goes on moving a floor has gone off again."""
        for number in self._timers:
            rule = self._rules[number]
            if rule.moves and rule.repeats and number in state.fired:
                yield self._fire(state, [number])

    def steps_over_ground(self, state: State) -> Iterator[tuple[Cell, Cell, State]]:
        """Yield the start, the end and the outcome of each step out of the player's region.

        A ride on a lift starts and ends in the same cell.
        """
        walkways = self._walkways
        if walkways is None:
            return
        crossings = self.regions.crossings[state.here]
        lift = walkways.lift_at.get(crossings[0][0]) if crossings else None
        if lift and not state.has_ridden:
            yield crossings[0][0], crossings[0][0], state._replace(has_ridden=True)
        for start, end in crossings:
            region = self.regions.of_cell[end]
            if not self._is_open(region, state):
                continue
            height = self.height_under_player(state, start)
            if walkways.can_step(start, height, end, self.resting_height(state, end)):
                yield start, end, self._enter(state, region)
            next_lift = walkways.lift_at.get(end)
            if next_lift and walkways.can_step(start, height, end, next_lift.far_end):
                yield start, end, self._enter(state, region, has_ridden=True)

    def resting_height(self, state: State, cell: Cell) -> float:
        """Return the height of a cell's floor while the player is not on it."""
        if self._walkways is None:
            return 0.0
        ground = self._walkways.ground
        height = ground.floor_at(cell)
        if cell in ground.platform_at:
            return dict(state.moved).get(ground.platform_at[cell], height)
        return height

    def height_under_player(self, state: State, cell: Cell) -> float:
        """Return the height of a cell of the player's own region."""
        if self._walkways and state.has_ridden:
            return self._walkways.lift_at[cell].far_end
        return self.resting_height(state, cell)

    def _caused_by(self, cause: Cause) -> list[int]:
        return self._triggers_of.get(cause, [])

    def _is_open(self, region: int, state: State) -> bool:
        flipped = region in state.flipped
        if door := self.regions.doors.get(region):
            return flipped or door not in tiles.LOCKS or tiles.LOCKS[door] in state.keys
        return flipped if region in self.regions.walls else not flipped

    def _presses(self, state: State) -> list[State]:
        """Return the states after pressing each switch in reach, those that open most last."""
        presses = []
        for front, at in self._switches_near[state.here]:
            # A wall does not rise under the player, who may still press a switch from its cell.
            if front == state.here or self._is_open(front, state):
                toggled = state._replace(flipped=state.flipped ^ self._toggles[at])
                presses.append(self._fire(toggled, self._caused_by(Cause(switch=at))))
        return sorted(presses, key=lambda pressed: len(pressed.flipped & self.regions.walls))

    def _enter(
        self, state: State, region: int, *, landing: bool = False, has_ridden: bool = False
    ) -> State:
        """Return the state after walking into a region, or `landing` there from a teleporter."""
        areas = self.regions.areas
        entered = areas[region] - areas.get(state.here, frozenset())
        numbers = [number for name in entered for number in self._caused_by(Cause(enter=name))]
        if landing:
            numbers = [number for number in numbers if not self._rules[number].teleports]
        state = state._replace(here=region, has_ridden=has_ridden)
        return self._fire(state if self._careless else self._with_free_keys(state), numbers)

    def _with_free_keys(self, state: State) -> State:
        """Take the region's keys that set nothing off, which are never worth leaving."""
        pickups = self._pickups_in[state.here]
        free = [one for one in pickups if not self._caused_by(Cause(pickup=one))]
        return state.with_keys_from(free)

    def _fire(self, state: State, numbers: Iterable[int]) -> State:
        """Return the state after these triggers go off, but for those that are spent."""
        teleport = None
        for number in sorted(numbers):
            rule = self._rules[number]
            if number in state.fired and not rule.repeats:
                continue
            state = state._replace(
                flipped=self._flipped_after(rule, state.flipped),
                fired=state.fired | {number},
                killed=state.killed - rule.spawns,
                returned=state.returned | (state.killed & rule.spawns),
            )
            if rule.moves:
                state = state._replace(moved=frozenset((dict(state.moved) | rule.moves).items()))
            if rule.teleports and teleport is None:
                teleport = rule
        if teleport is None or teleport.destination is None:
            return state
        return self._enter(state, teleport.destination, landing=True)

    def _flipped_after(self, rule: _Rule, flipped: frozenset[int]) -> frozenset[int]:
        starts_shut = self.regions.starts_shut
        flipped = (flipped - rule.opens).union(filter(starts_shut, rule.opens))
        return (flipped - rule.shuts).union(one for one in rule.shuts if not starts_shut(one))

    def _fights(self, state: State) -> Iterator[State]:
        """Yield the states after wounding, and after killing, each tag that can be shot at."""
        groups = self._level.enemies
        targets = (self._targets_from[state.here] | self._pursuers(state)) - state.killed
        if not targets:
            return
        spawned = _NONE.union(*(self._rules[number].spawns for number in state.fired))
        present = {number for number in targets if not groups[number].waiting or number in spawned}
        for tag in {groups[number].tag for number in present}:
            members = self._groups_of[tag]
            victims = present & members
            wounded = self._fire(state, self._caused_by(Cause(wounded=tag)))
            yield wounded
            on_death = self._caused_by(Cause(dead=tag))
            if on_death and self._can_outlive_its_bosses(tag):
                yield _after_killing(wounded, state.killed | (victims & self._must_die))
            fought = _after_killing(wounded, state.killed | victims)
            yield self._fire(fought, on_death) if members <= fought.killed else fought

    def _can_outlive_its_bosses(self, tag: str | None) -> bool:
        """Return whether the exit can open while something with this tag still lives."""
        level = self._level
        groups = [level.enemies[number] for number in self._groups_of[tag]]
        if level.exit != "boss" or not any(group.boss for group in groups):
            return False
        return any(not group.boss or "split" in level.types[group.type].traits for group in groups)

    def _pursuers(self, state: State) -> set[int]:
        """Return the groups that have come back, and have an open way to the player."""
        if not state.returned:
            return set()
        joined = {state.here}
        edge = [state.here]
        pursuers: set[int] = set()
        while edge and pursuers != state.returned:
            region = edge.pop()
            pursuers |= self._targets_from[region] & state.returned
            for other in self.regions.neighbours[region] - joined:
                if self._is_open(other, state):
                    joined.add(other)
                    edge.append(other)
        return pursuers


def _after_killing(state: State, killed: frozenset[int]) -> State:
    return state._replace(killed=killed, returned=state.returned - killed)
