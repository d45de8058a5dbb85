"""What the cast hands to the painters: runs of rows, each showing one surface in one column."""

from typing import NamedTuple

from core.render.compiled import Double2, helper, unsigned

# A span's kind. The first four cover each column exactly once.
FLOOR = 0
CEILING = 1
SKY = 2
WALL = 3
# These lie over the others.
EDGE = 4  # This is the light line along the edge of a step.
BARS = 5

SPAN_FIELDS = 11


class Hit(NamedTuple):
    """Where a ray meets the side of a cell, or a panel."""

    depth: float
    along: float  # The place along it is in units, and grows to the viewer's right.
    normal_x: float  # The normal points back toward the viewer.
    normal_y: float
    surface: int


class Span(NamedTuple):
    kind: int
    column: int
    top: int
    bottom: int  # This is the first row that it does not cover.
    x: int  # The ray was in this cell.
    y: int
    hit: Hit  # For a floor or a ceiling, this is where it ends.


@helper
def rows_of(span: Span) -> range:
    return range(unsigned(span.top), unsigned(span.bottom))


@helper
def write_span(table: Double2, number: int, span: Span) -> None:
    table[number, 0] = span.kind
    table[number, 1] = span.column
    table[number, 2] = span.top
    table[number, 3] = span.bottom
    table[number, 4] = span.x
    table[number, 5] = span.y
    table[number, 6] = span.hit.depth
    table[number, 7] = span.hit.along
    table[number, 8] = span.hit.normal_x
    table[number, 9] = span.hit.normal_y
    table[number, 10] = span.hit.surface


@helper
def read_span(table: Double2, number: int) -> Span:
    hit = Hit(
        depth=table[number, 6],
        along=table[number, 7],
        normal_x=table[number, 8],
        normal_y=table[number, 9],
        surface=int(table[number, 10]),
    )
    return Span(
        kind=int(table[number, 0]),
        column=int(table[number, 1]),
        top=int(table[number, 2]),
        bottom=int(table[number, 3]),
        x=int(table[number, 4]),
        y=int(table[number, 5]),
        hit=hit,
    )
