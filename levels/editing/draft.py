"""The text of a level that is being edited, what can be read from it, and its undo history."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from core.behaviour import Repertoire
from core.catalog.enemy_type import EnemyType
from core.geometry import Cell
from core.level import MAX_NAMED_CELLS, MAX_SIDE, Area
from core.space import tiles
from core.space.relief import UNDRAWN
from levels.editing.drawings import find_drawings
from levels.editing.redraw import redrawn, redrawn_layer
from levels.editing.spots import SpotIndex, entries_of, spots_of, zone_areas_in
from levels.problems import BadFileError, KeyPath, printable
from levels.reader import Catalog, assemble
from levels.reading.layers import LAYERS, layer_rows, zone_boxes
from levels.toml import edit
from levels.toml.document import MAX_BYTES, parse_document, plain_name
from levels.toml.prose import as_typed

# The undo history holds whole texts. The oldest go when either of these limits is passed.
MOST_UNDO_STEPS = 1000
MOST_UNDO_CHARACTERS = 40_000_000
_NO_FLOOR = tiles.WALLS + tiles.EXIT + tiles.SWITCH
NEW_LEVEL = '''format = 1
theme = "stone"
infighting = true
missiles = true
campaign_weapons = true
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
        self.entries_revision = 0  # This stays the same when only the map or a layer changes.
        self._past: list[str] = []
        self._future: list[str] = []
        # While changes are being joined into one step, this is the length that `_past` had before.
        self._step_start: int | None = None
        self._read_all(text)
        # Any other layer is one that the editor added, and it goes again when it is rubbed out.
        self._own_layers = {name for name in LAYERS if name in self.data}

    # Reading

    def has_floor(self, cell: Cell) -> bool:
        """Say whether a cell is on the map, and is anything but a wall that never opens."""
        x, y = cell
        if not self.level.is_on_map(cell):
            return False
        return self.level.rows[y][x] not in _NO_FLOOR or cell in self._cells_that_open

    def layer_at(self, name: str, cell: Cell) -> str:
        """Return a cell's character in the floors or the zones. It is a dot where there is none."""
        x, y = cell
        rows: tuple[str, ...] = getattr(self.level, name)
        return rows[y][x] if rows and self.level.is_on_map(cell) else UNDRAWN

    def drawn(self, name: str) -> tuple[str, ...]:
        """Return a layer's rows as the file has them, which may be short or hold any character."""
        if self._drawings and name in self._drawings.by_name:
            return self._drawings.by_name[name].drawn
        rows: tuple[str, ...] = getattr(self.level, name)
        return rows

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
        if not self._read_drawing_alone(text):
            self._read_all(text)

    def _read_all(self, text: str) -> None:
        document = parse_document(text, self.source)
        level, _, faults = assemble(document, self.repertoire, self.catalog)
        self.text = text
        self.level = replace(level, types=_with_printable_names(level.types))
        # The layers' faults are left to `check`, since finding them would slow painting down.
        self.faults = [fault for fault in faults if not (fault.key and fault.key[0] in LAYERS)]
        self.data = _with_plain_keys(document.data)
        self.spots = SpotIndex(spots_of(self.data))
        self._drawings = find_drawings(text, level)
        self._cells_that_open = level.cells_that_open()
        self.revision += 1
        self.entries_revision += 1

    def _read_drawing_alone(self, text: str) -> bool:
        """Read a text that differs only in its map or in one layer, or else return False.

        This keeps painting quick, however many things the level has.
        """
        drawings = self._drawings.changed_to(text) if self._drawings else None
        if drawings is None or self._size_matters(drawings.rows("map")):
            return False
        zones = drawings.rows("zones")
        areas = self._areas_with(zones)
        if areas is None:
            return False
        rows = drawings.rows("map")
        floors = drawings.rows("floors")
        level = replace(self.level, rows=rows, floors=floors, zones=zones, areas=areas)
        if level.named_cells > MAX_NAMED_CELLS:
            return False
        self.text = text
        self.level = level
        others = [fault for fault in self.faults if fault.key != ("map",)]
        self.faults = others + drawings.by_name["map"].faults
        values = {name: drawing.value for name, drawing in drawings.by_name.items()}
        self.data = self.data | _with_plain_keys(values)
        self._drawings = drawings
        self.revision += 1
        return True

    def _areas_with(self, zones: tuple[str, ...]) -> tuple[Area, ...] | None:
        """Return the areas as new zones make them, or None if their faults might change too."""
        if zones == self.level.zones or not zone_areas_in(self.data):
            return self.level.areas
        if any(fault.key[:1] == ("areas",) for fault in self.faults):
            return None
        boxes = zone_boxes(zones)
        areas = []
        for area in self.level.areas:
            if not area.zone:
                areas.append(area)
            elif area.zone in boxes:
                first, last = boxes[area.zone]
                areas.append(replace(area, first=first, last=last))
            else:
                return None
        return tuple(areas)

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
        layers = {name: self.drawn(name) for name in LAYERS}
        opened = [cell for cell, tile in painted.items() if tile not in _NO_FLOOR]
        with self.one_step():
            self.set_rows(["".join(row) for row in grid])
            for name, drawn in layers.items():
                # A layer may have any character over a wall, but not once that wall has gone.
                strays = _cells_with_strays(drawn, opened, LAYERS[name])
                self.set_layer(name, _with_cells(drawn, dict.fromkeys(strays, UNDRAWN)))

    def paint_layer(self, name: str, cells: Iterable[tuple[Cell, str]]) -> None:
        """Give cells new characters in the floors or the zones. Those off the map are left out."""
        painted = {cell: one for cell, one in cells if self.level.is_on_map(cell)}
        self.set_layer(name, _with_cells(self.drawn(name), painted))

    def set_layer(self, name: str, drawn: Sequence[str]) -> None:
        """Replace a layer, and keep as much of the way that it is written as possible."""
        if tuple(drawn) == self.drawn(name):
            return
        is_blank = not any(row.strip(UNDRAWN + " ") for row in drawn)
        with self.one_step():
            if is_blank and name not in self._own_layers:
                self.put((name,), None)
                return
            if name not in self.data:
                self.put((name,), "")
            if not self.drawn(name):
                width = len(self.level.rows[0])
                drawn = layer_rows(name, drawn, (width, len(self.level.rows)))
            self.become(self._text_with_layer(name, drawn))

    def _text_with_layer(self, name: str, drawn: Sequence[str]) -> str:
        """Return the least changed text in which a layer reads back as these rows."""
        old = self._drawings
        if old is not None:
            width = len(self.level.rows[0])
            wanted = layer_rows(name, drawn, (width, len(self.level.rows)))
            newline = edit.newline_of(self.text)
            entries = redrawn_layer(
                old.entry(name), old.entry("map"), self.drawn(name), drawn, width, newline
            )
            for entry in entries:
                new = old.changed_to(old.text_with(name, entry))
                if new is None or len(new.by_name[name].faults) > len(old.by_name[name].faults):
                    continue
                if new.rows(name) == wanted:
                    return new.text
        raise EditError(f"The {name} cannot be changed as they are written; use a text editor")

    def set_rows(self, rows: Sequence[str]) -> None:
        """Replace the map, and keep as much of the way that it is written as possible."""
        old_rows = self.level.rows
        if tuple(rows) == old_rows:
            return
        text = self.text
        start, end = self._drawings.spans["map"] if self._drawings else (0, len(text))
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


def _with_cells(drawn: Sequence[str], cells: Mapping[Cell, str]) -> list[str]:
    """Return a layer's rows with some cells changed. It grows only to hold what is not a dot."""
    changed: dict[int, list[str]] = {}
    for (x, y), character in cells.items():
        row = changed.get(y) or list(drawn[y] if y < len(drawn) else "")
        if character != UNDRAWN or (x < len(row) and row[x] != " "):
            row += UNDRAWN * (x + 1 - len(row))
            row[x] = character
            changed[y] = row
    rows = [*drawn, *[UNDRAWN] * (max(changed, default=0) + 1 - len(drawn))]
    for y, row in changed.items():
        rows[y] = "".join(row)
    return rows if changed else list(drawn)


def _cells_with_strays(drawn: Sequence[str], cells: Iterable[Cell], known: str) -> list[Cell]:
    """Return those of the cells where a layer has a character that means nothing to it."""
    allowed = known + UNDRAWN + " "
    return [(x, y) for x, y in cells if y < len(drawn) and drawn[y][x : x + 1] not in allowed]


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
