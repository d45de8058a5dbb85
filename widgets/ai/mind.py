"""Why the selected enemy does what it does: its state, its tasks, its timers and its past."""

from core.ai.signs import absence_of
from core.ai.why import explain, hearing_of_last_noise, why_not_seeing
from core.base.clock import TICK
from core.base.text import fitted, wrap
from core.enemy import Enemy, State
from core.level import MONSTERS
from core.render.image import colours
from core.world import World
from widgets.ai.roster import place
from widgets.base.text_panel import TRACK, Line, Span, TextPanel, bar, flow, heading

ROOMY = 20  # from this height, sections have headings
DIAGRAM_FROM = 5  # spare rows
TIMER_ROWS = 2
VERDICT_MARKS = {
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
        knowledge, tasks = _knowledge(world, enemy, width), _tasks(world, enemy, width)
        # The tasks are never cut for the sake of what is above them.
        spare = height - 1 - len(knowledge) - len(tasks)
        lines: list[Line] = [
            _title(world, enemy, width, with_state=spare < DIAGRAM_FROM),
            *knowledge[: max(2, len(knowledge) + min(0, spare))],
            *(_diagram(world, enemy) if spare >= DIAGRAM_FROM else []),
            *([heading("tasks, by priority", width)] if roomy else []),
            *tasks,
            *([heading("timers", width)] if roomy else []),
            *_timers(enemy, width, TIMER_ROWS if roomy else 1),
            *([heading("changes of state, latest first", width)] if roomy else []),
        ]
        self.set_lines([*lines, *_log(enemy, terse=width < 50)][:height])


def _title(world: World, enemy: Enemy, width: int, *, with_state: bool) -> Line:
    notes = [enemy.side] * (enemy.side != MONSTERS) + ["tuned"] * (enemy.type_id in world.tuned)
    if with_state:
        notes.append(absence_of(world, enemy) or enemy.state)
    return heading(", ".join([f"#{enemy.id} {enemy.type.name}", *notes]), width, colours.WHITE)


def _fact(name: str, value: str) -> list[Span]:
    return [Span(f"{name} ", colours.GREY), Span(value)]


def _knowledge(world: World, enemy: Enemy, width: int) -> list[Line]:
    journey, foe = enemy.journey, "you" if enemy.foe is None else f"#{enemy.foe}"
    blind, (heard, how) = why_not_seeing(world, enemy), hearing_of_last_noise(world, enemy)
    way: str = journey.outcome or "none"
    if journey.searched:
        way += f", {len(journey.searched)} nodes" * (width >= 50)
    facts = [
        _fact("target", foe if enemy.alive and enemy.has_target else "none"),
        _fact("lkp", place(enemy)),
        _fact("route", way),
    ]
    return [
        _fact("sees ", f"no: {blind}" if blind else foe),
        _fact("heard", f"{'yes' if heard else 'no'}: {how}"),
        *flow(facts, width),
    ]


def _diagram(world: World, enemy: Enemy) -> list[Line]:
    def node(state: State) -> Span:
        if enemy.alive and enemy.state is state:
            return Span(f"[{state}]", colours.INK, colours.STATE_COLOURS[state])
        return Span(f" {state} ", colours.GREY)

    def wire(text: str) -> Span:
        return Span(text, colours.mix(TRACK, colours.GREY, 0.5))

    if enemy.alive:
        spent = f"{(world.tick - enemy.state_since) * TICK:.1f} s"
    else:
        spent = "waiting" if enemy.unborn else "dead"
    return [
        [node(State.DORMANT), wire("──┐           ┌◀▶"), node(State.ATTACKING)],
        [node(State.WANDER), wire("───┼─▶"), node(State.AWARE), wire("◀─┤")],
        [node(State.HUNTING), wire("◀─┘"), Span(spent.center(11)), wire("└◀▶"), node(State.PAIN)],
    ]


def _tasks(world: World, enemy: Enemy, width: int) -> list[Line]:
    lines: list[Line] = []
    for verdict in explain(world, enemy):
        mark, colour = VERDICT_MARKS[verdict.status]
        first, *rest = wrap(f"{verdict.key}: {verdict.reason or verdict.status}", width - 5)
        lines.append([Span(f"{mark} {verdict.priority:>2} {first}", colour)])
        lines += ([Span(f"     {line}", colour)] for line in rest)
    return lines


def _timers(enemy: Enemy, width: int, rows: int) -> list[Line]:
    """Always `rows` lines, so that what follows does not jump about."""
    lines: list[Line] = [
        [
            Span(fitted(name, 12)),
            *bar(1 - enemy.progress(name), width - 19, colours.AMBER),
            Span(f" {enemy.seconds_left(name):.2f} s"),
        ]
        for name in sorted(
            enemy.timers, key=lambda name: (name == "replan", enemy.timers[name].left)
        )
    ]
    return [*(lines or [[Span("no timer running", colours.GREY)]]), *[[]] * rows][:rows]


def _log(enemy: Enemy, *, terse: bool) -> list[Line]:
    lines: list[Line] = []
    for change in reversed(enemy.log):
        flipped = change.flips > 1
        before = f"{change.before} " * (flipped or not terse)
        lines.append(
            [
                Span(f"{change.tick * TICK:5.1f} {before}{'↔' if flipped else '→'} ", colours.GREY),
                Span(change.after, colours.STATE_COLOURS[change.after]),
                Span(f" ×{change.flips}" * flipped + f": {change.cause}"),
            ]
        )
    return lines
