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


@dataclass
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

    def absorb(self, other: "_Stretch") -> None:
        self.titles += [title for title in other.titles if title not in self.titles]
        self.width += other.width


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


def _joined(stretches: list[_Stretch]) -> list[_Stretch]:
    """Join each stretch that is too short for its label to those after it, and drop repeats."""
    long_enough: list[_Stretch] = []
    for stretch in stretches:
        if long_enough and not long_enough[-1].holds_its_label:
            long_enough[-1].absorb(stretch)
        else:
            long_enough.append(stretch)

    joined: list[_Stretch] = []
    for stretch in long_enough:
        if joined and set(stretch.titles) <= set(joined[-1].titles):
            joined[-1].absorb(stretch)
        else:
            joined.append(stretch)
    return joined


def _text_of(stretch: _Stretch) -> str:
    label = stretch.label if stretch.holds_its_label else EDGE
    return label.ljust(stretch.width)
