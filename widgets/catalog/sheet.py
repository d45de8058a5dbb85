"""Describe an enemy type in lines of text, as a full sheet or as a short card."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace

from core.ai.traits import TRAITS
from core.ai.words.conditions import condition_clauses
from core.ai.words.names import exact_cells, task_title
from core.base.text import cell_width, elided, wrap
from core.behaviour import Task
from core.catalog import CATALOG
from core.catalog.advice import true_advice
from core.catalog.counters import counter_to
from core.catalog.enemy_type import EnemyType, When
from core.catalog.figures import shots_to_kill
from core.render.image import colours
from core.space.ground import CLIMB
from widgets.base.text_panel import Line, Span, bar, flow, heading, paragraph, width_of
from widgets.catalog.stats import STATS, Conditions, range_text

WIDE_COLUMNS = 50  # From this width, two bars stand side by side.
COLUMN_GAP = 2
STAT_COLUMNS = 14  # A stat's name and its figure share these.
CARD_STATS = ("HP", "damage", "speed", "windup")
FEWEST_CARD_STATS = 2  # The later ones give up their rows, if the advice then fits.
TIMELINE_SECONDS = 3.0  # Every shorter attack is drawn to this one scale, so they can be compared.


def title(kind: EnemyType, width: int) -> Line:
    """Return the type's face and name, with as much of its family and first level as fits."""
    name = elided(f"{kind.faces[0]} {kind.name}", width)
    debuts = ["this level's own"]
    if kind.debut:
        debuts = [f"debut level {kind.debut}", f"level {kind.debut}"]
    notes = [*(f"  {kind.family}, {debut}" for debut in debuts), f"  {kind.family}", ""]
    note = next(note for note in notes if cell_width(name + note) <= width)
    colour = colours.mix(colours.XTERM[kind.head], colours.WHITE, 0.3)
    return [Span(name, colour), Span(note, colours.GREY)]


def sheet(
    kind: EnemyType,
    roster: Collection[EnemyType],
    conditions: Conditions,
    tasks: Mapping[str, Task],
    width: int,
    rival: EnemyType | None = None,
) -> list[Line]:
    """Return all that is known of a type. A figure is marked if it is over or under the rival's."""
    bar_width = (width - COLUMN_GAP) // 2 if width >= WIDE_COLUMNS else width
    bars = [_stat_bar(name, kind, roster, conditions, bar_width, rival) for name in STATS]
    lines = paragraph(_strength_note(kind, conditions), width, colours.CYAN)
    counterplay = _counterplay(kind, conditions, width)
    advice = _advice(kind, conditions)
    # A boss has no counter, and its advice is too important to be scrolled for.
    lines += counterplay or paragraph(advice, width, colours.YELLOW)
    lines += flow([*bars, _resistances(kind)], width)

    lines.append(heading("attack", width))
    lines += _attack_timeline(kind, conditions, width)

    lines.append(heading("shots to kill, up close", width))
    lines += flow([_shots(kind, weapon, conditions) for weapon in conditions.arsenal], width)

    if counterplay and advice:
        lines.append(heading("how to fight it", width))
        lines += paragraph(advice, width)

    lines.append(heading("tasks and traits", width))
    for key in kind.task_order:
        lines += _task_entry(kind, key, tasks[key], width)
    notes = [f"It {TRAITS[trait].summary}." for trait in kind.traits]
    notes += _special_notes(kind, roster)
    if "flies" not in kind.traits and kind.tasks:
        notes.append(f"It can step up {CLIMB:g} cells, and down {kind.drop:g}.")
    for note in notes:
        lines += paragraph(note, width)
    return lines


def card(
    kind: EnemyType,
    roster: Collection[EnemyType],
    conditions: Conditions,
    weapon: str,
    width: int,
    rows: int,
) -> list[Line]:
    """Return what a player needs to know in a fight with this weapon in hand."""
    title = heading(f"{kind.faces[0]} {kind.name}", width, colours.WHITE)
    bars = [_stat_bar(name, kind, roster, conditions, width) for name in CARD_STATS]
    to_kill = [Span("to kill: ", colours.GREY), *_shots(kind, weapon, conditions)]
    facts = [_resistances(kind), to_kill]
    room = rows - 1 - len(facts)
    advice = _whole_sentences(_advice(kind, conditions), width, room - FEWEST_CARD_STATS)
    most_bars = max(FEWEST_CARD_STATS, room - len(advice))
    return [title, *bars[:most_bars], *facts, *advice]


def _most_hp(kind: EnemyType, conditions: Conditions) -> int:
    return int(STATS["HP"].of(kind, conditions))


def _advice(kind: EnemyType, conditions: Conditions) -> str:
    return true_advice(kind, _most_hp(kind, conditions), conditions.arsenal)


def _whole_sentences(text: str, width: int, rows: int) -> list[Line]:
    """Return as many of a text's first sentences as fit, since half of one is no help."""
    sentences = re.split(r"(?<=\.) ", text)
    for count in range(len(sentences), 0, -1):
        lines = paragraph(" ".join(sentences[:count]), width, colours.GREY)
        if len(lines) <= rows:
            return lines
    return []


