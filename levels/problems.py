"""Problems in a file that a person wrote, each with its place and its cure."""

import difflib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from core.base.text import is_showable
from core.geometry import Cell

KeyPath = tuple[str | int, ...]  # The keys and list indexes that lead to a value in a file.

MOST_SHOWN = 200  # One file reports no more problems than this.
MOST_CHOICES = 60  # A message lists no more valid names than this.
CLOSE_MATCH = 0.8  # A name this similar, from 0 to 1, is suggested whatever its first letter.


@dataclass(frozen=True, slots=True)
class Problem:
    message: str
    key: KeyPath = ()
    line: int | None = None
    is_warning: bool = False  # A warning is about something legal that is surely a mistake.
    cell: Cell | None = None  # It is set when the problem is with the map itself.
    is_note: bool = False  # This warning may be meant, so even a strict check lets it pass.

    def describe(self, source: str) -> str:
        """Return one line, such as `my.toml:3: enemies[0].hp: 0 is out of range`."""
        gravity = "note" if self.is_note else "warning"
        parts = (
            printable(f"{source}:{self.line}" if self.line else source),
            gravity if self.is_warning else "",
            spell_out(_show_key(self.key)),
            spell_out(self.message),
        )
        return ": ".join(part for part in parts if part)


class BadFileError(Exception):
    """A file cannot be used. The text is for the user, and has a line for each problem."""

    def __init__(self, source: str, problems: Sequence[Problem]) -> None:
        lines = [problem.describe(source) for problem in problems[:MOST_SHOWN]]
        if len(problems) > MOST_SHOWN:
            lines.append(f"{printable(source)}: there are more problems; fix these first")
        super().__init__("\n".join(lines))
        self.problems = problems
        self.lines = lines


def bad_file(source: object, message: str, line: int | None = None) -> BadFileError:
    """Return the error for a file that has one problem."""
    return BadFileError(str(source), [Problem(message, line=line)])


def printable(text: str) -> str:
    """Return the text with whatever could command a terminal written as an escape, as `\\x1b`."""
    return "".join(char if is_showable(char) else spell_out(char) for char in text)


def spell_out(text: str) -> str:
    """Return the text with every invisible character written as an escape, even a harmless one."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def shorten(value: object, length: int = 40) -> str:
    """Return the value as text of at most this length, ending in dots if it was cut."""
    text = str(value)
    return text if len(text) <= length else text[: length - 3] + "..."


def unknown(what: str, name: str, choices: Iterable[str]) -> str:
    """Return a message that the name is not one of the choices, with a guess at what was meant."""
    options = list(choices)
    name = shorten(name)
    listed = ", ".join(options[:MOST_CHOICES])
    if len(options) > MOST_CHOICES:
        listed += ", ..."
    near = _likely_meanings(name, options)
    guess = f'did you mean "{near[0]}"? Or ' if near else ""
    return f'unknown {what} "{name}"; {guess}use one of: {listed}'


def _likely_meanings(name: str, options: list[str]) -> list[str]:
    # "height" is as like "sight" as "dpeth" is like "depth". A slip seldom changes the first
    # letter, so a loose match must share it.
    same_initial = [option for option in options if option[:1] == name[:1]]
    return (
        difflib.get_close_matches(name, options, 1, cutoff=CLOSE_MATCH)
        or difflib.get_close_matches(name, same_initial, 1)
        or [option for option in options if name.startswith(option)]
    )


def _show_key(key: KeyPath) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{shorten(step)}" for step in key)
    return "".join(steps).removeprefix(".")
