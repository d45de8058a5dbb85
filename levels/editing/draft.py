"""The text of a level that is being edited, what can be read from it, and its undo history."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from core.behaviour import Repertoire
from core.catalog.enemy_type import EnemyType
from core.geometry import Cell
from core.level import MAX_SIDE
from core.space import tiles
from levels.editing.map_entry import find_map_entry, read_map_entry
from levels.editing.redraw import redrawn
from levels.editing.spots import SpotIndex, entries_of, spots_of
from levels.problems import BadFileError, KeyPath, printable
from levels.reader import Catalog, assemble
from levels.toml import edit
from levels.toml.document import MAX_BYTES, parse_document, plain_name
from levels.toml.prose import as_typed

# The undo history holds whole texts. The oldest go when either of these limits is passed.
MOST_UNDO_STEPS = 1000
MOST_UNDO_CHARACTERS = 40_000_000
NEW_LEVEL = '''format = 1
theme = "stone"
infighting = true
missiles = true
map = """
#########
#.......#
#.......#
#.@.....X
#.......#
#.......#
#########
"""
'''


class EditError(Exception):
    """A change was not made. The text tells the user why."""


class Draft:
    """A level's text. Every change is made to the text, and `level` is then read from it.

    It may have faults, but it is always valid TOML with a map.
    """

    def __init__(self, text: str, source: str, repertoire: Repertoire, catalog: Catalog) -> None:
        """Raise `BadFileError` if the text is not TOML, or has no map that could be shown."""
        self.source = source
        self.repertoire = repertoire
        self.catalog = catalog
        self.encoding = "utf-8"  # The limit on a file's size counts bytes in this encoding.
        self.revision = 0  # This grows with every change.
        self.entries_revision = 0  # This stays the same when only the map's cells change.
        self._past: list[str] = []
        self._future: list[str] = []
        # While changes are being joined into one step, this is the length that `_past` had before.
        self._step_start: int | None = None
        self._read_all(text)

    # Reading

    def get(self, path: KeyPath) -> Any:
        """Return the value at a path as the file has it, or None if there is none."""
        value: Any = self.data
        for key in path:
            if isinstance(key, int):
                items = value if isinstance(value, list) else [value]
                value = items[key] if key < len(items) else None
            else:
                value = value.get(key) if isinstance(value, dict) else None
        return value

    def _read(self, text: str) -> None:
        if not self._read_map_alone(text):
            self._read_all(text)

    def _read_all(self, text: str) -> None:
        document = parse_document(text, self.source)
        level, _, faults = assemble(document, self.repertoire, self.catalog)
        self.text = text
        self.level = replace(level, types=_with_printable_names(level.types))
        self.faults = faults
        self.data = _with_plain_keys(document.data)
        self.spots = SpotIndex(spots_of(self.data))
        self._map_span = find_map_entry(text, level.rows)
        self.revision += 1
        self.entries_revision += 1

    def _read_map_alone(self, text: str) -> bool:
        """Read a text that differs from the present one only in its map, or else return False.

        This keeps painting quick, however many things the level has.
        """
        # What the layers may hold, and how large they are, depends on the map.
        if self._map_span is None or self.level.floors or self.level.zones:
            return False
        start, end = self._map_span
        before = self.text[:start]
        after = self.text[end:]
        if not (text.startswith(before) and text.endswith(after)):
            return False
        new_end = len(text) - len(after)
        entry = read_map_entry(text[start:new_end])
        if entry is None or self._size_matters(entry.rows):
            return False
        self.text = text
        self.level = replace(self.level, rows=entry.rows)
        self.faults = [fault for fault in self.faults if fault.key != ("map",)] + entry.faults
        self.data = self.data | {"map": _with_plain_keys(entry.value)}
        self._map_span = (start, new_end)
        self.revision += 1
        return True

    def _size_matters(self, rows: Sequence[str]) -> bool:
        """Say whether a map of this size might change which areas and triggers lie off it."""
        extra_columns = len(rows[0]) - len(self.level.rows[0])
        extra_rows = len(rows) - len(self.level.rows)
        if extra_columns < 0 or extra_rows < 0:
            return True
        may_have_strays = any(fault.key != ("map",) for fault in self.faults)
        return may_have_strays and (extra_columns > 0 or extra_rows > 0)

    # Changing

    def become(self, text: str, *, any_size: bool = False) -> None:
        """Replace the whole text, as a change that can be undone.

        A text that is already over the size limit may still shrink, and `any_size` lets one in.
        """
        if text == self.text:
            return
        size = self._size_of(text)
        if size > MAX_BYTES and not any_size and size > self._size_of(self.text):
            raise EditError("That would take the file over the limit of 1 MB")
        before = self.text
        try:
            self._read(text)
        except BadFileError as error:
            raise EditError(f"Not done, since the file would not read: {error.lines[0]}") from error
        self._future = []
        if self._step_start is None:
            self._past.append(before)
            self._trim_history()
        elif len(self._past) <= self._step_start:
            self._past.append(before)

    def _size_of(self, text: str) -> int:
        return len(text.encode(self.encoding))

    def put(self, path: KeyPath, value: Any) -> None:
        """Set the value at a path, or remove its key if the value is None."""
        if value is None:
            self.become(edit.remove(self.text, path))
            return
        old = self.get(path)
        if value != old or type(value) is not type(old):
            self.become(edit.put(self.text, path, value, old))

    def put_all(self, values: Mapping[KeyPath, Any]) -> None:
        """Replace many values at once. Each must be in the file already."""
        if values:
            self.become(edit.replace_values(self.text, values))

    def add(self, name: str, *tables: Mapping[str, Any]) -> KeyPath:
        """Append entries to one of the level's lists, and return the path of the last."""
        self.become(edit.append(self.text, name, *tables))
        return name, len(entries_of(self.data, name)) - 1

    def paint(self, cells: Iterable[tuple[Cell, str]]) -> None:
        """Give cells new tiles. The map grows to hold them, and a new start replaces the old."""
        painted = {
            (x, y): tile for (x, y), tile in cells if 0 <= x < MAX_SIDE and 0 <= y < MAX_SIDE
        }
        if not painted:
            return
        rows = list(self.level.rows)
        if tiles.START in painted.values():
            rows = [row.replace(tiles.START, tiles.FLOOR) for row in rows]
        width = max(len(rows[0]), 1 + max(x for x, _ in painted))
        height = max(len(rows), 1 + max(y for _, y in painted))
        rows += [""] * (height - len(rows))
        grid = [list(row.ljust(width, tiles.WALL)) for row in rows]
        for (x, y), tile in painted.items():
            grid[y][x] = tile
        self.set_rows(["".join(row) for row in grid])

    def set_rows(self, rows: Sequence[str]) -> None:
        """Replace the map, and keep as much of the way that it is written as possible."""
        old_rows = self.level.rows
        if tuple(rows) == old_rows:
            return
        text = self.text
        start, end = self._map_span or (0, len(text))
        with self.one_step():
            for attempt in redrawn(text[start:end], old_rows, rows, edit.newline_of(text)):
                self.become(text[:start] + attempt + text[end:])
                if self.level.rows == tuple(rows):
                    return
            raise EditError("The map cannot be changed as it is written; use a text editor")

    # Undoing

    def begin_step(self) -> None:
        """Join every change from now until `end_step` into one step of the history."""
        if self._step_start is None:
            self._step_start = len(self._past)

    def end_step(self) -> None:
        self._step_start = None
        self._trim_history()

    @contextmanager
    def one_step(self) -> Iterator[None]:
        """Join the block's changes into one step. If one is refused, none of them is made."""
        is_outermost = self._step_start is None
        text = self.text
        past = self._past.copy()
        future = self._future
        self.begin_step()
        try:
            yield
        except EditError:
            if self.text != text:
                self._read(text)
            self._past = past
            self._future = future
            raise
        finally:
            if is_outermost:
                self.end_step()

    def undo(self) -> bool:
        """Go back a step. Return False if there is none."""
        return self._travel(self._past, self._future)

    def redo(self) -> bool:
        """Go forward a step. Return False if there is none."""
        return self._travel(self._future, self._past)

    def _travel(self, toward: list[str], away_from: list[str]) -> bool:
        self.end_step()
        if not toward:
            return False
        away_from.append(self.text)
        self._read(toward.pop())
        return True

    def _trim_history(self) -> None:
        steps = min(MOST_UNDO_STEPS, MOST_UNDO_CHARACTERS // len(self.text))
        del self._past[:-steps]


def _with_plain_keys(value: Any) -> Any:
    """Return a copy of parsed TOML whose keys are spelt as the reader spells them."""
    if isinstance(value, dict):
        return {plain_name(key): _with_plain_keys(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_with_plain_keys(item) for item in value]
    return as_typed(value)


def _with_printable_names(types: Mapping[str, EnemyType]) -> dict[str, EnemyType]:
    """Make each type's name safe to show.

    The game refuses a level with a control character in a type's name, but the editor opens it.
    """
    safe = dict(types)
    for key, kind in types.items():
        if not kind.name.isprintable():
            safe[key] = replace(kind, name=printable(kind.name))
    return safe