def _strength_note(kind: EnemyType, conditions: Conditions) -> str:
    """Say where the type has other HP than its own, or return an empty string."""
    scaled = conditions.difficulty.scale_hp
    least, most = conditions.hp_range(kind)
    if (least, most) != (kind.hp, kind.hp):
        here = range_text(scaled(least), scaled(most), " to ")
        return f"This level gives it {here} HP. Its usual HP is {scaled(kind.hp)}."
    if boss := conditions.boss_of(kind.id):
        level, hp = boss
        if hp > kind.hp:
            return f"Level {level}'s boss is stronger: {scaled(hp)} HP, not {scaled(kind.hp)}."
    return ""


def _counterplay(kind: EnemyType, conditions: Conditions, width: int) -> list[Line]:
    """Return what the type makes the player do, and the weapon that answers it."""
    counter = counter_to(kind)
    if counter is None:
        return []
    answer = f"Use the {counter.weapon_name}: {counter.because}."
    if _most_hp(kind, conditions) > CATALOG[kind.id].hp:
        # The reason may count the shots that kill it, and a tougher one takes more.
        answer = f"Use the {counter.weapon_name}."
    return [
        *paragraph(f"It makes you {counter.makes_you}.", width, colours.YELLOW),
        *paragraph(answer, width, colours.GREEN),
    ]


def _stat_bar(
    name: str,
    kind: EnemyType,
    roster: Collection[EnemyType],
    conditions: Conditions,
    width: int,
    rival: EnemyType | None = None,
) -> Line:
    """Return a stat's name and figure, and a bar that is full for the roster's greatest."""
    stat = STATS[name]
    value = stat.of(kind, conditions)
    rival_value = stat.of(rival, conditions) if rival else value
    if value > rival_value:
        mark = "▲"
    elif value < rival_value:
        mark = "▼"
    else:
        mark = " "

    label = f"{name} "
    figure = stat.text(kind, conditions).rjust(STAT_COLUMNS - len(label))
    colour = colours.WHITE if value == rival_value else colours.YELLOW
    text = [Span(label, colours.GREY), Span(figure + mark, colour)]
    greatest = max(stat.of(other, conditions) for other in (kind, *roster)) or 1
    return [*text, *bar(value / greatest, width - width_of(text), colours.CYAN)]


def _task_entry(kind: EnemyType, key: str, task: Task, width: int) -> list[Line]:
    """Return a task's priority and summary, with any conditions that the type puts on it."""
    note = f"{task_title(key, kind)}: {task.summary}"
    if clauses := condition_clauses(kind.when.get(key, When()), "you"):
        note += f", but only while {' and '.join(clauses)}"
    priority = f"{kind.tasks[key]:>2} "
    first, *rest = wrap(note, width - len(priority))
    indent = " " * len(priority)
    return [[Span(priority, colours.GREY), Span(first)], *([Span(indent + row)] for row in rest)]


def _special_notes(kind: EnemyType, roster: Collection[EnemyType]) -> list[str]:
    """Return a sentence for each property that only a few types have."""
    notes = []
    if kind.volley and kind.volley > 1:
        notes.append(f"It throws {kind.volley} bolts at once.")
    if kind.bolt_homing:
        notes.append(f"Its bolts turn after you, {kind.bolt_homing:g}° a second.")
    if kind.bolt_blast:
        notes.append(f"Its bolts burst, out to {exact_cells(kind.bolt_blast)}.")
    if kind.summons:
        helper = next((one.name for one in roster if one.id == kind.summons), kind.summons)
        notes.append(f"It summons the {helper}, up to {kind.summon_cap} at a time.")
    if not kind.routes:
        notes.append("It only steers, so a wall can trap it.")
    elif kind.pathfinder:
        notes.append(f"It finds its way with a mod's search: {kind.pathfinder}.")
    return notes


def _resistances(kind: EnemyType) -> Line:
    label = Span("resists  ", colours.GREY)
    if not kind.resists:
        return [label, Span("nothing")]
    return [label, Span(", ".join(kind.resists), colours.AMBER)]


def _shots(kind: EnemyType, weapon: str, conditions: Conditions) -> Line:
    label = Span(f"{weapon} ", colours.GREY)
    fewest, most = (
        shots_to_kill(replace(kind, hp=hp), conditions.arsenal[weapon], conditions.difficulty)
        for hp in conditions.hp_range(kind)
    )
    if not most:
        return [label, Span("never", colours.AMBER)]
    return [label, Span(range_text(fewest, most))]


def _attack_timeline(kind: EnemyType, conditions: Conditions, width: int) -> list[Line]:
    """Return the windup, the hit and the cooldown drawn to scale, with a legend beneath."""
    windup = STATS["windup"].of(kind, conditions)
    cooldown = STATS["cooldown"].of(kind, conditions)
    if not (kind.tasks or kind.damage):
        return paragraph("It never attacks.", width)
    if not windup and not cooldown:
        return paragraph("No windup and no cooldown: it hurts by touch.", width)
    columns_per_second = (width - 1) / max(TIMELINE_SECONDS, windup + cooldown)
    timeline = [
        Span("!" * round(windup * columns_per_second), colours.INK, colours.AMBER),
        Span("█", colours.RED),
        Span("░" * int(cooldown * columns_per_second), colours.GREY),
    ]
    legend = [
        [Span(f"! windup {windup:.2f} s", colours.AMBER)],
        [Span("█ hit", colours.RED)],
        [Span(f"░ cooldown {cooldown:.2f} s", colours.GREY)],
    ]
    return [timeline, *flow(legend, width)]
