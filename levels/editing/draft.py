"""A level's text as it is being edited, what can be read from it, and the way back."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from core.behaviour import Repertoire
from core.geometry import Cell
from core.level import MAX_SIDE
from core.space import tiles
from levels.editing.redraw import redrawn
from levels.editing.spots import entries_of, spots_of
from levels.problems import BadFileError, KeyPath
from levels.reader import Catalog, assemble
from levels.toml import edit
from levels.toml.document import MAX_BYTES, parse_document, plain_name
from levels.toml.prose import as_typed

MOST_STEPS, MOST_CHARACTERS = 1000, 40_000_000  # that can be undone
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
    """Its text says why a change was not made."""


class Draft:
    def __init__(self, text: str, source: str, repertoire: Repertoire, catalog: Catalog) -> None:
        """Raises `BadFileError` if it is not TOML, or has no map that could be shown."""
        self.source, self.repertoire, self.catalog = source, repertoire, catalog
        self.revision = 0
        self._past: list[str] = []
        self._future: list[str] = []
        self._joining: int | None = None  # the length of the past, while changes count as one
        self._read(text)

    def _read(self, text: str) -> None:
        document = parse_document(text, self.source)
        self.level, _, self.faults = assemble(document, self.repertoire, self.catalog)
        self.text, self.document, self.data = text, document, _plain(document.data)
        self.spots = spots_of(self.data)
        self.revision += 1

    def become(self, text: str) -> None:
        if text == self.text:
            return
        before = self.text
        if len(text) > MAX_BYTES:
            raise EditError("That would take the file over the limit of 1 MB")
        try:
            self._read(text)
        except BadFileError as error:
            raise EditError(f"Not done, since the file would not read: {error.lines[0]}") from error
        self._future = []
        if self._joining is None or len(self._past) <= self._joining:
            self._past.append(before)
        if self._joining is None:
            del self._past[: -min(MOST_STEPS, MOST_CHARACTERS // len(text))]

    def begin_step(self) -> None:
        """Until `end_step`, every change is undone together."""
        self._joining = len(self._past) if self._joining is None else self._joining

    def end_step(self) -> None:
        self._joining = None

    @contextmanager
    def one_step(self) -> Iterator[None]:
        outermost = self._joining is None
        self.begin_step()
        try:
            yield
        finally:
            if outermost:
                self.end_step()

    def undo(self) -> bool:
        return self._travel(self._past, self._future)

    def redo(self) -> bool:
        return self._travel(self._future, self._past)

    def _travel(self, source: list[str], other: list[str]) -> bool:
        self.end_step()
        if not source:
            return False
        other.append(self.text)
        self._read(source.pop())
        return True

    def get(self, path: KeyPath) -> Any:
        value: Any = self.data
        for key in path:
            if isinstance(key, int):
                items = value if isinstance(value, list) else [value]
                value = items[key] if key < len(items) else None
            else:
                value = value.get(key) if isinstance(value, dict) else None
        return value

    def put(self, path: KeyPath, value: Any) -> None:
        """None takes the key away."""
        if value is None:
            self.become(edit.remove(self.text, path))
        elif value != (old := self.get(path)) or type(value) is not type(old):
            self.become(edit.put(self.text, path, value, old))

    def put_all(self, values: Mapping[KeyPath, Any]) -> None:
        self.become(edit.replace_values(self.text, values))

    def add(self, name: str, *tables: Mapping[str, Any]) -> KeyPath:
        """Returns the path of the last."""
        self.become(edit.append(self.text, name, *tables))
        return name, len(entries_of(self.data, name)) - 1

    def paint(self, cells: Iterable[tuple[Cell, str]]) -> None:
        """The map grows to hold them. A new start takes the place of the old one."""
        painted = {c: tile for c, tile in cells if 0 <= c[0] < MAX_SIDE and 0 <= c[1] < MAX_SIDE}
        rows = list(self.level.rows)
        if tiles.START in painted.values():
            rows = [row.replace(tiles.START, tiles.FLOOR) for row in rows]
        width = max([len(rows[0]), *(x + 1 for x, _ in painted)])
        rows += [""] * max([0, *(y + 1 - len(rows) for _, y in painted)])
        grid = [list(row.ljust(width, tiles.WALL)) for row in rows]
        for (x, y), tile in painted.items():
            grid[y][x] = tile
        self.set_rows(["".join(row) for row in grid])

    def set_rows(self, rows: Sequence[str]) -> None:
        text, old = self.text, self.level.rows
        with self.one_step():
            for attempt in redrawn(text, old, rows) if tuple(rows) != old else ():
                self.become(attempt)
                if self.level.rows == tuple(rows):
                    return


def _plain(value: Any) -> Any:
    """With its keys as the reader spells them."""
    if isinstance(value, dict):
        return {plain_name(key): _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list) else as_typed(value)
