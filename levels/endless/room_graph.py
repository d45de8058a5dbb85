"""A level as a graph: rooms on a lattice of plots, and the gates between them.

Rooms join as a tree first. The exit's room, and the key's where a switch guards it, are leaves
that no loop touches, so a gate shuts off only its own room and the level can always be won.
"""

from dataclasses import dataclass
from typing import Literal

from core.base.rng import Rng
from core.geometry import SIDES, Cell
from core.space.grid import flood

COLUMNS = 5  # The lattice is this many plots wide.
ROWS = 4  # It is this many plots deep.
FEWEST_ROOMS = 6
MOST_ROOMS = 12
DEPTHS_PER_ROOM = 2  # A level gains a room each time it is this much deeper.
SPARE_PLOTS = 2  # Rooms choose among this many more plots than they fill. More makes them sprawl.
WINDING_CHANCE = 0.6  # This is the chance that a room follows on from the last, and is no branch.
LOOP_CHANCE = 0.7  # This is the chance that two neighbours which the tree left apart are joined.
DOOR_CHANCE = 0.55  # This is the chance that an ordinary gate is a door, and not an arch.
SWITCH_FROM_DEPTH = 3  # From this depth on, a switch may guard the key.
MOST_SECRETS = 2

Plot = Cell  # This is a room's column and row on the lattice.
Gate = Literal["arch", "door", "lock", "switch", "secret"]


@dataclass(frozen=True)
class Link:
    """A way between two neighbouring rooms. Its gate stands in the outer room's wall."""

    outer: Plot
    inner: Plot
    gate: Gate


@dataclass(frozen=True)
class RoomGraph:
    plots: tuple[Plot, ...]  # The start is first. The secret closets are not among them.
    links: tuple[Link, ...]
    exit: Plot
    key: Plot
    switch: Plot | None
    closets: tuple[Plot, ...]
    has_boss: bool

    @property
    def start(self) -> Plot:
        return self.plots[0]


def random_graph(rng: Rng, depth: int, *, has_boss: bool) -> RoomGraph:
    count = min(MOST_ROOMS, FEWEST_ROOMS + depth // DEPTHS_PER_ROOM)
    start = (rng.between(0, COLUMNS - 1), rng.between(0, ROWS - 1))
    parents = _grow_tree(rng, start, count)
    plots = [start, *parents]
    leaves = [plot for plot in parents if plot not in parents.values()]
    exit_plot = max(leaves, key=lambda plot: _steps_from_start(parents, plot))
    others = [plot for plot in parents if plot != exit_plot]
    key = max(others, key=lambda plot: _distance(plot, exit_plot) + _distance(plot, start))

    # An arch to the second room gives the player something to look at from the start.
    gates: dict[Plot, Gate] = {exit_plot: "lock", plots[1]: "arch"}
    switch = None
    if depth >= SWITCH_FROM_DEPTH and key in leaves and key not in gates:
        gates[key] = "switch"
        others.remove(key)
        switch = max(others, key=lambda plot: _distance(plot, key))
    links = [
        Link(parent, plot, gates.get(plot) or _ordinary_gate(rng))
        for plot, parent in parents.items()
    ]
    unguarded = [plot for plot in plots if gates.get(plot) not in ("lock", "switch")]
    links += _loops(rng, unguarded, parents)
    closets = _closets(rng, plots, hosts=unguarded)
    links += [Link(host, closet, "secret") for closet, host in closets.items()]
    return RoomGraph(tuple(plots), tuple(links), exit_plot, key, switch, tuple(closets), has_boss)


def _grow_tree(rng: Rng, start: Plot, count: int) -> dict[Plot, Plot]:
    """Return the parent of each room but the start. They stay close together, to allow loops."""
    allowed = list(flood(start, _on_lattice))[: count + SPARE_PLOTS]
    parents: dict[Plot, Plot] = {}
    while len(parents) < count - 1:
        grown = [start, *parents]
        frontier = [
            (parent, plot)
            for parent in grown
            for plot in _neighbours(parent)
            if plot in allowed and plot not in grown
        ]
        from_newest = [(parent, plot) for parent, plot in frontier if parent == grown[-1]]
        if from_newest and rng.chance(WINDING_CHANCE):
            frontier = from_newest
        parent, plot = rng.choice(frontier)
        parents[plot] = parent
    return parents


def _steps_from_start(parents: dict[Plot, Plot], plot: Plot) -> int:
    steps = 0
    while plot in parents:
        plot = parents[plot]
        steps += 1
    return steps


def _neighbours(plot: Plot) -> list[Plot]:
    x, y = plot
    beside = [(x + dx, y + dy) for dx, dy in SIDES]
    return [one for one in beside if _on_lattice(one)]


def _on_lattice(plot: Plot) -> bool:
    x, y = plot
    return 0 <= x < COLUMNS and 0 <= y < ROWS


def _distance(a: Plot, b: Plot) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def _ordinary_gate(rng: Rng) -> Gate:
    return "door" if rng.chance(DOOR_CHANCE) else "arch"


def _loops(rng: Rng, plots: list[Plot], parents: dict[Plot, Plot]) -> list[Link]:
    """Return doors between neighbours that the tree does not join: at least one, if any can be."""
    pairs = [(a, b) for a in plots for b in _neighbours(a) if a < b and b in plots]
    unjoined = [(a, b) for a, b in pairs if parents.get(a) != b and parents.get(b) != a]
    links: list[Link] = []
    for a, b in rng.shuffled(unjoined):
        if not links or rng.chance(LOOP_CHANCE):
            links.append(Link(a, b, "door"))
    return links


def _closets(rng: Rng, plots: list[Plot], hosts: list[Plot]) -> dict[Plot, Plot]:
    """Choose empty plots for secret closets, and return the room that each hides behind."""
    sites = [(plot, host) for host in hosts for plot in _neighbours(host) if plot not in plots]
    shuffled = list(rng.shuffled(sites))
    count = rng.between(1, MOST_SECRETS)
    return dict(shuffled[:count])
