"""A film is made in clips, each of which is plain data that any machine can draw."""

from dataclasses import dataclass

from app.scripting.source import Source
from core.geometry import Point


@dataclass(frozen=True, slots=True)
class Look:
    """Holds what is the same in every frame of a film."""

    suffix: str  # This says which format to write: ".webp" or ".gif".
    size: tuple[int, int]
    has_map: bool


@dataclass(frozen=True, slots=True)
class Shot:
    """Holds all that one frame shows."""

    level: int  # This is an index into its clip's levels.
    snapshot: str
    position: int  # This is its tick of the replay.
    shown: tuple[int, int]  # It is on screen between these two ticks of the film.
    centre: Point  # This place is in the middle of the map.
    subject: int | None = None  # The map explains the enemy with this id.
    sentence: str = ""  # This says what the subject is doing.
    ending: str = ""  # Once a level is over, this says how it ended.
    last_look: float = 1.0  # A dead player's view has turned this share of the way to the killer.


@dataclass(frozen=True, slots=True)
class Clip:
    look: Look
    mods: tuple[Source, ...]
    levels: tuple[str, ...]  # Each is JSON.
    shots: tuple[Shot, ...]


@dataclass(frozen=True, slots=True)
class Footage:
    """Holds a clip's frames as they go into the file, or else why they could not be drawn."""

    frames: bytes = b""
    error: str | None = None
