"""Everywhere that one screen can send the player. The router knows which screen each one is."""

from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct

from app.play.playback import Playback
from app.play.session import Session
from core.catalog.enemy_type import EnemyType


class Title(Struct, frozen=True):
    pass


class Game(Struct, frozen=True):
    session: Session
    debug: bool = False
    from_editor: bool = False


class Editor(Struct, frozen=True):
    path: Path


class Recording(Struct, frozen=True):
    playback: Playback
    debug: bool = False


class Catalog(Struct, frozen=True):
    types: Mapping[str, EnemyType]
    difficulty: str = "normal"
    depth: int = 1
    first: str | None = None


Place = Title | Editor | Game | Recording | Catalog
