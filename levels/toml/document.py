"""Opens a TOML file however it was saved, within limits, and knows which line a key is on."""

import codecs
import errno
import json
import re
import unicodedata
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import tomli

from levels.problems import BadFileError, KeyPath, Problem, bad_file, shorten
from levels.toml.limits import MAX_TEXT, check_limits, without_strings
from levels.toml.prose import clean, clean_outside_strings, remember_typing

MAX_BYTES = 1024 * 1024
TOO_LARGE = "the file is over the limit of 1 MB; shorten it"
DOS_END_OF_FILE = "\x1a"

_HEADER_OR_KEY = re.compile(
    r"\s*+(?:(?P<brackets>\[\[?)(?P<table>[\w .-]++)\]|(?P<key>[\w-]++)\s*+=)"
)


def plain_name(text: str) -> str:
    """Return the spelling that names are compared in. "Blue Key " becomes blue_key."""
    text = text[:MAX_TEXT]  # Normalising is slow on a long run of accents.
    if not text.isascii():
        text = unicodedata.normalize("NFKC", clean(text))
    return "_".join(text.replace("-", " ").lower().split())


@dataclass(frozen=True)
class Document:
    """A parsed file."""

    source: str  # Messages call the file by this name.
    text: str  # It has been cleaned, and its lines end in "\n".
    data: dict[str, Any]

    def line_of(self, key: KeyPath) -> int | None:
        """Return the line of the key, or else of the nearest table round it, or None."""
        while key and key not in self._lines:
            key = key[:-1]
        return self._lines.get(key)

    def error(self, problems: list[Problem]) -> BadFileError:
        """Return an error that gives each problem its line, in the order of the file."""
        located = [
            replace(problem, line=problem.line or self.line_of(problem.key)) for problem in problems
        ]
        located.sort(key=lambda problem: problem.line or 0)
        return BadFileError(self.source, located)

    @cached_property
    def _lines(self) -> dict[KeyPath, int]:
        lines: dict[KeyPath, int] = {}
        entries_seen = Counter[KeyPath]()
        table: KeyPath = ()
        open_braces = 0
        for number, line in enumerate(without_strings(self.text).split("\n"), 1):
            # The keys inside an inline table go by the line that it starts on.
            match = None if open_braces > 0 else _HEADER_OR_KEY.match(line)
            open_braces += line.count("{") - line.count("}")
            if match is None:
                continue
            if match["key"]:
                lines.setdefault((*table, plain_name(match["key"])), number)
                continue
            table = tuple(plain_name(part) for part in match["table"].split("."))
            if match["brackets"] == "[[":
                lines.setdefault(table, number)
                index = entries_seen[table]
                entries_seen[table] += 1
                table = (*table, index)
            lines.setdefault(table, number)
        return lines


def read_document(path: Path) -> Document:
    """Read and parse a file, or raise `BadFileError`."""
    source = str(path)
    text = decode_text(read_bytes(path), source)
    return parse_document(text, source)


def read_bytes(path: Path) -> bytes:
    """Return the contents of a file of up to 1 MB, or raise `BadFileError`."""
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise unreadable(path, error) from error
    if len(raw) > MAX_BYTES:
        raise bad_file(path, TOO_LARGE)
    return raw


def unreadable(path: Path, error: OSError) -> BadFileError:
    """Return the error that tells the user why a file could not be opened."""
    if error.errno == errno.ELOOP:
        return bad_file(path, "it is a loop of links; put the file itself in its place")
    cure = "check the name" if isinstance(error, FileNotFoundError) else "check the file"
    return bad_file(path, f"{error.strerror}; {cure}")


def decode_text(raw: bytes, source: str) -> str:
    try:
        return raw.decode(encoding_of(raw))
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        message = "this is not UTF-8 or UTF-16 text; save the file as UTF-8"
        raise bad_file(source, message, line) from error


def encoding_of(raw: bytes) -> str:
    """Return an encoding that keeps any byte-order mark, so that the text encodes back the same."""
    # TOML starts with ASCII, as JSON does, so the same test tells their encodings.
    encoding = json.detect_encoding(raw).removesuffix("-sig")
    if encoding not in ("utf-16", "utf-32"):
        return encoding
    byte_order = "le" if raw.startswith(codecs.BOM_LE) else "be"
    return f"{encoding}-{byte_order}"


def parse_document(text: str, source: str) -> Document:
    """Parse TOML text, or raise `BadFileError`."""
    text = re.sub(r"\r+\n?", "\n", text.rstrip(DOS_END_OF_FILE))
    cleaned = clean(text)
    data = _parse(cleaned, source)
    if cleaned != text.removeprefix("\ufeff"):
        # A joiner within an escape, or between the quotes of """, parses only once it is cleaned.
        with suppress(BadFileError):
            typed = _parse(clean_outside_strings(text), source)
            data = remember_typing(data, typed)
    return Document(source, cleaned, data)


def _parse(text: str, source: str) -> dict[str, Any]:
    check_limits(text, source)
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        place = re.search(r"line (\d+)", str(error))
        number = int(place[1]) if place else None
        line = text.split("\n")[number - 1] if number else ""
        message = f"not valid TOML: {shorten(error, 120)}; {_cure_for(line, str(error))}"
        raise bad_file(source, message, number) from error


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
