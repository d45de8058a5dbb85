"""Grades the cells where the player was hurt. Each grade has a digit as well as a colour."""

import math
from collections.abc import Iterable, Sequence

from core.geometry import Cell

GRADES = "123456789"
COLOURS = (0x5C4A1E, 0x77541A, 0x925C16, 0xAD5E12, 0xC65810, 0xDB4A10, 0xEC3814, 0xF8281C, 0xFF6860)


def graded(hurt_at: Iterable[Sequence[int]]) -> dict[Cell, int]:
    """Return each cell's index into `GRADES` and `COLOURS`, from rows of x, y and damage."""
    damage_at = {(x, y): damage for x, y, damage in hurt_at}
    worst = max(damage_at.values(), default=1)
    grades = {}
    for cell, damage in damage_at.items():
        share = math.sqrt(damage / worst)  # The root keeps one bad spot from hiding the rest.
        grades[cell] = math.ceil(len(GRADES) * share) - 1
    return grades
