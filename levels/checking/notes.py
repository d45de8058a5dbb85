"""Notes what may be a mistake, but may as well be meant. A note never fails a check."""

from core.level import Level
from core.space import tiles
from levels.problems import Problem
from levels.reading.schema import SANDBOX
from levels.toml.document import Document

_CAMPS = {"red", "blue"}  # A ground for duels has areas of these names.


def notes_on(level: Level, document: Document) -> list[Problem]:
    """Return a note if nothing but death can end the level, unless it is plainly not to be won."""
    if level.cells(tiles.EXIT) or document.data.get(SANDBOX) is True or _is_arena(level):
        return []
    message = f"it has no exit, so it cannot be won; draw an X, or set {SANDBOX} = true"
    return [Problem(message, ("map",), is_warning=True, is_note=True)]


def _is_arena(level: Level) -> bool:
    has_camps = {area.name for area in level.areas} >= _CAMPS
    has_sides = len({group.side for group in level.enemies}) > 1
    # An exit that waits for something shows that the author meant the level to have one.
    return (has_camps or has_sides) and level.exit == "open"
