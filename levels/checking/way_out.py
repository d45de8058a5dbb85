"""Checks that a level can be won: that its exit can be reached, and will open."""

from collections.abc import Iterator

from core.catalog.weapons import WEAPONS
from core.geometry import SIDES, Cell, cell_of
from core.level import KEG, Level
from core.level_ground import build_ground
from core.play.reach import Reach
from core.space import tiles
from core.space.grid import flood
from core.space.ground import ANY_HEIGHT
from levels.checking.dead_ends import review_dead_ends
from levels.checking.hidden_enemies import review_hidden_enemies
from levels.checking.layout import is_walled_in, show_point, toggled_cells
from levels.checking.proof import can_leave
from levels.checking.regions import Regions
from levels.checking.waves import review_waves
from levels.checking.weapon_review import weapons_on_offer
from levels.problems import Problem
from levels.reading.entries import Entries


def check_way_out(
    level: Level, entries: Entries, reach: Reach, *, sound: bool
) -> Iterator[Problem]:
    """Report what keeps the player in. The slow searches run only on a level that is `sound`."""
    yield from _check_keys(level, entries, reach)
    exits = level.cells(tiles.EXIT)
    if not exits:
        return
    waves = list(review_waves(level, entries)) if sound else []
    yield from waves
    # Where waves never end, the proof could only say the same again, and less clearly.
    waves_end = all(problem.is_warning for problem in waves)
    if reach.cells.isdisjoint(exits):
        cure = _cure_for_heights(level, reach) or (
            "join it to the start with floor or doors, and place the key of any locked door on "
            "the way"
        )
        message = f"the exit at {show_point(exits[0])} cannot be reached; {cure}"
        yield entries.on_map(message, exits[0])
    elif sound and waves_end and (level.switches or level.triggers or level.has_heights):
        yield from _check_every_order(level, entries, reach, exits[0])
    yield from _check_exit_rule(level)
    yield from _check_awaited_enemies(level, entries, reach)
    if sound and level.has_heights:
        yield from review_hidden_enemies(level, entries, reach)


def _cure_for_heights(level: Level, reach: Reach) -> str | None:
    """Name the step that bars the way to the exit, if only the heights keep the player from it."""
    if not level.has_heights:
        return None
    ground = build_ground(level)
    grid = level.grid()
    opened = toggled_cells(level)

    def is_passable(cell: Cell) -> bool:
        return cell in opened or grid.tile(cell) in tiles.OPEN + tiles.DOORS + tiles.SECRET

    # The flood from the exit ignores heights, so it first meets the player where they come nearest.
    exit_cell = level.cells(tiles.EXIT)[0]
    for x, y in flood(exit_cell, is_passable):
        for start in ((x + dx, y + dy) for dx, dy in SIDES):
            if start not in reach.cells or not is_passable(start):
                continue
            barrier = ground.cell_barrier(start, (x, y), ANY_HEIGHT)
            if barrier is None:
                return None
            step = f"from {show_point(start)} to {show_point((x, y))}"
            size = f"{round(barrier.size, 2):g}"
            if barrier.kind == "opening":
                cure = f"raise the ceiling to {barrier.limit:g} above the higher floor"
                return f"the opening {step} is only {size} high, so {cure}"
            cure = f"add stairs that rise {barrier.limit:g} at a time, or a lift that goes up"
            return f"the ledge {step} is {size} high, so {cure}"
    return None


def _check_keys(level: Level, entries: Entries, reach: Reach) -> Iterator[Problem]:
    grid = level.grid()
    toggled = toggled_cells(level)
    for key, pickup in entries.pickups:
        is_lost_key = pickup.type.endswith("_key") and not reach.can_take(pickup.at)
        # A key inside a wall has been reported already.
        if is_lost_key and not is_walled_in(grid, toggled, pickup.at):
            message = f"the {pickup.type} cannot be reached; open a way, or move it before its door"
            yield Problem(message, (*key, "at"))


