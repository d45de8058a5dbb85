"""Sets, adds and removes values in valid TOML text. Everything else stays, to the character.

A key is found in any spelling that the reader accepts, and is written again as the file spells it.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from levels.problems import KeyPath
from levels.toml.document import DOS_END_OF_FILE, plain_name
from levels.toml.outline import NOWHERE, Node, Outline, Span, end_of
from levels.toml.writing import as_toml, bare_key, pairs_of

_TABLES = ("section", "dotted", "implied", "inline")
_NEWLINE = re.compile(r"\r*\n|\r")
_INDENT = re.compile(r"[ \t]*")
_COMMA = re.compile(r"\s*,")
_LINE_BREAK_AND_INDENT = re.compile(r"[ \t]*\r*\n[ \t]*")
_LAST_LINE_BREAK_AND_INDENT = re.compile(r"(?:\r*\n|\r)[ \t]*\Z")


def newline_of(text: str) -> str:
    """Return the line ending that the text uses."""
    found = _NEWLINE.search(text)
    return found[0] if found else "\n"


def splice(text: str, changes: Iterable[tuple[Span, str]]) -> str:
    """Return the text with each span replaced. All spans are positions in the original text."""
    parts = []
    at = 0
    for (start, end), new in sorted(changes):
        parts.append(text[at:start])
        parts.append(new)
        at = max(at, end)
    parts.append(text[at:])
    return "".join(parts)


def trail_to(outline: Outline, path: KeyPath) -> list[Node]:
    """Return the root, and then a node for each step of the path, as far as the text has them."""
    trail = [outline.root]
    for step in path:
        node = trail[-1]
        key = plain_name(step) if isinstance(step, str) else step
        if key == 0 and node.kind in _TABLES:  # A list of one may be written as a plain table.
            trail.append(node)
        elif key in node.children:
            trail.append(node.children[key])
        else:
            break
    return trail


def replace_values(text: str, values: Mapping[KeyPath, Any]) -> str:
    """Replace many values in one pass. The text must have them all already."""
    outline = Outline(text)
    changes = [
        (trail_to(outline, path)[-1].value, as_toml(value)) for path, value in values.items()
    ]
    return splice(text, changes)


def put(text: str, path: KeyPath, value: Any, old: Any = None) -> str:
    """Set or add a value. In a table, only the keys that differ from those of `old` are touched."""
    trail = trail_to(Outline(text), path)
    if len(trail) <= len(path):
        return _add_key(text, trail, path, value)
    node = trail[-1]
    if node.kind in _TABLES and isinstance(value, dict) and isinstance(old, dict):
        return _update_table(text, path, value, old)
    if node.value == NOWHERE:  # It is spread over lines of its own, so it is written afresh.
        return put(remove(text, path), path, value)
    return splice(text, [(node.value, as_toml(value))])


def append(text: str, name: str, *tables: Mapping[str, Any]) -> str:
    """Add tables to one of the file's lists, after its last entry."""
    outline = Outline(text)
    node = outline.root.children.get(plain_name(name))
    if node is None:
        return _add_lines(text, len(text), _entry_lines(bare_key(name), tables))
    if node.kind == "sections":
        _, end = node.lines[-1]
        return _add_lines(text, end, _entry_lines(node.spelling, tables))
    if node.kind == "array":
        return _add_item(text, node, ", ".join(as_toml(dict(table)) for table in tables))
    return append(_as_list_of_one(text, outline, node), name, *tables)


def remove(text: str, path: KeyPath) -> str:
    """Remove a key, a table or an item of a list, if the text has it."""
    outline = Outline(text)
    trail = trail_to(outline, path)
    if len(trail) <= len(path):
        return text
    node = trail[-1]
    if node.lines:
        return _cut(text, [*node.lines, _blank_line_before(text, node)])
    if node.kind == "dotted":  # Inside an inline table, its keys are removed one by one.
        first_key = next(iter(node.children))
        return remove(remove(text, (*path, first_key)), path)
    return _cut(text, _item_and_comma(text, outline.bare, node.entry))


def _update_table(text: str, path: KeyPath, new: dict[str, Any], old: dict[str, Any]) -> str:
    for key, value in new.items():
        if value != old.get(key):
            text = put(text, (*path, key), value, old.get(key))
    for key in old:
        if key not in new:
            text = remove(text, (*path, key))
    return text


def _add_key(text: str, trail: list[Node], path: KeyPath, value: Any) -> str:
    """Add a value that the text lacks. The trail is the part of its path that the text has."""
    keys = _spell(trail, path)
    # A dotted table has no place of its own, so its keys go in the table that holds it.
    depth = max(index for index, node in enumerate(trail) if node.kind != "dotted")
    table = trail[depth]
    starts_a_table = len(trail) == 1 and (len(path) > 1 or isinstance(value, dict))
    if table.kind == "implied" or starts_a_table:
        return _add_section(text, keys, value)
    pair = f"{_join(keys[depth:])} = {as_toml(value)}"
    if table.kind == "inline":
        return _add_item(text, table, pair)
    if not table.lines:  # The file holds nothing but comments.
        return _add_lines(text, len(text), [pair])
    return _add_lines(text, table.end, [_indent_in(text, table) + pair])


