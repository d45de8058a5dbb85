"""What a terminal can tell the game."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Key:
    name: str  # as it is bound: "w", "?", "left", "ctrl+q"; letters are lower case
    kind: Literal["press", "repeat", "release"] = "press"
    code: str = ""  # the key itself, whatever is held with it, where that differs from `name`
    text: str = ""  # what it types
    place: str = ""  # the key in its place on a US keyboard, where the terminal tells
    lasting: bool = False  # it came in a way that will report its release too

    @property
    def identity(self) -> str:
        return self.code or self.name


@dataclass(frozen=True)
class Mouse:
    kind: Literal["down", "up", "move", "wheel-up", "wheel-down"]
    x: int
    y: int
    button: int = 0  # 1 is the left


@dataclass(frozen=True)
class Focus:
    gained: bool


@dataclass(frozen=True)
class Reply:
    kind: Literal["status", "device", "releases", "sync"]


@dataclass(frozen=True)
class Answer:
    """A reply about what the terminal can draw."""

    topic: Literal["name", "cell", "kitty", "sixel", "sixel colours", "sixel limit"]
    numbers: tuple[int, ...] = ()
    text: str = ""


@dataclass(frozen=True)
class Paste:
    text: str


Report = Key | Paste | Mouse | Focus | Reply | Answer
