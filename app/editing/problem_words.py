"""Puts a problem into a sentence that names its subject, since the editor shows no line numbers."""

from typing import Any

from app.editing.entries import SINGULAR
from app.editing.labels import label_of
from levels.editing.draft import Draft
from levels.problems import KeyPath, Problem, printable, shorten

_CAUSES = {
    "enter": "on entering {}",
    "pickup": "on {}",
    "dead": "on the death of {}",
    "wounded": "on the wounding of {}",
    "switch": "on the switch at {}",
    "time": "at {} seconds",
}
_NAMED_BY = ("at", "type", "when")  # The subject already tells of these fields.
_THE_LEVEL = "The level"
LONGEST_NAME = 24


def in_words(draft: Draft, problem: Problem) -> str:
    """Return a line such as "The trigger on blue_key does nothing; ...", which is safe to show."""
    subject, field = _subject_of(draft, problem.key)
    message = problem.message
    if message.startswith("it "):
        text = subject + message.removeprefix("it")
    elif subject == _THE_LEVEL and not field:
        text = message[:1].upper() + message[1:]
    else:
        text = f"{subject} ({field}): {message}" if field else f"{subject}: {message}"
    return printable(text)


def _subject_of(draft: Draft, key: KeyPath) -> tuple[str, str]:
    """Return what a key belongs to, and the label of its field if that tells any more."""
    match key:
        case () | ("map", *_):
            return _THE_LEVEL, ""
        case ("types", name, *_):
            subject = f"The type {_short(name)}"
        case ("weapons", name, *_):
            subject = f"The {_short(name)}"
        case (str(list_name), int(number), *_) if list_name in SINGULAR:
            subject = _name_of_entry(list_name, number, draft.get(key[:2]))
        case ("player", name, *_):
            return "The player", _short(label_of(("player", name)))
        case _:
            return _THE_LEVEL, _short(label_of(key[:1]))
    is_told = len(key) < 3 or key[2] in _NAMED_BY
    return subject, "" if is_told else _short(label_of(key[:3]))


def _name_of_entry(list_name: str, number: int, table: Any) -> str:
    """Name an entry by whatever it has, which in a faulty one may be anything or nothing."""
    noun = SINGULAR[list_name]
    match table:
        case {"when": {**when}} if causes := [cause for cause in _CAUSES if cause in when]:
            return f"The {noun} {_CAUSES[causes[0]].format(_short(when[causes[0]]))}"
        case {"name": str(name)}:
            return f"The {noun} {_short(name)}"
        case {"zone": str(letter)}:
            return f"The {noun} of zone {_short(letter)}"
        case {"at": place} | {"from": place}:
            return f"The {_short(table.get('type', noun))} at {_short(place)}"
        case {"type": str(kind), "in": str(area)}:
            return f"The {_short(kind)} in {_short(area)}"
        case {"type": str(kind)}:
            return f"The {_short(kind)}"
    return f"{noun.capitalize()} number {number + 1}"


def _short(value: Any) -> str:
    """Return a name as it is, and a position as its cell, the way that the top line gives it."""
    match value:
        case [[_, _] as first, *_]:
            return _short(first)
        case [int() | float() as x, int() | float() as y]:
            return shorten(f"{str(x).partition('.')[0]},{str(y).partition('.')[0]}", LONGEST_NAME)
    return shorten(value, LONGEST_NAME)
