"""Why the selected enemy does what it does: its state, its tasks, its timers and its past."""

from core.ai.brain import explain
from core.base.clock import TICK
from core.enemy import Enemy, State
from core.render.image import colours
from core.world import World
from widgets.ai.roster import place
from widgets.base.text_panel import TRACK, Line, Span, TextPanel, bar, heading

ROOMY = 20  # from this height, sections have headings
TIMER_ROWS = 3
_VERDICTS = {
    "running": ("▶", colours.GREEN),
    "eligible": ("✓", colours.WHITE),
    "blocked": ("✗", colours.GREY),
}


class Mind(TextPanel):
    def show(self, world: World, selected: int | None) -> None:
        if selected is None:
            self.set_lines([])
            return
        enemy, (width, height) = world.enemies[selected], self.size
        roomy = height >= ROOMY
        lines: list[Line] = [
            heading(f"#{enemy.id} {enemy.type.name}", width, colours.WHITE),
            *_knowledge(enemy),
            *_diagram(world, enemy),
            *([heading("tasks, by priority", width)] if roomy else []),
            *_tasks(world, enemy),
            *([heading("timers", width)] if roomy else []),
            *_timers(enemy, width, TIMER_ROWS if roomy else 1),
            *([heading("changes of state, latest first", width)] if roomy else []),
        ]
        self.set_lines([*lines, *_log(enemy, terse=width < 50)][:height])


def _fact(name: str, value: str) -> list[Span]:
    return [Span(f"{name} ", colours.GREY), Span(f"{value}  ")]


def _knowledge(enemy: Enemy) -> list[Line]:
    journey = enemy.journey
    search = (
        f"{journey.outcome}, {len(journey.searched)} nodes" if journey.searched else journey.outcome
    )
    return [
        [
            *_fact("sees", "yes" if enemy.sees else "no"),
            *_fact("target", "you" if enemy.alive and enemy.has_target else "none"),
            *_fact("lkp", place(enemy)),
        ],
        [
            *_fact("route", "giving way" if journey.retreat else f"{len(journey.route)} legs"),
            *_fact("search", search or "none"),
        ],
    ]


def _diagram(world: World, enemy: Enemy) -> list[Line]:
    def node(state: State) -> Span:
        if enemy.alive and enemy.state is state:
            return Span(f"[{state}]", colours.INK, colours.STATE_COLOURS[state])
        return Span(f" {state} ", colours.GREY)

    def wire(text: str) -> Span:
        return Span(text, colours.mix(TRACK, colours.GREY, 0.5))

    spent = f"{(world.tick - enemy.state_since) * TICK:.1f} s" if enemy.alive else "dead"
    return [
        [node(State.DORMANT), wire("──┐           ┌◀▶"), node(State.ATTACKING)],
        [node(State.WANDER), wire("───┼─▶"), node(State.AWARE), wire("◀─┤")],
        [node(State.HUNTING), wire("◀─┘"), Span(spent.center(11)), wire("└◀▶"), node(State.PAIN)],
    ]


def _tasks(world: World, enemy: Enemy) -> list[Line]:
    lines: list[Line] = []
    for verdict in explain(world, enemy):
        mark, colour = _VERDICTS[verdict.status]
        said = (
            verdict.reason if verdict.status == "blocked" else f"{verdict.status} {verdict.reason}"
        )
        lines.append([Span(f"{mark} {verdict.priority:>2} {verdict.name}: {said}", colour)])
    return lines


def _timers(enemy: Enemy, width: int, rows: int) -> list[Line]:
    """Always `rows` lines, so that what follows does not jump about."""
    lines: list[Line] = [
        [
            Span(f"{name:<12}"),
            *bar(1 - enemy.progress(name), width - 19, colours.AMBER),
            Span(f" {enemy.seconds_left(name):.2f} s"),
        ]
        for name in sorted(
            enemy.timers, key=lambda name: (name == "replan", enemy.timers[name].left)
        )
    ]
    return [*(lines or [[Span("no timer running", colours.GREY)]]), *[[]] * rows][:rows]


def _log(enemy: Enemy, *, terse: bool) -> list[Line]:
    return [
        [
            Span(
                f"{change.tick * TICK:5.1f} {'' if terse else f'{change.before} '}→ ", colours.GREY
            ),
            Span(change.after, colours.STATE_COLOURS[change.after]),
            Span(f": {change.cause}"),
        ]
        for change in reversed(enemy.log)
    ]
