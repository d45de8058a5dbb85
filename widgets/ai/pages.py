"""Writes the pages of the AI panel's details: tasks, senses, route, history and cost.

Each page is a list of entries, and an entry is the lines that must be shown together.
"""

import math
from collections.abc import Sequence
from itertools import pairwise

from core.ai.why import (
    Verdict,
    explain,
    hearing_of_last_noise,
    why_going_round,
    why_not_moving,
    why_not_seeing,
)
from core.ai.words.curses import curse_on
from core.ai.words.names import cells, exact_cells, foe_name, phase_title, task_title, timer_title
from core.ai.words.reasons import (
    blindness_in_words,
    cause_in_words,
    hearing_in_words,
    obstacle_in_words,
    waiting_for,
)
from core.base.clock import TICK
from core.base.figures import limit_text
from core.base.plurals import counted
from core.base.text import cell_width, elided, fitted, wrap
from core.behaviour import IDLE
from core.enemy import Enemy, Transition
from core.geometry import Point, bearing
from core.render.image import colours
from core.world import World
from widgets.base.text_panel import Line, Span, bar, width_of

Entry = list[Line]

FACT_COLUMNS = 9  # The name of a fact takes these, with the gap after it.
NARROWEST_TEXT = 26  # With no more room than this beside the titles, tasks are not set in columns.
TIMER_NAME_COLUMNS = 22
TIMER_BAR_COLUMNS = 20
ON_THE_SPOT_CELLS = 0.5
# These go clockwise round the map, whose top is north.
WINDS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")
VERDICT_MARKS = {"running": "▶", "eligible": "✓", "blocked": "✗"}
OUTCOMES = {
    "direct": "straight there, as nothing is between",
    "found": "a planned route",
    "approach": "a planned route to as near as it can get",
    "unreachable": "none, as its search found no way",
    "over budget": "none, as its search grew too long",
}


def labelled(
    label: Line, text: str, width: int, colour: int = colours.WHITE, indent: int | None = None
) -> Entry:
    """Return a label and a text. The text wraps beside the label, unless an `indent` is given."""
    text = " ".join(text.split())
    first, *_ = wrap(text, max(1, width - width_of(label))) or [""]
    if indent is None:
        indent = width_of(label)
    rest = wrap(text.removeprefix(first).lstrip(), max(1, width - indent))
    return [[*label, Span(first, colour)], *([Span(" " * indent + row, colour)] for row in rest)]


def fact(name: str, text: str, width: int, colour: int = colours.WHITE) -> Entry:
    return labelled([Span(name.ljust(FACT_COLUMNS), colours.GREY)], text, width, colour)


