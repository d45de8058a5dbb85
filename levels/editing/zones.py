"""Finds which letters a level's zones use, and which are free."""

from collections.abc import Iterator
from string import ascii_letters

from levels.editing.draft import Draft, EditError
from levels.editing.spots import zone_areas_in


def drawn_letters(draft: Draft) -> list[str]:
    """Return the letters that the map of zones has."""
    drawn = "".join(draft.level.zones)
    return [letter for letter in ascii_letters if letter in drawn]


def free_letters(draft: Draft) -> Iterator[str]:
    """Yield the letters that no cell or area has, and raise `EditError` when they run out."""
    taken = {*drawn_letters(draft), *(letter for _, letter in zone_areas_in(draft.data))}
    yield from (letter for letter in ascii_letters if letter not in taken)
    raise EditError(f"A level has at most {len(ascii_letters)} zones, one for each letter")
