"""Faults in a file that a person wrote, each with its place and its cure."""

import difflib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

KeyPath = tuple[str | int, ...]
MOST_SHOWN = 200


@dataclass(frozen=True)
class Problem:
    message: str
    key: KeyPath = ()
    line: int | None = None

    def describe(self, source: str) -> str:
        key = "".join(f"[{p}]" if isinstance(p, int) else f".{shorten(p)}" for p in self.key)
        parts = (f"{source}:{self.line}" if self.line else source, key[1:], self.message)
        return printable(": ".join(part for part in parts if part))


class BadFileError(Exception):
    """Its text is for the user: a line for each problem."""

    def __init__(self, source: str, problems: Sequence[Problem]) -> None:
        lines = [problem.describe(source) for problem in problems[:MOST_SHOWN]]
        if len(problems) > MOST_SHOWN:
            lines.append(f"{printable(source)}: there are more problems; fix these first")
        super().__init__("\n".join(lines))
        self.problems = problems


def printable(text: str) -> str:
    """Text from a file stays text: control characters are spelt out."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def shorten(value: object, length: int = 40) -> str:
    text = str(value)
    return text if len(text) <= length else text[: length - 3] + "..."


def unknown(what: str, name: str, choices: Iterable[str]) -> str:
    options = list(choices)
    name = shorten(name)
    near = difflib.get_close_matches(name, options, 1) or [o for o in options if name.startswith(o)]
    cure = f'did you mean "{near[0]}"?' if near else f"use one of: {', '.join(options[:30])}"
    return f'unknown {what} "{name}"; {cure}'
