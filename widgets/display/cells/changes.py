"""Two pictures are compared, to find what must be sent."""

from core.render.compiled import Bool2, Word2, kernel
from widgets.display.cells.grid import Planes


@kernel
def mark_differences(one: Planes, other: Planes, differ: Bool2) -> None:
    """Mark the cells whose character or colours differ."""
    rows, columns = differ.shape
    for row in range(rows):
        for column in range(columns):
            glyph = one.glyph[row, column] ^ other.glyph[row, column]
            fg = one.fg[row, column] ^ other.fg[row, column]
            bg = one.bg[row, column] ^ other.bg[row, column]
            differ[row, column] = glyph | fg | bg != 0


@kernel
def has_many_changes(new: Word2, old: Word2, most: float) -> bool:
    """Say whether more than `most` pixels differ. It stops as soon as it knows."""
    height, width = new.shape
    count = 0
    for y in range(height):
        for x in range(width):
            count += 1 if new[y, x] != old[y, x] else 0
        if count > most:
            return True
    return False
