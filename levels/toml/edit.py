"""Sets, adds and removes values in TOML text. All else stays, to the character."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from levels.problems import KeyPath
from levels.toml.outline import Node, Outline, Span
from levels.toml.writing import as_toml, bare_key

_TABLES = ("section", "dotted", "implied", "inline")


def newline_of(text: str) -> str:
    found = re.search(r"\r*\n|\r", text)
    return found[0] if found else "\n"


def splice(text: str, changes: Iterable[tuple[Span, str]]) -> str:
    parts, at = list[str](), 0
    for (start, end), new in sorted(changes):
        parts += text[at:start], new
        at = max(at, end)
    return "".join([*parts, text[at:]])


def trail_to(outline: Outline, path: KeyPath) -> list[Node]:
    """From the root, as far along the path as the text goes."""
    trail = [outline.root]
    for key in path:
        if key == 0 and trail[-1].kind in _TABLES:  # a list of one, written as a plain table
            trail.append(trail[-1])
        elif key in trail[-1].children:
            trail.append(trail[-1].children[key])
        else:
            break
    return trail


def replace_values(text: str, values: Mapping[KeyPath, Any]) -> str:
    """Many at once, all of which are there already."""
    outline = Outline(text)
    return splice(text, ((trail_to(outline, p)[-1].value, as_toml(v)) for p, v in values.items()))


def put(text: str, path: KeyPath, value: Any, old: Any = None) -> str:
    """Of a table, only the keys that differ from `old` are touched."""
    trail = trail_to(Outline(text), path)
    node, rest = trail[-1], path[len(trail) - 1 :]
    if not rest and node.kind in _TABLES and isinstance(value, dict) and isinstance(old, dict):
        for key in (key for key in value if value[key] != old.get(key)):
            text = put(text, (*path, key), value[key], old.get(key))
        for key in old.keys() - value.keys():
            text = remove(text, (*path, key))
        return text
    if not rest:
        if node.value == (0, 0):
            return put(remove(text, path), path, value)
        return splice(text, [(node.value, as_toml(value))])
    while trail[-1].kind == "dotted":
        trail.pop()
    node, rest = trail[-1], path[len(trail) - 1 :]
    pair = f"{_dotted(rest)} = {as_toml(value)}"
    if node.kind == "inline":
        return _add_item(text, node, pair)
    at_top = len(trail) == 1 and rest[0] not in node.children
    if node.kind == "implied" or (at_top and (len(rest) > 1 or isinstance(value, dict))):
        header, table = (path, value) if isinstance(value, dict) else (path[:-1], {path[-1]: value})
        return _add_lines(text, len(text), ["", f"[{_dotted(header)}]", *_pairs(table)])
    last = text[node.lines[-1][0] :] if node.children else ""
    return _add_lines(text, node.end, [re.split(r"[^ \t]", last, maxsplit=1)[0] + pair])


def append(text: str, name: str, *tables: Mapping[str, Any]) -> str:
    """To one of the file's lists, after its last entry."""
    node = Outline(text).root.children.get(name)
    if node and node.kind == "array":
        return _add_item(text, node, ", ".join(as_toml(dict(table)) for table in tables))
    if node and node.kind == "section":  # the header of a list of one gains its second brackets
        header = re.compile(r"\[[^\]]*\]").search(text, node.lines[0][0])
        return append(
            splice(text, [(header.span(), f"[{header[0]}]")] if header else []), name, *tables
        )
    if node and node.kind == "inline":
        return append(splice(text, [(node.value, f"[{text[slice(*node.value)]}]")]), name, *tables)
    lines = [line for table in tables for line in ("", f"[[{name}]]", *_pairs(table))]
    return _add_lines(text, node.lines[-1][1] if node else len(text), lines)


def remove(text: str, path: KeyPath) -> str:
    outline = Outline(text)
    if len(trail := trail_to(outline, path)) <= len(path):
        return text
    if (node := trail[-1]).lines:
        start = node.lines[0][0]
        newline = newline_of(text)
        spaced = node.value == (0, 0) and text.endswith(2 * newline, 0, start)
        spans = [*node.lines, (start - len(newline) * spaced, start)]
        return splice(text, ((span, "") for span in spans))
    if node.kind == "dotted":
        return remove(remove(text, (*path, next(iter(node.children)))), path)
    return splice(text, ((span, "") for span in _with_comma(outline.bare, text, node.entry)))


def _with_comma(bare: str, text: str, item: Span) -> Iterator[Span]:
    start, end = item
    if after := re.compile(r"\s*,").match(bare, end):
        rest = re.compile(r"[ \t]*(\r*\n[ \t]*)?").match(text, after.end())
        alone = not bare[bare.rfind("\n", 0, start) + 1 : start].strip()
        yield start, rest.end() if rest and (alone or not rest[1]) else after.end()
        return
    before = len(bare[:start].rstrip())
    if bare[before - 1] == ",":
        yield before - 1, before
    yield len(text[:start].rstrip(" \t")), end


def _add_item(text: str, node: Node, item: str) -> str:
    if not node.children:
        return splice(text, [((node.value[0] + 1,) * 2, item)])
    start = list(node.children.values())[-1].entry[0]
    own_line = re.search(r"(\r*\n|\r)[ \t]*\Z", text[node.value[0] : max(start, node.value[0])])
    return splice(text, [((node.end, node.end), f",{own_line[0] if own_line else ' '}{item}")])


def _add_lines(text: str, at: int, lines: list[str]) -> str:
    newline, at = newline_of(text), min(at, len(text.rstrip("\x1a")))
    unfinished = text[:at].lstrip("\ufeff") and text[at - 1] not in "\r\n"
    return splice(text, [((at, at), newline.join([*[""] * bool(unfinished), *lines, ""]))])


def _dotted(path: KeyPath) -> str:
    return ".".join(bare_key(str(key)) for key in path if not isinstance(key, int))


def _pairs(table: Mapping[Any, Any]) -> list[str]:
    return [f"{bare_key(key)} = {as_toml(value)}" for key, value in table.items()]