def _check_every_order(
    level: Level, entries: Entries, reach: Reach, exit_cell: Cell
) -> Iterator[Problem]:
    """Report an exit that no order of the switches and triggers leads to."""
    regions = Regions(level)
    can_be_left = can_leave(level, regions)
    if can_be_left:
        if level.has_heights:
            yield from review_dead_ends(level, regions, entries)
        return
    fault = f"the exit at {show_point(exit_cell)} cannot be reached, in whatever order"
    if can_be_left is None:
        parts = next((key for key in ("triggers", "switches") if getattr(level, key)), "floors")
        message = f"the {parts} have too many combinations to prove a way out; play it through"
        yield Problem(message, (parts,), is_warning=True)
    elif level.has_heights:
        if not any(level.must_die(level.enemies[number]) for number in reach.out_of_reach()):
            cure = "look for a drop, a lift, a move, a close or a teleport with no way back"
            yield entries.on_map(f"{fault} the level is played; {cure}", exit_cell)
    elif not level.triggers:
        cure = "one shuts the way as it opens it, so change its toggles"
        yield entries.on_map(f"{fault} the switches are pressed; {cure}", exit_cell)
    # An enemy that must die and is out of reach gets a clearer message of its own.
    elif not any(level.must_die(level.enemies[number]) for number in reach.out_of_reach()):
        cure = "look for a close or a teleport with no way back"
        yield entries.on_map(f"{fault} the triggers and switches go off; {cure}", exit_cell)


def _check_exit_rule(level: Level) -> Iterator[Problem]:
    """Report an exit that waits for a key or a boss which the level does not have."""
    needed = f"{level.exit}_key"
    has_key = any(pickup.type == needed for pickup in level.pickups)
    if level.exit in tiles.LOCKS.values() and not has_key:
        message = f'the exit\'s key cannot be reached; add a pickup with type = "{needed}"'
        yield Problem(message, ("exit",))
    if level.exit == "boss" and not any(group.boss for group in level.enemies):
        yield Problem("the exit waits for a boss, but there is none; add boss = true", ("exit",))


def _check_awaited_enemies(level: Level, entries: Entries, reach: Reach) -> Iterator[Problem]:
    """Report each enemy that has to die before the exit opens, and cannot be killed."""
    grid = level.grid()
    out_of_reach = set(reach.out_of_reach())
    damage_types = _damage_on_offer(level)
    only_weapons_hurt = _only_weapons_hurt(level)
    for number, (key, group) in enumerate(entries.enemies):
        if not level.must_die(group):
            continue
        waits = f"the exit waits for this {group.type}"
        # An enemy inside a wall has been reported already.
        is_in_wall = group.at is not None and not grid.carries_sound(cell_of(group.at))
        if group.waiting and group.tag not in reach.spawned:
            message = f"{waits}, but it never comes; give it a tag, and a trigger that spawns that"
            yield Problem(message, (*key, "waiting"))
        elif number in out_of_reach and not is_in_wall:
            message = f"{waits}, but it cannot be reached; open a way"
            yield Problem(message, (*key, "at" if group.at else "in"))
        if only_weapons_hurt and damage_types <= set(level.types[group.type].resists):
            cure = "add another weapon, or shorten its resists"
            message = f"{waits}, but it resists every weapon on the level; {cure}"
            yield Problem(message, (*key, "type"))


def _damage_on_offer(level: Level) -> set[str]:
    """Return the types of damage of the weapons that the player starts with or can find."""
    return {WEAPONS[name].damage_type for name in weapons_on_offer(level)}


def _only_weapons_hurt(level: Level) -> bool:
    """Return whether the level has no kegs, and no enemies that could hurt each other."""
    sides = {group.side for group in level.enemies}
    has_kegs = any(prop.type == KEG for prop in level.props)
    return not (level.infighting or has_kegs or len(sides) > 1)
