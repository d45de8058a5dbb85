"""What a terminal can tell the game."""

from typing import Literal

from msgspec import Struct


class Key(Struct, frozen=True):
    name: str  # as it is bound: "w", "?", "left", "ctrl+q"; letters are lower case
    kind: Literal["press", "repeat", "release"] = "press"
    code: str = ""  # the key itself, whatever is held with it, where that differs from `name`
    text: str = ""  # what it types
    place: str = ""  # the key in its place on a US keyboard, where the terminal tells
    lasting: bool = False  # it came in a way that will report its release too

    @property
    def identity(self) -> str:
        return self.code or self.name


class Mouse(Struct, frozen=True):
    kind: Literal["down", "up", "move", "wheel-up", "wheel-down"]
    x: int
    y: int
    button: int = 0  # 1 is the left


class Focus(Struct, frozen=True):
    gained: bool


class Reply(Struct, frozen=True):
    kind: Literal["status", "device", "releases", "sync"]


class Answer(Struct, frozen=True):
    """A reply about what the terminal can draw."""

    topic: Literal["name", "cell", "kitty", "sixel", "sixel colours", "sixel limit"]
    numbers: tuple[int, ...] = ()
    text: str = ""


class Paste(Struct, frozen=True):
    text: str


Report = Key | Paste | Mouse | Focus | Reply | Answer
