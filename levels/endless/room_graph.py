"""A level as a graph: rooms on a lattice of plots, and what stands between them.

Rooms join as a tree first. The exit's room, and the key's where a switch guards it, are leaves
that no loop touches, so a gate shuts off only its own room and the level can always be won.
"""

from dataclasses import dataclass
from typing import Literal

from core.base.rng import Rng
from core.geometry import SIDES, Cell
from core.space.grid import flood

COLUMNS, ROWS = 5, 4
FEWEST_ROOMS, MOST_ROOMS = 6, 12
DEPTHS_PER_ROOM = 2
WINDING = 0.6  # the chance that a room follows on from the last, and does not branch
LOOP_CHANCE = 0.7
DOOR_CHANCE = 0.55
SWITCH_FROM_DEPTH = 3
MOST_SECRETS = 2

Gate = Literal["arch", "door", "lock", "switch", "secret"]


@dataclass(frozen=True)
class Link:
    outer: Cell  # the gate stands in this room's wall
    inner: Cell
    gate: Gate


@dataclass(frozen=True)
class RoomGraph:
    plots: tuple[Cell, ...]  # the start is first; secret closets are not here
    links: tuple[Link, ...]
    exit: Cell
    key: Cell
    switch: Cell | None
    closets: tuple[Cell, ...]
    has_boss: bool


def neighbours(plot: Cell) -> list[Cell]:
    beside = ((plot[0] + dx, plot[1] + dy) for dx, dy in SIDES)
    return list(filter(_on_lattice, beside))


def random_graph(rng: Rng, depth: int, *, has_boss: bool) -> RoomGraph:
    count = min(MOST_ROOMS, FEWEST_ROOMS + depth // DEPTHS_PER_ROOM)
    start = (rng.between(0, COLUMNS - 1), rng.between(0, ROWS - 1))
    parents = _grow(rng, start, count)
    plots = [start, *parents]
    steps = {start: 0}
    for plot, parent in parents.items():
        steps[plot] = steps[parent] + 1
    exit_plot = max(
        (plot for plot in parents if plot not in parents.values()), key=steps.__getitem__
    )
    others = [plot for plot in parents if plot != exit_plot]
    key = max(others, key=lambda plot: _apart(plot, exit_plot) + _apart(plot, start))

    gates: dict[Cell, Gate] = {exit_plot: "lock", plots[1]: "arch"}  # an arch makes an opening view
    switch = None
    if depth >= SWITCH_FROM_DEPTH and key not in parents.values() and key not in gates:
        gates[key] = "switch"
        free = [plot for plot in others if plot != key]
        switch = max(free, key=lambda plot: _apart(plot, key))
    links = [Link(parent, plot, gates.get(plot) or _way(rng)) for plot, parent in parents.items()]
    looped = [plot for plot in plots if gates.get(plot, "arch") == "arch"]
    links += _loops(rng, looped, parents)
    closets = _closets(rng, plots, looped)
    links += [Link(host, closet, "secret") for closet, host in closets.items()]
    return RoomGraph(tuple(plots), tuple(links), exit_plot, key, switch, tuple(closets), has_boss)


def _grow(rng: Rng, start: Cell, count: int) -> dict[Cell, Cell]:
    """Each room's parent. The rooms form a compact patch, so there are places for loops."""
    room_for = list(flood(start, _on_lattice))[: count + 2]
    parents: dict[Cell, Cell] = {}
    while len(parents) < count - 1:
        grown = [start, *parents]
        frontier = [
            (a, b) for a in grown for b in neighbours(a) if b in room_for and b not in grown
        ]
        from_newest = [(a, b) for a, b in frontier if a == grown[-1]]
        parent, plot = rng.choice(from_newest if from_newest and rng.chance(WINDING) else frontier)
        parents[plot] = parent
    return parents


def _on_lattice(plot: Cell) -> bool:
    return 0 <= plot[0] < COLUMNS and 0 <= plot[1] < ROWS


def _apart(a: Cell, b: Cell) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def _way(rng: Rng) -> Gate:
    return "door" if rng.chance(DOOR_CHANCE) else "arch"


def _loops(rng: Rng, plots: list[Cell], parents: dict[Cell, Cell]) -> list[Link]:
    unjoined = [
        (a, b)
        for a in plots
        for b in neighbours(a)
        if a < b and b in plots and parents.get(a) != b and parents.get(b) != a
    ]
    return [
        Link(a, b, "door")
        for number, (a, b) in enumerate(rng.shuffled(unjoined))
        if number == 0 or rng.chance(LOOP_CHANCE)
    ]


def _closets(rng: Rng, plots: list[Cell], hosts: list[Cell]) -> dict[Cell, Cell]:
    """Empty plots, each with the room that it hides behind."""
    sites = [(plot, host) for host in hosts for plot in neighbours(host) if plot not in plots]
    return dict(list(rng.shuffled(sites))[: rng.between(1, MOST_SECRETS)])
