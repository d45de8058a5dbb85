"""Refuses TOML text that would cost the parser too much time or memory, before it is parsed."""

import re

from levels.problems import bad_file

MAX_NESTING = 16  # This counts brackets inside brackets, or the dots of one key.
MAX_TEXT = 300  # This counts the characters of a key, a number or a text.
MAX_ITEMS = 80_000  # This counts keys and values. A level at all of its other limits has fewer.
_DOT_COST = 8  # Each dot in a key makes a table, which costs the parser as much as this many items.

# It also matches a string that is never closed, so that it takes linear time on any text.
STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]++|\\.?|"(?!""))*+"{0,5}'''
    r"""|'''.*?(?:'{3,5}|\Z)"""
    r"""|"(?:[^"\\\n]++|\\[^\n]?)*+"?"""
    r"""|'[^'\n]*+'?"""
    r"""|#[^\n]*+""",
    re.DOTALL,
)
_DEEP_KEY = re.compile(rf"(?:\.[\w \t-]*+){{{MAX_NESTING}}}")
_LONG_WORD = re.compile(rf"(?<!\w)\w{{{MAX_TEXT + 1}}}")
_FRACTION = re.compile(r"(?<![\w.])\d++\.\d++(?![ \t]*+[.=])")


def check_limits(text: str, source: str) -> None:
    """Raise `BadFileError` if the text is past a limit."""
    bare = without_strings(text)
    position = _first_too_deep(bare)
    if position is not None:
        message = f"nested deeper than the limit of {MAX_NESTING}; is a quote or bracket missing?"
        raise bad_file(source, message, _line_at(bare, position))
    # The parser needs 100 bytes for each digit of a number.
    if word := _LONG_WORD.search(bare):
        message = f"a key or number is over the limit of {MAX_TEXT} characters; shorten it"
        raise bad_file(source, message, _line_at(bare, word.start()))
    if _count_items(bare) > MAX_ITEMS:
        raise bad_file(source, f"over the limit of {MAX_ITEMS} keys and values; remove some")


def without_strings(text: str) -> str:
    """Return the text with its strings and comments taken out, and its line numbers unchanged."""
    return STRING_OR_COMMENT.sub(lambda match: "\n" * match[0].count("\n"), text)


def _line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def _count_items(bare: str) -> int:
    separators = sum(bare.count(mark) for mark in "[{,=")
    dots_in_keys = _FRACTION.sub("", bare).count(".")
    return separators + _DOT_COST * dots_in_keys


def _first_too_deep(bare: str) -> int | None:
    """Return the position at which the nesting passes the limit, or None."""
    depth = 0
    for bracket in re.finditer(r"[][{}]", bare):
        depth = depth + 1 if bracket[0] in "[{" else max(0, depth - 1)
        if depth > MAX_NESTING:
            return bracket.start()
    key = _DEEP_KEY.search(bare)
    return key.start() if key else None
