"""Faults in a file that a person wrote, each with its place and its cure."""

import difflib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from core.geometry import Cell

KeyPath = tuple[str | int, ...]
MOST_SHOWN = 200
MOST_CHOICES = 60


@dataclass(frozen=True, slots=True)
class Problem:
    message: str
    key: KeyPath = ()
    line: int | None = None
    is_warning: bool = False  # it is legal, but surely a mistake
    cell: Cell | None = None  # where on the map, if it is about the map itself

    def describe(self, source: str) -> str:
        key = "".join(f"[{p}]" if isinstance(p, int) else f".{shorten(p)}" for p in self.key)
        place = f"{source}:{self.line}" if self.line else source
        parts = (place, "warning" * self.is_warning, key[1:], self.message)
        return printable(": ".join(part for part in parts if part))


class BadFileError(Exception):
    """Its text is for the user: a line for each problem."""

    def __init__(self, source: str, problems: Sequence[Problem]) -> None:
        lines = [problem.describe(source) for problem in problems[:MOST_SHOWN]]
        if len(problems) > MOST_SHOWN:
            lines.append(f"{printable(source)}: there are more problems; fix these first")
        super().__init__("\n".join(lines))
        self.problems, self.lines = problems, lines


def printable(text: str) -> str:
    """Text from a file stays text: control characters are spelt out."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def shorten(value: object, length: int = 40) -> str:
    text = str(value)
    return text if len(text) <= length else text[: length - 3] + "..."


def unknown(what: str, name: str, choices: Iterable[str]) -> str:
    options = list(choices)
    name = shorten(name)
    # "height" is as like "sight" as "dpeth" is like "depth". A slip seldom takes the first letter.
    near = (
        difflib.get_close_matches(name, options, 1, cutoff=0.8)
        or difflib.get_close_matches(name, [o for o in options if o[:1] == name[:1]], 1)
        or [option for option in options if name.startswith(option)]
    )
    listed = ", ".join(options[:MOST_CHOICES]) + ", ..." * (len(options) > MOST_CHOICES)
    guess = f'did you mean "{near[0]}"? Or ' if near else ""
    return f'unknown {what} "{name}"; {guess}use one of: {listed}'
