"""The places that one screen can send the player to. The router has a screen for each."""

from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct

from app.play.playback import Playback
from app.play.session import Session
from app.searches.race import Race
from core.catalog.enemy_type import EnemyType
from core.level import Level


class Title(Struct, frozen=True):
    """The title screen. Its highlight is on the row that leads to `left`, or else at the top."""

    left: "Descent | Lessons | None" = None


class Game(Struct, frozen=True):
    """A game to play. `debug` opens the AI panel. A `practice_fight` starts face to face."""

    session: Session
    debug: bool = False
    from_editor: bool = False
    practice_fight: bool = False


class Editor(Struct, frozen=True):
    """The editor, on a level's file."""

    path: Path


class Recording(Struct, frozen=True):
    """A recording to watch. `debug` opens the AI panel."""

    playback: Playback
    debug: bool = False


class Catalog(Struct, frozen=True):
    """The enemy catalog, open at `first`. Its figures are for a difficulty, and for any level."""

    types: Mapping[str, EnemyType]
    difficulty: str = "normal"
    level: Level | None = None
    first: str | None = None


class Lessons(Struct, frozen=True):
    """The lesson of this number or, without one, the list of them all."""

    number: int | None = None


class Descent(Struct, frozen=True):
    """The run of the Descent that has this save or, without one, the Descent's menu."""

    save: Path | None = None


class Searches(Struct, frozen=True):
    """Searches to step through."""

    race: Race


Place = Lessons | Descent | Title | Editor | Game | Recording | Catalog | Searches
