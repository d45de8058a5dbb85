"""What only `check` asks of a level: that it can be won, and that nothing in it is futile."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from core.ballistics.bolts import bolt_range
from core.base.figures import figure_beside, limit_text
from core.behaviour import Makeup, Repertoire
from core.catalog.enemy_type import EnemyType, When
from core.catalog.weapons import WEAPONS
from core.geometry import Cell, cell_of
from core.level import KEG, Level
from core.play.reach import Reach
from core.space import tiles
from core.space.grid import flood
from levels.checking.layout import is_walled_in, show_point, toggled_cells
from levels.checking.proof import can_leave
from levels.checking.script_review import review_script
from levels.checking.waves import review_waves
from levels.problems import Problem
from levels.reading.entries import Entries


def review(level: Level, entries: Entries, *, sound: bool) -> Iterator[Problem]:
    """Of a level with other faults it asks less, since much would only follow from those."""
    if tiles.START in "".join(level.rows):
        reach = Reach(level, secrets=True)
        yield from _check_way_out(level, entries, reach, sound)
    if not sound:
        return
    yield from _check_secrets(level, entries, reach.cells)
    yield from review_script(level, entries, reach)
    for key, group in dict(entries.enemies).items():
        if group.patrol and "patrol" not in level.types[group.type].tasks:
            message = f"{group.type} has no patrol task to walk these; add it to the type's tasks"
            yield Problem(message, (*key, "patrol"), is_warning=True)


def review_types(kinds: Iterable[EnemyType], repertoire: Repertoire) -> Iterator[Problem]:
    for kind in kinds:
        for part, message in _futilities(kind, repertoire):
            yield Problem(message, ("types", kind.id, part), is_warning=True)


def _check_way_out(level: Level, entries: Entries, reach: Reach, sound: bool) -> Iterator[Problem]:
    grid, reached = level.grid(), reach.cells
    toggled = toggled_cells(level, grid)
    for key, pickup in entries.pickups:
        lost = cell_of(pickup.at) not in reached and not is_walled_in(grid, toggled, pickup.at)
        if lost and pickup.type.endswith("_key"):
            message = f"the {pickup.type} cannot be reached; open a way, or move it before its door"
            yield Problem(message, (*key, "at"))
    exits = level.cells(tiles.EXIT)
    if not exits:
        return
    awaited = {number for number, group in enumerate(level.enemies) if level.must_die(group)}
    waves = list(review_waves(level, entries)) if sound else []
    yield from waves
    # Where waves never end, the proof could only say the same again, and less clearly.
    sound = sound and all(problem.is_warning for problem in waves)
    if not reached.intersection(exits):
        message = (
            f"the exit at {show_point(exits[0])} cannot be reached; join it to the start with "
            "floor or doors, and place the key of any locked door on the way"
        )
        yield entries.on_map(message, exits[0])
    elif (
        way := can_leave(level) if sound and (level.switches or level.triggers) else True
    ) is None:
        parts = "triggers" if level.triggers else "switches"
        message = f"the {parts} have too many combinations to prove a way out; play it through"
        yield Problem(message, (parts,), is_warning=True)
    elif not way and level.triggers:
        if not awaited & set(reach.out_of_reach()):
            message = (
                f"the exit at {show_point(exits[0])} cannot be reached, in whatever order the "
                "triggers and switches go off; look for a close or a teleport with no way back"
            )
            yield entries.on_map(message, exits[0])
    elif not way:
        message = (
            f"the exit at {show_point(exits[0])} cannot be reached, in whatever order the switches "
            "are pressed; one shuts the way as it opens it, so change its toggles"
        )
        yield entries.on_map(message, exits[0])
    needed = f"{level.exit}_key"
    if level.exit in tiles.LOCKS.values() and all(p.type != needed for p in level.pickups):
        message = f'the exit\'s key cannot be reached; add a pickup with type = "{needed}"'
        yield Problem(message, ("exit",))
    if level.exit == "boss" and not any(group.boss for group in level.enemies):
        yield Problem("the exit waits for a boss, but there is none; add boss = true", ("exit",))
    offered = _damage_on_offer(level)
    alone = not level.infighting and len({group.side for group in level.enemies}) == 1
    alone &= all(prop.type != KEG for prop in level.props)
    safe = set(reach.out_of_reach())
    for number, (key, group) in enumerate(entries.enemies):
        must_die, waits = number in awaited, f"the exit waits for this {group.type}"
        if must_die and group.waiting and group.tag not in reach.spawned:
            message = f"{waits}, but it never comes; give it a tag, and a trigger that spawns that"
            yield Problem(message, (*key, "waiting"))
        elif (
            must_die and number in safe and (not group.at or grid.carries_sound(cell_of(group.at)))
        ):
            message = f"{waits}, but it cannot be reached; open a way"
            yield Problem(message, (*key, "at" if group.at else "in"))
        if must_die and alone and offered <= set(level.types[group.type].resists):
            message = (
                f"the exit waits for this {group.type}, but it resists every weapon on the level; "
                "add another weapon, or shorten its resists"
            )
            yield Problem(message, (*key, "type"))


def _damage_on_offer(level: Level) -> set[str]:
    names = {"pistol", *level.weapons, *(pickup.type for pickup in level.pickups)}
    return {WEAPONS[name].damage_type for name in names & WEAPONS.keys()}


def _check_secrets(level: Level, entries: Entries, reached: set[Cell]) -> Iterator[Problem]:
    sealed = set(level.cells(tiles.SECRET)) - reached
    for cell in sorted(sealed):
        if cell in sealed:
            sealed -= set(flood(cell, sealed.__contains__))
            message = f"the secret at {show_point(cell)} cannot be reached; open a way to its wall"
            yield entries.on_map(message, cell, is_warning=True)


def _futilities(kind: EnemyType, repertoire: Repertoire) -> Iterator[tuple[str, str]]:
    """Each key of a type that cannot do what it seems to, and why."""
    makeup = Makeup(kind, repertoire)
    tasks = makeup.tasks
    needy = [key for key, task in tasks.items() if task.needs_target]
    if needy and not any(task.takes_target for task in tasks.values()):
        cure = "add one that does, such as demon_chase or chase"
        yield "tasks", f"no task takes a target, so {needy[0]} never runs; {cure}"
    elif not tasks.keys() - {"idle"}:
        yield "tasks", "it has no task, so it never acts; add one, such as demon_chase"
    for key, below in pairwise(tasks):
        if tasks[key].always_eligible and key not in makeup.conditions:
            yield "tasks", f"{key} is always eligible, so {below} never runs; lower its priority"
            break
    for key, when in kind.when.items():
        if key not in tasks:
            yield "when", f"it has no task {key} for these conditions; add it to tasks"
        elif _is_impossible(when):
            yield "when", f"the conditions on {key} can never all hold; widen them"
    if "summon" in tasks and kind.summons is None:
        yield "tasks", 'it has nothing to summon; add a line such as summons = "imp"'
    if "throws" in makeup.manners and (flight := bolt_range(kind)) < kind.range:
        cure = "raise bolt_speed, or lower range"
        expiry = figure_beside(flight, kind.range, places=1)
        reach = limit_text(kind.range)
        yield "range", f"its bolts expire at {expiry}, short of its range, {reach}; {cure}"


def _is_impossible(when: When) -> bool:
    spans = (
        (when.hp_above, when.hp_below, 0),
        (when.farther_than, when.closer_than, 0),
        (when.allies_above, when.allies_below, 1),
    )
    ends = any(
        top is not None and top <= (0 if low is None else low + gap) for low, top, gap in spans
    )
    return ends or when.hp_above == 1
