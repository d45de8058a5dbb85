"""Copies a part of a level, and pastes it so that the copy works by itself.

A copy holds the cells with their floors and zones, and the things, switches, lifts and areas that
lie within them. It also holds each trigger whose cause is among those. Links between copied entries
lead to the new copies. A link from a switch or a trigger to something that was not copied is left
out. The zone of a copied area gets a new letter, and any other keeps its own.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import MISSING, dataclass
from itertools import count
from typing import Any

from msgspec import inspect

from core.geometry import Cell, cell_of
from core.level import Area
from core.space import tiles
from levels.editing import shapes, zones
from levels.editing.draft import Draft
from levels.editing.spots import bare_hint, entries_of, is_pair, pair_hint, shifted
from levels.reading.layers import LAYERS, zone_boxes
from levels.reading.schema import LISTS, fields_of
from levels.toml.document import plain_name

Table = dict[str, Any]
Name = tuple[str, str]  # This is what is named, "area" or "tag", and the name in plain spelling.

# Each kind of name is given by one key of one list. Any other field that holds one is a link.
_GIVEN_BY = {"area": ("areas", "name"), "tag": ("enemies", "tag")}


@dataclass(frozen=True)
class Clip:
    box: Area  # This is where it was taken from.
    rows: tuple[str, ...]
    layers: Mapping[str, list[str]]  # These are the rows of its floors and of its zones.
    entries: Mapping[str, list[Table]]  # These go by the name of their list.
    own_names: Collection[Name]  # Each paste replaces these names with new ones.
    cut_links: int  # This many links were left out, because they led outside the box.


def copy(draft: Draft, box: Area) -> Clip:
    """Return what lies in a box. The start is copied as floor."""
    xs, ys = box.spans
    rows = ["".join(shapes.tile_at(draft, (x, y)) for x in xs) for y in ys]
    rows = [row.replace(tiles.START, tiles.FLOOR) for row in rows]
    layers = {
        name: ["".join(draft.layer_at(name, (x, y)) for x in xs) for y in ys] for name in LAYERS
    }
    copier = _Copier(draft, box)
    return Clip(box, tuple(rows), layers, copier.entries, copier.own_names, copier.cut_links)


def paste(draft: Draft, clip: Clip, corner: Cell) -> None:
    """Put a clip's top left cell at `corner`, as one step."""
    xs, ys = clip.box.spans
    by = (corner[0] - xs[0], corner[1] - ys[0])
    shapes.require_on_grid(clip.box, by)
    new_names = _unused_names(draft, clip.own_names)
    own_letters = {area["zone"] for area in clip.entries["areas"] if _is_zone(area)}
    new_letters = dict(zip(sorted(own_letters), zones.free_letters(draft), strict=False))
    zone_rows = [row.translate(str.maketrans(new_letters)) for row in clip.layers["zones"]]
    with draft.one_step():
        draft.paint(_cells_from(corner, clip.rows))
        draft.paint_layer("floors", _cells_from(corner, clip.layers["floors"]))
        draft.paint_layer("zones", _cells_from(corner, zone_rows))
        for list_name, tables in clip.entries.items():
            pasted = [_relocated(table, LISTS[list_name], by, new_names) for table in tables]
            for what, (giving_list, key) in _GIVEN_BY.items():
                if list_name == giving_list:
                    pasted = [_renamed(table, key, what, new_names) for table in pasted]
            if list_name == "areas":
                for area in filter(_is_zone, pasted):
                    area["zone"] = new_letters[area["zone"]]
            if pasted:
                draft.add(list_name, *pasted)


def _cells_from(corner: Cell, rows: Collection[str]) -> Iterator[tuple[Cell, str]]:
    """Yield each character of some rows, with its cell when the first is at a corner."""
    for y, row in enumerate(rows, corner[1]):
        for x, character in enumerate(row, corner[0]):
            yield (x, y), character


def _is_zone(area: Table) -> bool:
    return isinstance(area.get("zone"), str)


