"""Says which track plays where."""

from collections.abc import Callable

from app.sound.music.instruments import read_instruments
from app.sound.music.score import read_score

INSTRUMENTS = "GENMIDI"
# The title screen has the intermission's track, because Freedoom's title tune lasts ten seconds.
TITLE = "D_DM2INT"
# These are in the order of Freedoom's maps.
_LEVELS = (
    "RUNNIN STALKS COUNTD BETWEE DOOM THE_DA SHAWN DDTBLU IN_CIT DEAD STLKS2 THEDA2 DOOM2 DDTBL2 "
    "RUNNI2 DEAD2 STLKS3 ROMERO SHAWN2 MESSAG COUNT2 DDTBL3 AMPIE THEDA3 ADRIAN MESSG2 ROMER2 "
    "TENSE SHAWN3 OPENIN EVIL ULTIMA"
)
LEVELS = tuple(f"D_{name}" for name in _LEVELS.split())


def track_for(depth: int) -> str:
    """Return the lump that plays at a depth. After the last track, they begin again."""
    return LEVELS[(depth - 1) % len(LEVELS)]


def music_decoders() -> dict[str, Callable[[bytes], object]]:
    """Return every lump that the music uses, each with the function that reads it."""
    decoders: dict[str, Callable[[bytes], object]] = {INSTRUMENTS: read_instruments}
    for track in (TITLE, *LEVELS):
        decoders[track] = read_score
    return decoders


def music_in_use() -> set[str]:
    return set(music_decoders())