def _spell(trail: list[Node], path: KeyPath) -> list[str]:
    """Return each step of the path as the text spells it. An index, which is not written, is ""."""
    keys = []
    for depth, step in enumerate(path, 1):
        if isinstance(step, int):
            keys.append("")
        elif depth < len(trail):
            keys.append(trail[depth].spelling)
        else:
            keys.append(bare_key(step))
    return keys


def _join(keys: list[str]) -> str:
    return ".".join(key for key in keys if key)


def _add_section(text: str, keys: list[str], value: Any) -> str:
    if isinstance(value, dict):
        lines = [f"[{_join(keys)}]", *pairs_of(value)]
    else:
        lines = [f"[{_join(keys[:-1])}]", f"{keys[-1]} = {as_toml(value)}"]
    return _add_lines(text, len(text), ["", *lines])


def _indent_in(text: str, section: Node) -> str:
    """Return the indent of the section's last line."""
    for start, end in section.lines:
        if end == section.end:
            return text[start : end_of(_INDENT, text, start)]
    return ""


def _entry_lines(name: str, tables: Iterable[Mapping[str, Any]]) -> list[str]:
    lines = []
    for table in tables:
        lines += ["", f"[[{name}]]", *pairs_of(table)]
    return lines


def _as_list_of_one(text: str, outline: Outline, table: Node) -> str:
    """Rewrite a value at the top of the file as a list that holds it."""
    if table.value != NOWHERE:
        return _in_brackets(text, table.value)
    own_lines = _own_lines(outline, table)
    if table.kind == "section" and own_lines[0] == table.lines[0]:
        return _in_brackets(text, table.header)
    # The new header has to come after the file's loose keys, and before the table's own sections.
    section_starts = [start for start, end in table.lines if (start, end) not in own_lines]
    at = section_starts[0] if section_starts else len(text)
    if table.kind == "dotted":
        pairs = [_without_first_key(text, outline.bare, line) for line in own_lines]
    else:
        pairs = [text[start:end] for start, end in own_lines[1:]]
    lines = ["", f"[[{table.spelling}]]", *(pair.rstrip("\r\n\x1a") for pair in pairs)]
    before = _cut(text[:at], [(start, end) for start, end in own_lines if start < at])
    after = _cut(text[at:], [(start - at, end - at) for start, end in own_lines if start >= at])
    return _add_lines(before + after, len(before), lines)


def _own_lines(outline: Outline, table: Node) -> list[Span]:
    """Return the lines of a table at the top of the file, without those of the sections in it."""
    if table.kind == "dotted":
        return [(start, end) for start, end in table.lines if end <= outline.root.end]
    return [(start, end) for start, end in table.lines if table.header[1] <= end <= table.end]


def _without_first_key(text: str, bare: str, line: Span) -> str:
    """Return the line `a.b = 1` as `b = 1`."""
    start, end = line
    after_dot = bare.index(".", start) + 1
    return text[after_dot:end].lstrip()


def _in_brackets(text: str, span: Span) -> str:
    start, end = span
    return splice(text, [(span, f"[{text[start:end]}]")])


def _blank_line_before(text: str, node: Node) -> Span:
    """Return the blank line that sets a section apart, or `NOWHERE`."""
    start, _ = node.lines[0]
    newline = newline_of(text)
    if node.value == NOWHERE and text.endswith(newline + newline, 0, start):
        return start - len(newline), start
    return NOWHERE


def _item_and_comma(text: str, bare: str, item: Span) -> list[Span]:
    """Return the spans to cut, to take an item out of an array or an inline table."""
    start, end = item
    if comma := _COMMA.match(bare, end):
        line_start = bare.rfind("\n", 0, start) + 1
        begins_its_line = not bare[line_start:start].strip()
        line_break = _LINE_BREAK_AND_INDENT.match(text, comma.end())
        if line_break is None:
            return [(start, end_of(_INDENT, text, comma.end()))]
        return [(start, line_break.end() if begins_its_line else comma.end())]
    # It is the last item, so the comma before it goes.
    spans = [(len(text[:start].rstrip(" \t")), end)]
    before = bare[:start].rstrip()
    if before.endswith(","):
        spans.append((len(before) - 1, len(before)))
    return spans


def _add_item(text: str, node: Node, item: str) -> str:
    """Add an item to an array or an inline table, on a line of its own if the last item has one."""
    opening, _ = node.value
    if not node.children:
        return _insert(text, opening + 1, item)
    last_start, _ = list(node.children.values())[-1].entry
    own_line = _LAST_LINE_BREAK_AND_INDENT.search(text[opening:last_start])
    gap = own_line[0] if own_line else " "
    return _insert(text, node.end, f",{gap}{item}")


def _add_lines(text: str, at: int, lines: list[str]) -> str:
    newline = newline_of(text)
    at = min(at, len(text.rstrip(DOS_END_OF_FILE)))
    added = "".join(line + newline for line in lines)
    before = text[:at].lstrip("\ufeff")
    if before and not before.endswith(("\r", "\n")):
        added = newline + added
    return _insert(text, at, added)


def _insert(text: str, at: int, added: str) -> str:
    return text[:at] + added + text[at:]


def _cut(text: str, spans: Iterable[Span]) -> str:
    return splice(text, [(span, "") for span in spans])
