"""Where Freedoom's art is found."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from app.art.wad import Wad, WadError

BAKED = Path(__file__).parent / "baked" / "freedoom.wad"
MYTHS = BAKED.with_name("myths.wad")  # the game's own art, which has no palette
HOW_TO_GET_SPRITES = "No art found. For sprites and sound, run: hellcast doctor --fetch-art"
FREEDOOM = "freedoom2.wad"
_SYSTEM_FOLDERS = (
    "/usr/share/games/doom",
    "/usr/local/share/games/doom",
    "/usr/share/doom",
    "/opt/homebrew/share/games/doom",
)


def system_copies() -> Iterator[Path]:
    folders = [
        os.environ.get("DOOMWADDIR", ""),
        *os.environ.get("DOOMWADPATH", "").split(os.pathsep),
    ]
    return (Path(folder, FREEDOOM) for folder in (*folders, *_SYSTEM_FOLDERS) if folder)


def first_readable(paths: Iterable[Path]) -> Wad | None:
    for path in paths:
        with suppress(WadError):
            return Wad(path)
    return None


def open_wads(own: Path | None, fetched: Path | None = None) -> list[Wad]:
    """The user's WAD, if any, over the built-in art, if any. Only theirs can raise `WadError`."""
    baked, whole = first_readable([BAKED]), None
    if own or not baked:  # an add-on's textures may be made of patches that were not baked
        whole = first_readable(filter(None, (fetched, *system_copies())))
    myths = first_readable([MYTHS]) if baked or whole or own else None
    return [wad for wad in (Wad(own) if own else None, baked, whole, myths) if wad]
