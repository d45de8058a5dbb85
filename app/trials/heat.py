"""Where the player was hurt, in grades that do not rest on colour."""

import math
from collections.abc import Iterable, Sequence

GRADES = "123456789"
COLOURS = (0x5C4A1E, 0x77541A, 0x925C16, 0xAD5E12, 0xC65810, 0xDB4A10, 0xEC3814, 0xF8281C, 0xFF6860)


def graded(hurt_at: Iterable[Sequence[int]]) -> dict[tuple[int, int], int]:
    """From 0 to 8, by the square root, so that one bad spot does not hide the rest."""
    cells = {(x, y): damage for x, y, damage in hurt_at}
    worst = max(cells.values(), default=1)
    return {
        c: math.ceil(len(GRADES) * math.sqrt(damage / worst)) - 1 for c, damage in cells.items()
    }
