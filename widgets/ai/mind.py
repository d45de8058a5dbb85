"""Show why the selected enemy acts as it does: its state, its tasks, its timers and its past."""

from core.ai.signs import absence_of
from core.ai.why import explain, hearing_of_last_noise, why_not_seeing
from core.base.clock import TICK
from core.base.text import fitted, wrap
from core.enemy import Enemy, State
from core.level import MONSTERS
from core.render.image import colours
from core.world import World
from widgets.ai.roster import foe_name, last_known_position
from widgets.base.text_panel import TRACK, Line, Span, TextPanel, bar, flow, heading

ROOMY_ROWS = 20  # From this height, each section has a heading and more timers are shown.
WIDE_COLUMNS = 50  # From this width, routes and changes of state are given in more detail.
DIAGRAM_SPARE_ROWS = 5  # The diagram of states is shown only if this many rows are free.
SENSES_ROWS = 2  # What the enemy sees and hears takes these rows, and is never left out.
ROOMY_TIMER_ROWS = 2
TIMER_NAME_COLUMNS = 11
WIRE_COLOUR = colours.mix(TRACK, colours.GREY, 0.5)
VERDICT_MARKS = {"running": "▶", "eligible": "✓", "blocked": "✗"}
VERDICT_COLOURS = {"running": colours.GREEN, "eligible": colours.WHITE, "blocked": colours.GREY}


class Mind(TextPanel):
    """The middle of the AI panel, which describes one enemy."""

    def show(self, world: World, selected: int | None) -> None:
        if selected is None:
            self.set_lines([])
            return
        enemy = world.enemies[selected]
        width, height = self.size
        is_roomy = height >= ROOMY_ROWS

        knowledge = _knowledge(world, enemy, width)
        tasks = _tasks(world, enemy, width)
        spare_rows = height - 1 - len(knowledge) - len(tasks)
        if spare_rows < 0:
            # The tasks matter most, so what stands above them gives way.
            knowledge = knowledge[: max(SENSES_ROWS, len(knowledge) + spare_rows)]
        has_diagram = spare_rows >= DIAGRAM_SPARE_ROWS

        lines = [_title(world, enemy, width, with_state=not has_diagram), *knowledge]
        if has_diagram:
            lines += _state_diagram(world, enemy)
        sections = {
            "tasks, by priority": tasks,
            "timers": _timers(enemy, width, ROOMY_TIMER_ROWS if is_roomy else 1),
            "changes of state, latest first": _state_changes(enemy, width),
        }
        for name, section in sections.items():
            if is_roomy:
                lines.append(heading(name, width))
            lines += section
        self.set_lines(lines[:height])


def _title(world: World, enemy: Enemy, width: int, *, with_state: bool) -> Line:
    parts = [f"#{enemy.id} {enemy.type.name}"]
    if enemy.side != MONSTERS:
        parts.append(enemy.side)
    if enemy.type_id in world.tuned:
        parts.append("tuned")
    if with_state:
        parts.append(absence_of(world, enemy) or enemy.state)
    return heading(", ".join(parts), width, colours.WHITE)


def _fact(name: str, value: str) -> Line:
    return [Span(f"{name} ", colours.GREY), Span(value)]


def _knowledge(world: World, enemy: Enemy, width: int) -> list[Line]:
    """Return what the enemy sees and has heard, whom it is after, and how its route stands."""
    why_blind = why_not_seeing(world, enemy)
    sight = f"no: {why_blind}" if why_blind else foe_name(enemy)
    heard, how = hearing_of_last_noise(world, enemy)
    hearing = f"yes: {how}" if heard else f"no: {how}"
    target = foe_name(enemy) if enemy.alive and enemy.has_target else "none"

    route: str = enemy.journey.outcome or "none"
    if enemy.journey.searched and width >= WIDE_COLUMNS:
        route += f", {len(enemy.journey.searched)} nodes"
    pursuit = [
        _fact("target", target),
        _fact("lkp", last_known_position(enemy)),
        _fact("route", route),
    ]
    return [_fact("sees ", sight), _fact("heard", hearing), *flow(pursuit, width)]


def _state_diagram(world: World, enemy: Enemy) -> list[Line]:
    """Return the six states joined by wires, with the current one lit and its age beneath."""

    def node(state: State) -> Span:
        if enemy.alive and enemy.state is state:
            return Span(f"[{state}]", colours.INK, colours.STATE_COLOURS[state])
        return Span(f" {state} ", colours.GREY)

    def wire(text: str) -> Span:
        return Span(text, WIRE_COLOUR)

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
    """Return each task's verdict. A long reason wraps, and is indented past the priority."""
    lines: list[Line] = []
    for verdict in explain(world, enemy):
        colour = VERDICT_COLOURS[verdict.status]
        margin = f"{VERDICT_MARKS[verdict.status]} {verdict.priority:>2} "
        text = f"{verdict.key}: {verdict.reason or verdict.status}"
        for part in wrap(text, width - len(margin)):
            lines.append([Span(margin + part, colour)])
            margin = " " * len(margin)
    return lines


def _timers(enemy: Enemy, width: int, rows: int) -> list[Line]:
    """Return exactly `rows` lines, so that what follows them does not jump about."""

    def urgency(name: str) -> tuple[bool, int]:
        # The replanning timer nearly always runs and says little, so it comes last.
        return name == "replan", enemy.timers[name].left

    lines = [_timer(enemy, name, width) for name in sorted(enemy.timers, key=urgency)]
    if not lines:
        lines.append([Span("no timer running", colours.GREY)])
    while len(lines) < rows:
        lines.append([])
    return lines[:rows]


def _timer(enemy: Enemy, name: str, width: int) -> Line:
    label = f"{fitted(name, TIMER_NAME_COLUMNS)} "
    seconds = f" {enemy.seconds_left(name):.2f} s"
    bar_width = width - len(label) - len(seconds)
    return [Span(label), *bar(1 - enemy.progress(name), bar_width, colours.AMBER), Span(seconds)]


def _state_changes(enemy: Enemy, width: int) -> list[Line]:
    """Return the enemy's log, latest first. Flipping between two states takes one line."""
    lines: list[Line] = []
    for change in reversed(enemy.log):
        count = ""
        if change.flips > 1:
            origin = f"{change.before} ↔"
            count = f" ×{change.flips}"
        elif width >= WIDE_COLUMNS:
            origin = f"{change.before} →"
        else:
            origin = "→"
        lines.append(
            [
                Span(f"{change.tick * TICK:5.1f} {origin} ", colours.GREY),
                Span(change.after, colours.STATE_COLOURS[change.after]),
                Span(f"{count}: {change.cause}"),
            ]
        )
    return lines
