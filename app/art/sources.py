"""Finds the WADs that the game's art comes from."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from app.art.wad import Wad, WadError

# The build writes these two. The second holds the game's own art, and has no palette.
BAKED = Path(__file__).parent / "baked" / "freedoom.wad"
MYTHS = BAKED.with_name("myths.wad")
HOW_TO_GET_SPRITES = "No art found. For sprites and sound, run: hellcast doctor --fetch-art"
FREEDOOM = "freedoom2.wad"
_SYSTEM_FOLDERS = (
    "/usr/share/games/doom",
    "/usr/local/share/games/doom",
    "/usr/share/doom",
    "/opt/homebrew/share/games/doom",
)


def system_copies() -> list[Path]:
    """Return the paths at which Freedoom may have been installed for other Doom engines."""
    folders = [os.environ.get("DOOMWADDIR", "")]
    folders += os.environ.get("DOOMWADPATH", "").split(os.pathsep)
    folders += _SYSTEM_FOLDERS
    return [Path(folder, FREEDOOM) for folder in folders if folder]


def first_readable(paths: Iterable[Path]) -> Wad | None:
    """Open the first of the paths that is a good WAD, or return None."""
    for path in paths:
        with suppress(WadError):
            return Wad(path)
    return None


def open_wads(own: Path | None, fetched: Path | None = None) -> list[Wad]:
    """Return the WADs to use, from the top layer down, or an empty list if there is no art.

    `own` is the user's WAD, and only it can raise `WadError`. `fetched` is where
    `hellcast doctor --fetch-art` would have put the whole of Freedoom.
    """
    wads = [Wad(own)] if own else []
    baked = first_readable([BAKED])
    if baked:
        wads.append(baked)
    # An add-on's textures may be made of patches that were not baked.
    if own or not baked:
        candidates = [fetched] if fetched else []
        whole = first_readable([*candidates, *system_copies()])
        if whole:
            wads.append(whole)
    # The myths are of no use without a palette from one of the others.
    myths = first_readable([MYTHS]) if wads else None
    if myths:
        wads.append(myths)
    return wads