class _Copier:
    """Gathers the entries that belong to a box."""

    def __init__(self, draft: Draft, box: Area) -> None:
        self._draft = draft
        self._box = box
        self.entries: dict[str, list[Table]] = {name: [] for name in LISTS}
        self.own_names: set[Name] = set()
        self.cut_links = 0
        self._tags_inside: set[Name] = set()
        self._tags_outside: set[Name] = set()
        self._copy_areas()
        self._copy_things()
        self._copy_switches()
        self._copy_lifts()
        self._copy_triggers()

    def _tables(self, list_name: str) -> list[Table]:
        entries = entries_of(self._draft.data, list_name)
        return [entry for entry in entries if isinstance(entry, dict)]

    def _holds(self, value: Any) -> bool:
        return is_pair(value) and self._box.holds(cell_of((value[0], value[1])))

    def _copy_areas(self) -> None:
        boxes = zone_boxes(self._draft.level.zones)
        for area in self._tables("areas"):
            if _is_zone(area):
                is_inside = area["zone"] in boxes and all(map(self._box.holds, boxes[area["zone"]]))
            else:
                is_inside = self._holds(area.get("from")) and self._holds(area.get("to"))
            if is_inside:
                self.entries["areas"].append(area)
                if isinstance(area.get("name"), str):
                    self.own_names.add(_name("area", area["name"]))

    def _copy_things(self) -> None:
        for list_name in shapes.STANDING:
            for table in self._tables(list_name):
                part = self._part_inside(table)
                if part is not None:
                    self.entries[list_name].append(part)
                if isinstance(table.get("tag"), str):
                    self._note_tag(table, part)

    def _part_inside(self, table: Table) -> Table | None:
        """Return a thing's entry with only those of its places that are in the box, or None."""
        places = table.get("at")
        if not isinstance(places, list):
            return table if _name("area", table.get("in", "")) in self.own_names else None
        if is_pair(places):
            return table if self._holds(places) else None
        inside = [place for place in places if self._holds(place)]
        if not inside:
            return None
        part = table | {"at": inside[0] if len(inside) == 1 else inside}
        part.pop("count", None)  # It would have to match the number of places.
        return part

    def _note_tag(self, table: Table, part: Table | None) -> None:
        tag = _name("tag", table["tag"])
        if part is not None:
            self._tags_inside.add(tag)
        if part is None or part.get("at") != table.get("at"):
            self._tags_outside.add(tag)

    def _copy_switches(self) -> None:
        for switch in self._tables("switches"):
            if self._holds(switch.get("at")):
                self.entries["switches"].append(self._with_inner_links(switch, LISTS["switches"]))

    def _copy_lifts(self) -> None:
        for lift in self._tables("lifts"):
            cells = lift.get("at")
            if self._holds(cells):
                self.entries["lifts"].append(lift)
            elif isinstance(cells, list) and (inside := list(filter(self._holds, cells))):
                self.entries["lifts"].append(lift | {"at": inside})

    def _copy_triggers(self) -> None:
        for trigger in self._tables("triggers"):
            if self._is_caused_inside(trigger):
                self.entries["triggers"].append(self._with_inner_links(trigger, LISTS["triggers"]))

    def _is_caused_inside(self, trigger: Table) -> bool:
        """Say whether a trigger is set off by a copied switch or area, or by copied enemies."""
        cause = trigger.get("when")
        if not isinstance(cause, dict):
            return False
        if self._holds(cause.get("switch")):
            return True
        if "enter" in cause:
            return _name("area", cause["enter"]) in self.own_names
        tag = _name("tag", cause.get("dead") or cause.get("wounded") or "")
        return tag in self._tags_inside and tag not in self._tags_outside

    def _with_inner_links(self, table: Table, record: type) -> Table:
        """Return a switch's or a trigger's table without the links that lead outside the box."""
        kept = dict(table)
        for key, field in fields_of(record).items():
            value = table.get(key)
            hint = bare_hint(field.hint)
            if isinstance(hint, inspect.DataclassType) and isinstance(value, dict):
                kept[key] = self._with_inner_links(value, hint.cls)
                if field.default is None and kept[key].keys() != value.keys():
                    del kept[key]  # A move means nothing without its area.
            elif field.names in _GIVEN_BY and isinstance(value, str):
                self._follow_name(kept, key, _name(str(field.names), value))
            elif pair_hint(field.hint) and isinstance(value, list) and value:
                self._keep_cells_inside(kept, key, is_required=field.default is MISSING)
        return kept

    def _follow_name(self, table: Table, key: str, name: Name) -> None:
        if name in self._tags_inside:
            # The copied enemies need a tag of their own only if a copied trigger uses it.
            self.own_names.add(name)
        elif name not in self.own_names:
            del table[key]
            self.cut_links += 1

    def _keep_cells_inside(self, table: Table, key: str, *, is_required: bool) -> None:
        is_single = is_pair(table[key])
        places = [table[key]] if is_single else table[key]
        inside = [place for place in places if self._holds(place)]
        self.cut_links += len(places) - len(inside)
        if not inside and not is_required:
            del table[key]
        elif not (is_single and inside):
            table[key] = inside


def _name(what: str, written: object) -> Name:
    return what, plain_name(str(written))


def _unused_names(draft: Draft, names: Collection[Name]) -> dict[Name, str]:
    """Choose a new name for each of these that the level does not have yet, such as `hall_2`."""
    taken: set[Name] = set()
    for what, (list_name, key) in _GIVEN_BY.items():
        for entry in entries_of(draft.data, list_name):
            if isinstance(entry, dict) and key in entry:
                taken.add(_name(what, entry[key]))
    chosen = {}
    for what, old in sorted(names):
        candidates = (f"{old}_{number}" for number in count(2))
        new = next(candidate for candidate in candidates if (what, candidate) not in taken)
        taken.add((what, new))
        chosen[what, old] = new
    return chosen


def _relocated(table: Table, record: type, by: Cell, new_names: Mapping[Name, str]) -> Table:
    """Return a table with its positions moved, and its links led to the new names."""
    moved = dict(table)
    for key, field in fields_of(record).items():
        value = table.get(key)
        hint = bare_hint(field.hint)
        if isinstance(hint, inspect.DataclassType) and isinstance(value, dict):
            moved[key] = _relocated(value, hint.cls, by, new_names)
        elif field.names in _GIVEN_BY:
            moved = _renamed(moved, key, str(field.names), new_names)
        elif pair_hint(field.hint) and isinstance(value, list):
            moved[key] = _shifted_places(value, by)
    return moved


def _renamed(table: Table, key: str, what: str, new_names: Mapping[Name, str]) -> Table:
    if key in table and _name(what, table[key]) in new_names:
        return table | {key: new_names[_name(what, table[key])]}
    return table


def _shifted_places(value: Any, by: Cell) -> Any:
    """Move one position, or each in a list of them."""
    if is_pair(value):
        return shifted((value[0], value[1]), by)
    if isinstance(value, list):
        return [_shifted_places(item, by) for item in value]
    return value
