"""Opens a TOML file however it was saved, within limits, and knows which line a key is on."""

import json
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import tomli

from levels.problems import BadFileError, KeyPath, Problem, shorten

MAX_BYTES = 1024 * 1024
MAX_NESTING = 16
MAX_TEXT = 300
MAX_ITEMS = 80_000  # keys and values; a level at all of its other limits has fewer
_DOT_COST = 8  # each dot in a key makes a table, which costs the parser this many items

STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]++|\\.?|"(?!""))*+"{0,5}|\'\'\'.*?(?:\'{3,5}|\Z)'''
    r"""|"(?:[^"\\\n]++|\\[^\n]?)*+"?|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)
_DEEP_KEY = re.compile(rf"(?:\.[\w \t-]*+){{{MAX_NESTING}}}")
_LONG_WORD = re.compile(rf"(?<!\w)\w{{{MAX_TEXT + 1}}}")
_FRACTION = re.compile(r"(?<![\w.])\d++\.\d++(?![ \t]*+[.=])")
_HEADER_OR_KEY = re.compile(r"\s*+(?:(\[\[?)([\w .-]++)\]|([\w-]++)\s*+=)")
_INVISIBLE = re.compile("[\u200b-\u200d\u2060\ufeff]")  # byte-order marks, and what pasting brings


def plain_name(text: str) -> str:
    """The spelling that names are compared in: "Blue Key " is blue_key."""
    text = unicodedata.normalize("NFKC", text[:MAX_TEXT])  # slow on a long run of accents
    return "_".join(text.replace("-", " ").lower().split())


@dataclass(frozen=True)
class Document:
    source: str
    text: str
    data: dict[str, Any]

    def line_of(self, key: KeyPath) -> int | None:
        """The line of the key, or of the nearest table round it that can be found."""
        return next(
            (self._lines[key[:n]] for n in range(len(key), 0, -1) if key[:n] in self._lines), None
        )

    def error(self, problems: list[Problem]) -> BadFileError:
        located = [replace(p, line=p.line or self.line_of(p.key)) for p in problems]
        return BadFileError(self.source, sorted(located, key=lambda problem: problem.line or 0))

    @cached_property
    def _lines(self) -> dict[KeyPath, int]:
        lines: dict[KeyPath, int] = {}
        seen = Counter[KeyPath]()
        table: KeyPath = ()
        depth = 0  # keys inside an inline table go by the line that it starts on
        for number, line in enumerate(_without_strings(self.text).split("\n"), 1):
            inline, depth = depth > 0, depth + line.count("{") - line.count("}")
            if inline or not (match := _HEADER_OR_KEY.match(line)):
                continue
            if match[3]:
                lines.setdefault((*table, plain_name(match[3])), number)
                continue
            table = tuple(plain_name(part) for part in match[2].split("."))
            if match[1] == "[[":
                lines.setdefault(table, number)
                seen[table] += 1
                table = (*table, seen[table] - 1)
            lines.setdefault(table, number)
        return lines


def read_document(path: Path) -> Document:
    return parse_document(decode_text(read_bytes(path), str(path)), str(path))


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        cure = "check the name" if isinstance(error, FileNotFoundError) else "check the file"
        raise BadFileError(str(path), [Problem(f"{error.strerror}; {cure}")]) from error
    if len(raw) > MAX_BYTES:
        raise BadFileError(str(path), [Problem("the file is over the limit of 1 MB; shorten it")])
    return raw


def parse_document(text: str, source: str) -> Document:
    text = re.sub(r"\r+\n?", "\n", text.rstrip("\x1a")).replace("\xa0", " ")
    text = _INVISIBLE.sub("", text)
    bare = _without_strings(text)
    if line := _too_deep(bare):
        message = f"nested deeper than the limit of {MAX_NESTING}; is a quote or bracket missing?"
        raise BadFileError(source, [Problem(message, line=line)])
    if word := _LONG_WORD.search(bare):  # the parser needs 100 bytes for each digit of a number
        message = f"a key or number is over the limit of {MAX_TEXT} characters; shorten it"
        raise BadFileError(source, [Problem(message, line=bare.count("\n", 0, word.start()) + 1)])
    if _count_items(bare) > MAX_ITEMS:
        message = f"over the limit of {MAX_ITEMS} keys and values; remove some"
        raise BadFileError(source, [Problem(message)])
    try:
        return Document(source, text, tomli.loads(text))
    except tomli.TOMLDecodeError as error:
        place = re.search(r"line (\d+)", str(error))
        line = int(place[1]) if place else None
        cure = _cure_for(text.split("\n")[line - 1] if line else "", str(error))
        message = f"not valid TOML: {shorten(error, 120)}; {cure}"
        raise BadFileError(source, [Problem(message, line=line)]) from error


def _cure_for(line: str, error: str) -> str:
    if any(quote in line for quote in "“”‘’"):
        return "use straight quotes"
    if line.lstrip().startswith("```"):
        return "remove the ``` lines"
    if "Unterminated" in error or "Unclosed" in error:
        return 'close the quote or bracket: a map ends with """'
    if "overwrite" in error or "twice" in error:
        return "give each key once, and start each entry of a list with [[double brackets]]"
    return 'write key = value, with text in "quotes"'


def _count_items(bare: str) -> int:
    dots = _FRACTION.sub("", bare).count(".")
    return sum(map(bare.count, "[{,=")) + _DOT_COST * dots


def decode_text(raw: bytes, source: str) -> str:
    try:
        return raw.decode(encoding_of(raw))
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        message = "this is not UTF-8 or UTF-16 text; save the file as UTF-8"
        raise BadFileError(source, [Problem(message, line=line)]) from error


def encoding_of(raw: bytes) -> str:
    """One that keeps a byte-order mark as a character, so that the text encodes back the same."""
    guess = json.detect_encoding(raw).removesuffix("-sig")  # TOML starts with ASCII, as JSON does
    return guess + ("-le" if raw[0] == 0xFF else "-be") if guess in ("utf-16", "utf-32") else guess


def _without_strings(text: str) -> str:
    return STRING_OR_COMMENT.sub(lambda match: "\n" * match[0].count("\n"), text)


def _too_deep(bare: str) -> int | None:
    """The line where nesting passes the limit. The parser would be slow, or overflow, on it."""
    position = key.start() if (key := _DEEP_KEY.search(bare)) else None
    depth = 0
    for bracket in re.finditer(r"[][{}]", bare):
        depth = max(0, depth + (1 if bracket[0] in "[{" else -1))
        if depth > MAX_NESTING:
            position = bracket.start()
            break
    return None if position is None else bare.count("\n", 0, position) + 1
