"""Says what each search does next and why, how it ended, and what it knows of a cell."""

from collections.abc import Callable

from app.searches.race import Race
from core.base.plurals import counted
from core.geometry import Cell
from core.navigation.study.record import Node, SearchRecord
from core.navigation.study.textbook import ROUTER
from core.space.cell_graph import length_of

TITLES = {
    "astar": "A*",
    "dijkstra": "Dijkstra",
    "bfs": "Breadth-first",
    "greedy": "Greedy",
    ROUTER: "Its A*",
}
# These searches take the open cell that has the least of a figure.
_RANKED_BY: dict[str, Callable[[Node], float]] = {
    "astar": lambda node: (node.g or 0.0) + node.h,
    "dijkstra": lambda node: node.g or 0.0,
    "greedy": lambda node: node.h,
    ROUTER: lambda node: (node.g or 0.0) + node.h,
}
RIVALS_NAMED = 3  # This many of the other open cells are named beside the one that is taken.
_WAYS = {"east": (1, 0), "south": (0, 1), "west": (-1, 0), "north": (0, -1)}
_SAME_LENGTH = 1e-6  # Routes that differ by less than this are equally long.


def title_of(record: SearchRecord) -> str:
    return TITLES.get(record.name, record.name)


def cell_text(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


def route_length(record: SearchRecord) -> float:
    return length_of(record.unsmoothed or record.route)


def tallies(record: SearchRecord, position: int) -> list[str]:
    """Return a search's figures for the top of its map, in ever shorter forms."""
    if not record.has_ended(position):
        still_open, closed = record.counts(position)
        return [f"{closed:,} closed, {still_open:,} open", f"{closed:,}"]
    steps = counted(len(record.steps), "step")
    if record.outcome == "fault":
        return [f"✗ failed after {steps}", "✗ failed", "✗"]
    if not (record.route or record.unsmoothed):
        return [f"✗ no route, {steps}", "✗ no route", "✗"]
    is_smoothed = position > len(record.steps) and record.smoothed
    length = length_of(record.smoothed) if is_smoothed else route_length(record)
    return [f"✓ {length:.1f} long, {steps}", f"✓ {length:.1f}", "✓"]


def sentence(race: Race, record: SearchRecord) -> str:
    """Return what a search takes next and why, or how it ended. Its title goes in front."""
    node = record.upcoming(race.position)
    if node is not None:
        return f"takes {cell_text(node.cell)} next: {_reason(race, record, node)}."
    if record.outcome is None:
        return "is starting."
    if record.outcome == "fault":
        return f"failed: {record.fault}"
    if record.smoothed:
        return _smoothing(record, race.position)
    steps = counted(len(record.steps), "step")
    if record.outcome == "over budget":
        return f"gave up after {steps}, which is all that one search may take."
    if record.outcome == "approach" and not record.route:
        return f"found in {steps} that it stands as near to the goal as it can."
    if not record.route:
        return f"ran out of cells to try after {steps}, so it has no route."
    if race.is_at_end and sum(bool(other.route) for other in race.records) > 1:
        return _comparison(race, record)
    return f"found a route {route_length(record):.1f} long in {steps}."


def _reason(race: Race, record: SearchRecord, node: Node) -> str:
    if record.name in race.summaries:
        return race.summaries[record.name]
    if race.position == 0 and record.counts(0)[0] == 1:
        return "the start is the only open cell"
    g = node.g or 0.0
    if record.name == "dijkstra":
        return f"it is the nearest to the start (g = {g:.1f})"
    if record.name == "greedy":
        return f"it looks the nearest to the goal (h = {node.h:.1f})"
    if record.name == "bfs":
        x, y = node.cell
        return f"it has waited longest (since step {record.opened_at[y, x]:,})"
    return f"it has the least g + h ({g:.1f} + {node.h:.1f} = {g + node.h:.1f})"


def rivals(record: SearchRecord, position: int) -> str:
    """Return the best of the open cells that are passed over, each with the figure that ranks it.

    Return nothing if there are none, or if the search does not rank its cells.
    """
    taken = record.upcoming(position)
    rank = _RANKED_BY.get(record.name)
    if taken is None or rank is None:
        return ""
    others = [node for node in record.open_nodes(position) if node.cell != taken.cell]
    if not others:
        return ""
    others.sort(key=lambda node: (round(rank(node), 6), node.h))
    tie_rule = ""
    # The enemies' router breaks ties in its own way, by stretching h.
    if record.name != ROUTER and rank(others[0]) - rank(taken) < _SAME_LENGTH:
        winner = "least h" if others[0].h - taken.h > _SAME_LENGTH else "oldest"
        tie_rule = f"The {winner} wins ties. "
    count = RIVALS_NAMED - 1 if tie_rule else RIVALS_NAMED  # The rule needs room on the line.
    named = [f"{cell_text(node.cell)} ({rank(node):.1f})" for node in others[:count]]
    rest = len(others) - len(named)
    more = f" and {rest:,} more" if rest else ""
    return f"{tie_rule}Behind it: {', '.join(named)}{more}."


def _comparison(race: Race, record: SearchRecord) -> str:
    """Set a route's length, and the steps spent on finding it, against the best in the race."""
    finishers = [other for other in race.records if other.route]
    length = route_length(record)
    shortest = min(map(route_length, finishers))
    if length - shortest < _SAME_LENGTH:
        # Only these two are sure that no shorter route exists.
        is_proved = any(other.name in ("astar", "dijkstra") for other in finishers)
        route = "the shortest route" if is_proved else "the best route here"
    elif length < 1.01 * shortest or not shortest:
        route = "a slightly longer route"
    else:
        route = f"a route {length / shortest - 1:.0%} longer"

    steps = len(record.steps)
    quickest = min(finishers, key=lambda other: len(other.steps))
    fewest = len(quickest.steps)
    if steps == fewest:
        effort = "the fewest"
    elif steps < 1.1 * fewest or not fewest:
        effort = f"{steps - fewest:,} over {title_of(quickest)}'s"
    else:
        effort = f"{steps / fewest:.1f}× {title_of(quickest)}'s"
    return f"found {route}, {length:.1f}, in {counted(steps, 'step')}: {effort}."


def _smoothing(record: SearchRecord, position: int) -> str:
    before = length_of(record.unsmoothed)
    legs_before = counted(len(record.unsmoothed) - 1, "leg")
    if position > len(record.steps):
        legs_after = counted(len(record.smoothed) - 1, "leg")
        after = length_of(record.smoothed)
        change = f"{legs_after} and {after:.1f} long, where it was {legs_before} and {before:.1f}"
        return f"leaves out each corner that a straight walk can skip. The route is now {change}."
    if record.outcome == "approach":
        found = "cannot reach the goal, so it takes the nearest place with a view of it"
    else:
        found = "has found a route by following the parents back"
    return f"{found}: {legs_before}, {before:.1f} cells long. Smoothing comes next."


def cell_facts(race: Race, record: SearchRecord, cell: Cell) -> str:
    """Return what a search knows of a cell at this step. The cell's place goes in front."""
    node = record.node_at(cell, race.position)
    if node is None:
        if race.board.is_solid(cell):
            return f"is in the {race.board.name_of(cell)}, so it is nobody's neighbour."
        return "has not been reached."
    order = record.order_of(cell, race.position)
    if order is None:
        state = f"open since step {record.opened_at[cell[1], cell[0]]:,}"
    else:
        state = f"closed at step {order:,}"
    if node.g is None:
        return f"{state}: h {node.h:.1f}, and no way from the start."
    parent = "no parent" if node.parent is None else f"parent {cell_text(node.parent)}"
    return f"{state}: g {node.g:.1f}, h {node.h:.1f}, {parent}."


def ground_facts(race: Race, cell: Cell) -> str:
    """Return a cell's height, and the first step from it that heights bar."""
    graph = race.board.graph
    if graph.ground is None or not graph.is_open(cell):
        return ""
    floor = f"Floor at {round(graph.ground.floor_at(cell), 2):g}."
    for way, (across, down) in _WAYS.items():
        beside = (cell[0] + across, cell[1] + down)
        if graph.is_open(beside) and (barrier := graph.barrier(cell, beside)):
            return f"{floor} No step {way}: {barrier}."
    return floor
