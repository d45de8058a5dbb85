"""A type's description as lines of text: the full sheet, and the short card."""

from collections.abc import Collection, Mapping

from core.ai.traits import TRAITS
from core.base.codec import to_plain
from core.behaviour import Task
from core.catalog.enemy_type import EnemyType, When
from core.catalog.figures import shots_to_kill
from core.catalog.weapons import WEAPONS
from core.render.image import colours
from widgets.base.text_panel import Line, Span, bar, flow, heading, paragraph
from widgets.catalog.stats import STATS, Conditions

TWO_COLUMNS = 50  # from this width, bars stand side by side


def title(kind: EnemyType, width: int) -> Line:
    debut = (
        f"{'debut ' * (width >= TWO_COLUMNS)}level {kind.debut}"
        if kind.debut
        else "this level's own"
    )
    head = colours.mix(colours.XTERM[kind.head], colours.WHITE, 0.3)
    return [
        Span(f"{kind.faces[0]} {kind.name}", head),
        Span(f"  {kind.family}, {debut}", colours.GREY),
    ]


def sheet(
    kind: EnemyType,
    roster: Collection[EnemyType],
    at: Conditions,
    known: Mapping[str, Task],
    width: int,
    rival: EnemyType | None = None,
) -> list[Line]:
    """Beside a rival, a figure that differs from its is marked as more or less."""
    column = (width - 2) // 2 if width >= TWO_COLUMNS else width
    bars = [_stat_bar(name, kind, roster, at, column, rival) for name in STATS]
    tasks = [
        f"{kind.tasks[key]:>2} {key}: {known[key].summary}{_conditions(kind, key)}"
        for key in kind.task_order
    ]
    notes = [*tasks, *(f"It {TRAITS[trait].summary}." for trait in kind.traits), *_oddities(kind)]
    return [
        *flow([*bars, _resists(kind)], width),
        heading("attack", width),
        *_attack_timeline(kind, at, width),
        heading("shots to kill", width),
        *flow([_shots(kind, name, at) for name in WEAPONS], width),
        *(
            [heading("how to fight it", width), *paragraph(kind.advice, width)]
            if kind.advice
            else []
        ),
        heading("tasks and traits", width),
        *(line for note in notes for line in paragraph(note, width)),
    ]


def card(
    kind: EnemyType, roster: Collection[EnemyType], at: Conditions, weapon: str, width: int
) -> list[Line]:
    return [
        heading(f"{kind.faces[0]} {kind.name}", width, colours.WHITE),
        *(_stat_bar(name, kind, roster, at, width) for name in ("HP", "damage", "speed", "windup")),
        _resists(kind),
        [Span("to kill: ", colours.GREY), *_shots(kind, weapon, at)],
        *paragraph(kind.advice, width, colours.GREY),
    ]


def _stat_bar(
    name: str,
    kind: EnemyType,
    roster: Collection[EnemyType],
    at: Conditions,
    width: int,
    rival: EnemyType | None = None,
) -> Line:
    stat = STATS[name]
    more = stat.of(kind, at) - stat.of(rival or kind, at)
    mark = "▲" if more > 0 else "▼" if more < 0 else " "
    most = max(stat.of(other, at) for other in (kind, *roster)) or 1
    return [
        Span(f"{name:<8}", colours.GREY),
        Span(f"{stat.text(kind, at):>6}{mark}", colours.YELLOW if more else colours.WHITE),
        *bar(stat.of(kind, at) / most, width - 15, colours.CYAN),
    ]


def _conditions(kind: EnemyType, task: str) -> str:
    given = to_plain(kind.when.get(task, When())).items()
    parts = [f"{name} {str(value).lower()}" for name, value in given if value is not None]
    return f"; when {', '.join(parts)}" * bool(parts)


def _oddities(kind: EnemyType) -> list[str]:
    """What only a few types have."""
    notes = {
        f"It throws {kind.volley} bolts at once.": (kind.volley or 0) > 1,
        f"Its bolts turn after you, {kind.bolt_homing:g}° a second.": kind.bolt_homing,
        f"Its bolts burst, out to {kind.bolt_blast:g}.": kind.bolt_blast,
        f"It summons up to {kind.summon_cap}: {kind.summons}.": kind.summons,
        "It only steers, so a wall can trap it.": not kind.routes,
    }
    return [note for note, holds in notes.items() if holds]


def _resists(kind: EnemyType) -> Line:
    resisted = Span(", ".join(kind.resists), colours.AMBER) if kind.resists else Span("nothing")
    return [Span("resists  ", colours.GREY), resisted]


def _shots(kind: EnemyType, weapon: str, at: Conditions) -> Line:
    shots = shots_to_kill(kind, WEAPONS[weapon], at.difficulty)
    return [
        Span(f"{weapon} ", colours.GREY),
        Span(str(shots)) if shots else Span("never", colours.AMBER),
    ]


def _attack_timeline(kind: EnemyType, at: Conditions, width: int) -> list[Line]:
    windup, cooldown = STATS["windup"].of(kind, at), STATS["cooldown"].of(kind, at)
    if not windup + cooldown:
        return paragraph("No windup and no cooldown: it hurts by touch.", width)
    per_second = (width - 1) / max(3.0, windup + cooldown)  # one scale for most, so they compare
    key = [
        [Span(f"! windup {windup:.2f} s", colours.AMBER)],
        [Span("█ hit", colours.RED)],
        [Span(f"░ cooldown {cooldown:.2f} s", colours.GREY)],
    ]
    parts = [
        Span("!" * round(windup * per_second), colours.INK, colours.AMBER),
        Span("█", colours.RED),
        Span("░" * int(cooldown * per_second), colours.GREY),
    ]
    return [parts, *flow(key, width)]
