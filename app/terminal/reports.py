"""What a terminal can tell the game."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Key:
    name: str  # as it is bound: "w", "?", "left", "ctrl+q"; letters are lower case
    kind: Literal["press", "repeat", "release"] = "press"
    code: str = ""  # the key itself, whatever is held with it, where that differs from `name`
    text: str = ""  # what it types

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


Report = Key | Mouse | Focus | Reply
