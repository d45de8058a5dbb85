"""The diagram of states lights the one that an enemy is in, and the way that it came there."""

from core.ai.words.reasons import cause_in_words
from core.base.clock import TICK
from core.base.text import cell_width, elided
from core.enemy import Enemy, State
from core.render.image import colours
from core.world import World
from widgets.base.text_panel import TRACK, Line, Span, TextPanel

DIAGRAM_COLUMNS = 37
WIRE_COLOUR = colours.mix(TRACK, colours.GREY, 0.3)
TENTHS_BELOW_SECONDS = 10  # A longer stay is given in whole seconds, which repaints less.
CALM = (State.DORMANT, State.WANDER, State.HUNTING)
FIGHTING = (State.ATTACKING, State.PAIN)


class StateDiagram(TextPanel):
    def show(self, world: World, enemy: Enemy | None) -> None:
        if enemy is None:
            self.set_lines([])
            return
        margin = Span(" " * ((self.size.width - DIAGRAM_COLUMNS) // 2))
        lines: list[Line] = [[margin, *row] for row in _wired_states(world, enemy)]
        self.set_lines([*lines, _cause(enemy, self.size.width)])


def _wired_states(world: World, enemy: Enemy) -> list[Line]:
    """Return the six states joined by wires, with the age of the current one in the middle."""
    last_change = (enemy.log[-1].before, enemy.state) if enemy.alive and enemy.log else ()

    def node(state: State) -> Span:
        if enemy.alive and enemy.state is state:
            return Span(f"[{state}]", colours.INK, colours.STATE_COLOURS[state])
        return Span(f" {state} ", colours.WHITE if state in last_change else colours.GREY)

    def wire(text: str, *states: State) -> Span:
        was_taken = any(state in last_change for state in states)
        return Span(text, colours.STATE_COLOURS[enemy.state] if was_taken else WIRE_COLOUR)

    return [
        [
            node(State.DORMANT),
            wire("──╮", State.DORMANT),
            Span(" " * 11),
            wire("╭─▶", State.ATTACKING),
            node(State.ATTACKING),
        ],
        [
            node(State.WANDER),
            wire("◀──", State.WANDER),
            wire("┼─▶", *CALM),
            node(State.AWARE),
            wire("◀─┤", *FIGHTING),
        ],
        [
            node(State.HUNTING),
            wire("◀─╯", State.HUNTING),
            Span(_age(world, enemy).center(11), colours.GREY),
            wire("╰─▶", State.PAIN),
            node(State.PAIN),
        ],
    ]


def _age(world: World, enemy: Enemy) -> str:
    if not enemy.alive:
        return "not here" if enemy.unborn else "dead"
    seconds = (world.tick - enemy.state_since) * TICK
    return f"{seconds:.1f} s" if seconds < TENTHS_BELOW_SECONDS else f"{int(seconds)} s"


def _cause(enemy: Enemy, width: int) -> Line:
    if not enemy.alive:
        return []
    cause = cause_in_words(enemy.log[-1].cause) if enemy.log else "it arrived"
    text = elided(f"since {cause}", width)
    return [Span(" " * ((width - cell_width(text)) // 2) + text, colours.GREY)]
