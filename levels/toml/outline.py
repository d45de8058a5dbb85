"""Finds where each table, key and value stands in the text of a valid TOML file.

The libraries that keep a file's comments gather `[[lists]]` that were written in among each other,
and so would reorder a level.
"""

import re
from dataclasses import dataclass, field
from typing import Literal

import tomli

from levels.toml.document import plain_name
from levels.toml.limits import STRING_OR_COMMENT
from levels.toml.prose import clean

Span = tuple[int, int]  # These are the start and the end of a slice of the text.
NOWHERE: Span = (0, 0)

Kind = Literal[
    "scalar",  # a = 1
    "array",  # a = [1, 2]
    "inline",  # a = { b = 1 }
    "section",  # [a], or one entry of [[a]]
    "sections",  # [[a]]
    "dotted",  # a.b = 1
    "implied",  # [a.b], where the file has no [a]
]

_BLANK = re.compile(r"[\s,]*")
_SCALAR = re.compile(r"[^,\]}\n]*[^\s,\]}]")
_REST_OF_LINE = re.compile(r"[^\r\n]*(?:\r*\n|\r)?")
_UNSEEN = re.compile("[\xa0\x1a\u200b-\u200d\u2060\ufeff]")
_KEY_PART = re.compile(r""""(?:[^"\\]|\\.)*"|'[^']*'|[^\s."']+""")


@dataclass
class Node:
    """A table, a list or a value, and its places in the text."""

    kind: Kind
    spelling: str = ""  # This is its key as the file writes it, with any quotes.
    value: Span = NOWHERE  # Only a scalar, an array or an inline table has one.
    entry: Span = NOWHERE  # This covers its key and its value.
    header: Span = NOWHERE  # This covers a section's header, with its brackets.
    # The children of a table go by the plain spelling of their keys, and those of a list by index.
    children: dict[str | int, "Node"] = field(default_factory=dict)
    # These are the whole lines that hold it. A node inside brackets has none.
    lines: list[Span] = field(default_factory=list)
    end: int = 0  # A new key or item of its own would go here.


class Outline:
    def __init__(self, text: str) -> None:
        self._text = text
        self._start = 1 if text.startswith("\ufeff") else 0
        # `bare` is as long as the text, but nothing in its strings or comments looks like syntax.
        visible = _UNSEEN.sub(" ", text.replace("\r", "\n"))
        self.bare = STRING_OR_COMMENT.sub(_blank_out, visible)
        self.root = Node("section", end=self._start)
        self._read_lines()

    def _read_lines(self) -> None:
        sections = [self.root]  # They lead from the root to the section that is being read.
        at = self._skip_blanks(0)
        while at < len(self._text):
            line_start = max(self._start, self.bare.rfind("\n", 0, at) + 1)
            if self.bare[at] == "[":
                sections = self._read_header(at)
                owners = sections
                at = sections[-1].header[1]
            else:
                owners = sections + self._read_pair(sections[-1], at)
                at = owners[-1].value[1]
            line_end = end_of(_REST_OF_LINE, self._text, at)
            sections[-1].end = line_end
            for node in owners:
                node.lines.append((line_start, line_end))
            at = self._skip_blanks(line_end)

    def _skip_blanks(self, at: int) -> int:
        return end_of(_BLANK, self.bare, at)

    def _spellings(self, start: int, end: int) -> list[str]:
        """Return the parts of the dotted key that lies between two positions."""
        return _KEY_PART.findall(clean(self._text[start:end]))

    def _read_header(self, start: int) -> list[Node]:
        """Add the section whose header starts here, and return the nodes from the root to it."""
        is_list = self.bare.startswith("[[", start)
        brackets = 2 if is_list else 1
        closing = self.bare.index("]", start)
        *above, last = self._spellings(start + brackets, closing)
        trail = [self.root]
        for spelling in above:
            node = _child(trail[-1], spelling, "implied")
            trail.append(node)
            if node.kind == "sections":  # A table under a list belongs to its latest entry.
                trail.append(node.children[len(node.children) - 1])
        trail.append(_child(trail[-1], last, "sections" if is_list else "section"))
        if is_list:
            trail.append(_add_item(trail[-1], Node("section")))
        trail[-1].kind = "section"
        trail[-1].header = (start, closing + brackets)
        return trail

    def _read_pair(self, table: Node, start: int) -> list[Node]:
        """Add the `key = value` that starts here, and return a node for each part of its key."""
        equals = self.bare.index("=", start)
        *above, last = self._spellings(start, equals)
        trail = [table]
        for spelling in above:
            trail.append(_child(trail[-1], spelling, "dotted"))
        node = self._read_value(self._skip_blanks(equals + 1))
        node.spelling = last
        node.entry = (start, node.value[1])
        trail[-1].children[_name_of(last)] = node
        return [*trail[1:], node]

    def _read_value(self, start: int) -> Node:
        opening = self.bare[start]
        if opening not in "[{":
            span = (start, end_of(_SCALAR, self.bare, start))
            return Node("scalar", value=span, entry=span)
        node = Node("array" if opening == "[" else "inline")
        at = self._skip_blanks(start + 1)
        while self.bare[at] not in "]}":
            if node.kind == "inline":
                item = self._read_pair(node, at)[-1]
            else:
                item = _add_item(node, self._read_value(at))
            node.end = item.value[1]
            at = self._skip_blanks(node.end)
        node.value = (start, at + 1)
        node.entry = node.value
        return node


def end_of(pattern: re.Pattern[str], text: str, at: int) -> int:
    """Return the position after the pattern's match here, or this position if there is none."""
    match = pattern.match(text, at)
    return match.end() if match else at


def _name_of(spelling: str) -> str:
    is_quoted = spelling[0] in "'\""
    return plain_name(tomli.loads(f"key = {spelling}")["key"] if is_quoted else spelling)


def _child(table: Node, spelling: str, kind: Kind) -> Node:
    """Return the table's child with this key, adding one of this kind if there is none."""
    return table.children.setdefault(_name_of(spelling), Node(kind, spelling))


def _add_item(parent: Node, item: Node) -> Node:
    parent.children[len(parent.children)] = item
    return item


def _blank_out(match: re.Match[str]) -> str:
    """Return spaces in place of a comment, and "xxx" in place of a string."""
    length = len(match[0])
    if match[0].startswith("#"):
        return " " * length
    return '"' + "x" * (length - 2) + '"'
