"""Draws what an enemy was doing as a strip, with each state as a colour and each task by name.

In a fight, tasks take turns too quickly for each turn to hold its name. Such turns share one
label, as in "Chase, Strike", so that no name is ever cut short.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from core.ai.words.names import task_title
from core.base.text import cell_width
from core.catalog.enemy_type import EnemyType
from core.enemy import State
from core.render.image import colours
from widgets.base.text_panel import Span

StateAndTask = tuple[State | None, str]  # The state is None while the enemy is not alive.
EDGE = "▏"  # Each label begins with this, so that the edges show without colour.
SHADE = 0.85
LONG_TURN_CELLS = 12  # A turn of this many cells is no part of a quick exchange.


@dataclass(frozen=True)
class _Stretch:
    """A run of cells that has one label."""

    titles: list[str]
    width: int

    @property
    def label(self) -> str:
        return f"{EDGE}{', '.join(self.titles)}"

    @property
    def holds_its_label(self) -> bool:
        return cell_width(self.label) <= self.width

    def with_the_next(self, other: "_Stretch") -> "_Stretch":
        titles = dict.fromkeys([*self.titles, *other.titles])
        return _Stretch(list(titles), self.width + other.width)


def strip(cells: Sequence[StateAndTask], kind: EnemyType) -> list[Span]:
    """Return the strip of an enemy of this type, given what it mainly did in each cell."""
    spans = []
    for is_alive, run in groupby(cells, key=lambda cell: cell[0] is not None):
        part = list(run)
        spans += _living(part, kind) if is_alive else _absent(part)
    return spans


def _absent(cells: Sequence[StateAndTask]) -> list[Span]:
    """Return the cells in which it was dead, or had not arrived, or that are still to come."""
    spans = []
    for is_dead, run in groupby(cells, key=lambda cell: bool(cell[1])):
        width = len(list(run))
        text = _text_of(_Stretch(["dead"], width)) if is_dead else " " * width
        spans.append(Span(text, colours.GREY))
    return spans


def _living(cells: Sequence[StateAndTask], kind: EnemyType) -> list[Span]:
    turns = groupby(task for _, task in cells)
    stretches = [_Stretch([task_title(task, kind)], len(list(run))) for task, run in turns]
    text = "".join(map(_text_of, _joined(stretches)))
    spans = []
    start = 0
    for state, run in groupby(state for state, _ in cells):
        end = start + len(list(run))
        background = colours.dim(colours.STATE_COLOURS[str(state)], SHADE)
        spans.append(Span(text[start:end], colours.INK, background))
        start = end
    return spans


def _joined(turns: list[_Stretch]) -> list[_Stretch]:
    """Return the turns, with those that are too short for a label joined to their neighbours."""
    stretches: list[_Stretch] = []
    for turn in turns:
        if stretches and _needs(stretches[-1], turn):
            stretches[-1] = stretches[-1].with_the_next(turn)
        else:
            stretches.append(turn)

    # A stretch that would only repeat names from the label before it goes under that label.
    joined: list[_Stretch] = []
    for stretch in stretches:
        if joined and _repeats(stretch, joined[-1]):
            joined[-1] = joined[-1].with_the_next(stretch)
        else:
            joined.append(stretch)
    return joined


def _repeats(stretch: _Stretch, before: _Stretch) -> bool:
    """Return whether a label would tell nothing new. A long turn at a single task is news."""
    if len(stretch.titles) == 1 and stretch.width >= LONG_TURN_CELLS and stretch.holds_its_label:
        return stretch.titles == before.titles
    return set(stretch.titles) <= set(before.titles)


def _needs(stretch: _Stretch, turn: _Stretch) -> bool:
    """Return whether a stretch needs the next turn's room, and no label is lost by taking it."""
    if stretch.holds_its_label or turn.width >= LONG_TURN_CELLS:
        return False
    return not turn.holds_its_label or stretch.with_the_next(turn).holds_its_label


def _text_of(stretch: _Stretch) -> str:
    """Return the label, or as many of its whole names as fit, padded to the stretch's width."""
    label = stretch.label
    names = list(stretch.titles)
    while cell_width(label) > stretch.width:
        names.pop()
        label = f"{EDGE}{', '.join(names)}, …" if names else EDGE
    return label.ljust(stretch.width)
