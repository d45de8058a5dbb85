"""Where each table, key and value stands in the text of a TOML file that is known to be valid.

tomlkit would do this, but it gathers `[[lists]]` that were written in among each other, and so
reorders a level.
"""

import re
from dataclasses import dataclass, field
from typing import Literal

import tomli

from levels.toml.document import STRING_OR_COMMENT, plain_name

Span = tuple[int, int]
Kind = Literal["scalar", "array", "inline", "section", "sections", "dotted", "implied"]

_BLANK = re.compile(r"[\s,]*")
_SCALAR = re.compile(r"[^,\]}\n]*[^\s,\]}]")
_LINE_END = re.compile(r"[^\r\n]*(?:\r*\n|\r)?")
_UNSEEN = re.compile("[\xa0\x1a\u200b-\u200d\u2060\ufeff]")
_KEY_PART = re.compile(r'"x*"|[^\s."]+')


@dataclass
class Node:
    kind: Kind
    value: Span = (0, 0)
    entry: Span = (0, 0)  # with its key
    children: dict[str | int, "Node"] = field(default_factory=dict)
    lines: list[Span] = field(default_factory=list)  # whole ones, unless it is inside brackets
    end: int = 0  # of a section: where a new line of its own would go


class Outline:
    def __init__(self, text: str) -> None:
        self._text = text
        # The same length, with nothing left in a string or a comment that could pass for syntax.
        bare = _UNSEEN.sub(" ", text.replace("\r", "\n"))
        self.bare = STRING_OR_COMMENT.sub(_blanked, bare)
        self.root = Node("section", end=int(text.startswith("\ufeff")))
        trail, at = [self.root], self._skip(0)
        while at < len(text):
            start = self.bare.rfind("\n", 0, at) + 1 or self.root.end * text.startswith("\ufeff")
            if self.bare[at] == "[":
                trail, at = self._header(at)
                owners = trail
            else:
                own, at = self._pair(trail[-1], at)
                owners = trail + own
            trail[-1].end = at = _end_of(_LINE_END, text, at)
            for node in owners:
                node.lines.append((min(start, at), at))
            at = self._skip(at)

    def _skip(self, at: int) -> int:
        return _end_of(_BLANK, self.bare, at)

    def _keys(self, start: int, end: int) -> list[str]:
        parts = (self._text[slice(*m.span())] for m in _KEY_PART.finditer(self.bare, start, end))
        return [plain_name(tomli.loads(f"k = {p}")["k"] if p[0] in "'\"" else p) for p in parts]

    def _header(self, at: int) -> tuple[list[Node], int]:
        is_list, end = self.bare.startswith("[[", at), self.bare.index("]", at)
        trail, keys = [self.root], self._keys(at + 1 + is_list, end)
        for number, key in enumerate(keys, 1):
            adds = is_list and number == len(keys)
            trail.append(
                node := trail[-1].children.setdefault(key, Node("sections" if adds else "implied"))
            )
            if adds:
                node.children[len(node.children)] = Node("section")
            if node.kind == "sections":
                trail.append(node.children[len(node.children) - 1])
        trail[-1].kind = "section"
        return trail, end

    def _pair(self, table: Node, at: int) -> tuple[list[Node], int]:
        equals, trail = self.bare.index("=", at), [table]
        *above, last = self._keys(at, equals)
        for key in above:
            trail.append(trail[-1].children.setdefault(key, Node("dotted")))
        node = trail[-1].children[last] = self._value(self._skip(equals + 1))
        node.entry = at, node.value[1]
        return [*trail[1:], node], node.value[1]

    def _value(self, start: int) -> Node:
        if (opening := self.bare[start]) not in "[{":
            span = start, _end_of(_SCALAR, self.bare, start)
            return Node("scalar", span, span)
        node, at = Node("array" if opening == "[" else "inline"), self._skip(start + 1)
        while self.bare[at] not in "]}":
            if node.kind == "inline":
                _, at = self._pair(node, at)
            else:
                item = node.children[len(node.children)] = self._value(at)
                at = item.value[1]
            node.end, at = at, self._skip(at)
        node.value = node.entry = start, at + 1
        return node


def _blanked(match: re.Match[str]) -> str:
    length = len(match[0])
    return " " * length if match[0][0] == "#" else f'"{"x" * (length - 2)}"'


def _end_of(pattern: re.Pattern[str], text: str, at: int) -> int:
    match = pattern.match(text, at)
    return match.end() if match else at