def tasks_page(world: World, enemy: Enemy, width: int) -> list[Entry]:
    """Return each task, from the highest priority down, with where it stands."""
    verdicts = explain(world, enemy)
    if enemy.alive and enemy.task == IDLE and IDLE not in enemy.makeup.tasks:
        verdicts.append(Verdict(IDLE, 0, "running", ""))
    titles = [elided(task_title(verdict.key, enemy.type), width // 2) for verdict in verdicts]
    title_columns = max(map(cell_width, titles), default=0)
    digits = max((len(str(verdict.priority)) for verdict in verdicts), default=0)

    curse = curse_on(world, enemy)
    entries = _curse_entries(world, enemy, width)
    for verdict, title in zip(verdicts, titles, strict=True):
        is_running = verdict.status == "running"
        colour = colours.GREEN if is_running else colours.GREY
        margin = f"{VERDICT_MARKS[verdict.status]} {verdict.priority:>{digits}} "
        is_in_columns = width - len(margin) - title_columns > NARROWEST_TEXT
        name = fitted(title, title_columns) if is_in_columns else f"{title}:"
        name_colour = colour if is_running else colours.WHITE
        if curse and verdict.key in curse.minds.tasks:
            name_colour = colours.VIOLET
        label = [Span(margin, colour), Span(f"{name} ", name_colour)]
        indent = None if is_in_columns else len(margin)
        entries.append(labelled(label, standing_of(world, enemy, verdict), width, colour, indent))
    return entries


def _curse_entries(world: World, enemy: Enemy, width: int) -> list[Entry]:
    """Return an entry that says how a curse has changed the enemy, or none if no curse has."""
    curse = curse_on(world, enemy)
    if curse is None:
        return []
    return [labelled([Span(f"{curse.name}: ", colours.VIOLET)], curse.text, width, indent=2)]


def standing_of(world: World, enemy: Enemy, verdict: Verdict) -> str:
    """Say whether a task is running, ready or waiting, in words that follow its name."""
    if verdict.status == "blocked":
        return waiting_for(world, enemy, verdict.key, verdict.reason)
    if verdict.status == "eligible":
        is_outranked = enemy.type.tasks.get(enemy.task, 0) >= verdict.priority
        return "ready, but outranked" if is_outranked else "ready"
    text = "doing this now"
    if enemy.phase:
        text += f": {phase_title(enemy.phase)}"
    if obstacle := why_not_moving(world, enemy):
        text += f", but {obstacle_in_words(obstacle)}"
    return text


def timer_lines(enemy: Enemy, width: int) -> list[Line]:
    """Return a bar for each running timer, the soonest first. The route's page has `replan`."""
    names = sorted((name for name in enemy.timers if name != "replan"), key=enemy.seconds_left)
    lines: list[Line] = []
    for name in names:
        label = f"{fitted(timer_title(name), TIMER_NAME_COLUMNS)} "
        seconds = f" {enemy.seconds_left(name):.2f} s"
        columns = min(TIMER_BAR_COLUMNS, width - TIMER_NAME_COLUMNS - 1 - len(seconds))
        left = bar(1 - enemy.progress(name), columns, colours.AMBER)
        lines.append([Span(label, colours.GREY), *left, Span(seconds, colours.GREY)])
    return lines


def senses_page(world: World, enemy: Enemy, width: int) -> list[Entry]:
    """Return what the enemy sees, has heard, is after and remembers."""
    foe = foe_name(world, enemy)
    if why_blind := why_not_seeing(world, enemy):
        sight = f"✗ It cannot see {foe}: {blindness_in_words(world, enemy, why_blind)}."
    else:
        distance = math.dist(enemy.at, world.foe_of(enemy).at)
        sight = f"✓ It sees {foe}, {distance:.1f} cells away."
    heard, how = hearing_of_last_noise(world, enemy)
    how = hearing_in_words(how)
    hearing = f"✓ It heard: {how}." if heard else f"✗ {_sentence(how)}"
    target = f"It is after {foe}." if enemy.alive and enemy.has_target else "It is after nobody."
    memory = "It has no place in mind."
    if enemy.lkp:
        memory = f"It has in mind {_place(enemy, enemy.lkp)}."

    entries = [
        fact("Sight", sight, width, colours.WHITE if why_blind else colours.GREEN),
        fact("Hearing", hearing, width, colours.GREEN if heard else colours.WHITE),
        fact("Target", target, width),
        fact("Memory", memory, width),
    ]
    if enemy.makeup.counts_allies:
        entries.append(fact("Allies", f"It sees {enemy.allies}.", width))
    entries.append(fact("Limits", _limits(enemy), width, colours.GREY))
    return [*entries, *_curse_entries(world, enemy, width)]


def _limits(enemy: Enemy) -> str:
    kind = enemy.type
    view = "all round" if kind.view >= 360 else f"in a cone of {limit_text(kind.view)}°"
    hearing = "is deaf" if enemy.deaf else f"hears {counted(kind.hearing, 'step')}"
    return f"It sees {exact_cells(kind.sight)} {view}, and {hearing}."


def route_page(world: World, enemy: Enemy, width: int) -> list[Entry]:
    """Return where the enemy is going, how it means to get there, and what is in its way."""
    journey = enemy.journey
    goal = enemy.running.destination(world, enemy) if enemy.alive else None
    if goal is None:
        return [fact("Going to", "nowhere just now", width)]
    entries = [
        fact("Going to", _place(enemy, goal), width),
        fact("Way", _way(enemy), width),
    ]
    if obstacle := why_not_moving(world, enemy):
        entries.append(fact("Trouble", obstacle_in_words(obstacle), width, colours.AMBER))
    elif barrier := why_going_round(world, enemy):
        entries.append(fact("Detour", barrier, width))
    if journey.searched:
        tried = counted(len(journey.searched), "cell")
        entries.append(fact("Search", f"it looked at {tried}", width))
    if enemy.last_search:
        entries.append([[Span("▸ Step through its search", colours.AMBER, action="search")]])
    if "replan" in enemy.timers:
        again = f"it may plan again in {enemy.seconds_left('replan'):.2f} s"
        entries.append(fact("Next", again, width, colours.GREY))
    return entries


def _way(enemy: Enemy) -> str:
    journey = enemy.journey
    if journey.outcome is None:
        return "it steers, and has planned no route"
    way = OUTCOMES[journey.outcome]
    if journey.route and journey.outcome != "direct":
        length = sum(math.dist(start, end) for start, end in pairwise([enemy.at, *journey.route]))
        way += f", with {cells(length)} to go"
    if journey.wading and journey.route:
        way += ", wading if it must"
    return way


def history_page(world: World, enemy: Enemy, width: int) -> list[Entry]:
    """Return the enemy's changes of state, the latest first, each with its cause."""
    if not enemy.log:
        return [[[Span("Its state has not changed yet.", colours.GREY)]]]
    return [_change(change, width) for change in reversed(enemy.log)]


def _change(change: Transition, width: int) -> Entry:
    """Return one change of state. Quick changes to and fro are one entry, with their count."""
    flipped = change.flips > 1
    arrow = "↔" if flipped else "→"
    label = [
        Span(f"{change.tick * TICK:5.1f} s {change.before} {arrow} ", colours.GREY),
        Span(change.after, colours.STATE_COLOURS[change.after]),
        Span(f" ×{change.flips}: " if flipped else ": ", colours.GREY),
    ]
    cause = cause_in_words(change.cause)
    if width_of(label) + cell_width(cause) <= width:
        return [[*label, Span(cause)]]
    return [label, *labelled([Span(" " * 8)], cause, width)]


def cost_page(costs: Sequence[tuple[str, str]], width: int) -> list[Entry]:
    """Return what a frame has cost over the last second, given each cost's name and figure."""
    if not costs:
        return [[[Span("Measuring what a frame costs.", colours.GREY)]]]
    return [fact(name, figure, width) for name, figure in costs]


def _place(enemy: Enemy, point: Point) -> str:
    """Say where a point is from the enemy, since the map shows no coordinates."""
    distance = math.dist(enemy.at, point)
    if distance < ON_THE_SPOT_CELLS:
        return "the spot where it stands"
    eighths = round(bearing(enemy.at, point) / math.tau * len(WINDS))
    return f"a spot {cells(distance)} to its {WINDS[eighths % len(WINDS)]}"


def _sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."
