"""These are the things that a terminal can tell the game."""

from typing import Literal

from msgspec import Struct

KeyKind = Literal["press", "repeat", "release"]
Topic = Literal["name", "cell", "kitty", "sixel", "sixel colours", "sixel limit", "windows"]


class Key(Struct, frozen=True):
    """A key was pressed, repeated or released."""

    name: str  # This is how it is bound, such as "w", "?" or "ctrl+q". Letters are lower case.
    kind: KeyKind = "press"
    code: str = ""  # This is the key without its modifiers, where that differs from `name`.
    text: str = ""  # This is what it types.
    place: str = ""  # This is the key in the same place on a US keyboard, if the terminal says.
    lasting: bool = False  # It came in a way that will report its release too.

    @property
    def identity(self) -> str:
        """Return what matches a release to its press, even if Shift has changed between them."""
        return self.code or self.name


class Mouse(Struct, frozen=True):
    kind: Literal["down", "up", "move", "wheel-up", "wheel-down"]
    x: int
    y: int
    button: int = 0  # The left button is 1, and 0 is none.


class Focus(Struct, frozen=True):
    """The terminal's window has gained or lost the keyboard."""

    gained: bool


class Reply(Struct, frozen=True):
    """The terminal has answered a ping, ended a round of questions, or agreed to a mode."""

    kind: Literal["status", "device", "releases", "sync"]


class Answer(Struct, frozen=True):
    """The terminal has said something about what it can draw."""

    topic: Topic
    numbers: tuple[int, ...] = ()
    text: str = ""


class Paste(Struct, frozen=True):
    text: str


Report = Key | Paste | Mouse | Focus | Reply | Answer
