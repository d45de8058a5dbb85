"""Everywhere that one screen can send the player. The router knows which screen each one is."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from app.play.playback import Playback
from app.play.session import Session
from core.catalog.enemy_type import EnemyType


@dataclass(frozen=True)
class Title:
    pass


@dataclass(frozen=True)
class Game:
    session: Session
    debug: bool = False
    from_editor: bool = False


@dataclass(frozen=True)
class Editor:
    path: Path


@dataclass(frozen=True)
class Recording:
    playback: Playback
    debug: bool = False


@dataclass(frozen=True)
class Catalog:
    types: Mapping[str, EnemyType]
    difficulty: str = "normal"
    depth: int = 1
    first: str | None = None


Place = Title | Editor | Game | Recording | Catalog
