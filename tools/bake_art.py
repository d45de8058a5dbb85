"""Makes the WADs that the wheel carries: the myths, and what the game uses of Freedoom."""

import hashlib
import sys
import tempfile
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from app.art.fetch import fetch_freedoom
from app.art.lumps import PALETTE_BYTES
from app.art.sources import (
    BAKED,
    FREEDOOM,
    HOW_TO_GET_SPRITES,
    MYTHS,
    first_readable,
    system_copies,
)
from app.art.wad import Wad, WadError, write_wad
from app.sound.cues import sounds_in_use
from app.sound.music.tracks import music_in_use
from core.render.scene.looks import (
    MODELLED,
    flats_in_use,
    pictures_in_use,
    sprites_in_use,
    walls_in_use,
)
from tools.myths import sprites
from tools.props import sprites as props

# This lists what was asked of Freedoom, so that the same need not be baked again.
STAMP = BAKED.with_name("contents.txt")


def bake() -> None:
    """Make each WAD that is missing or out of date."""
    BAKED.parent.mkdir(exist_ok=True)
    bake_myths()
    bake_freedoom()


def bake_myths() -> None:
    """Draw the myths and the props, unless their models are as they were the last time."""
    recipe = hashlib.sha256()
    for folder in ("myths", "props"):
        for model in sorted(Path(__file__).with_name(folder).glob("*.py")):
            recipe.update(model.read_bytes())
    recipe.update(repr(MODELLED).encode())
    stamp = MYTHS.with_suffix(".txt")
    if not _is_current(MYTHS, stamp, recipe.hexdigest()):
        _replace(MYTHS, chain(sprites.lumps(), props.lumps()), stamp, recipe.hexdigest())


def bake_freedoom() -> None:
    """Copy out what the game uses of Freedoom.

    A failure is only reported, because the game runs without art, and says how to get it.
    """
    wanted = _wanted()
    if _is_current(BAKED, STAMP, wanted):
        return
    with tempfile.TemporaryDirectory() as folder:
        fetched = Path(folder, FREEDOOM)
        try:
            fetched.write_bytes(fetch_freedoom())
        except (WadError, OSError) as error:
            print(error, file=sys.stderr)
        source = first_readable([fetched, *system_copies()])
        if source is None:
            print(HOW_TO_GET_SPRITES, file=sys.stderr)
            return
        _replace(BAKED, used_lumps(source), STAMP, wanted)


def _is_current(wad: Path, stamp: Path, recipe: str) -> bool:
    return wad.exists() and stamp.exists() and stamp.read_text() == recipe


def _replace(wad: Path, lumps: Iterable[tuple[str, bytes]], stamp: Path, recipe: str) -> None:
    """Write a WAD and its stamp as new files, since installers may hard-link the old ones."""
    contents = list(lumps)
    # The stamp goes first and returns last, so that an interrupted bake is done again.
    stamp.unlink(missing_ok=True)
    wad.unlink(missing_ok=True)
    write_wad(wad, contents)
    stamp.write_text(recipe)


def used_lumps(wad: Wad) -> Iterator[tuple[str, bytes]]:
    """Yield the name and the bytes of each lump that the game uses, with the sections' markers."""
    # PLAYPAL holds fourteen palettes, of which the game uses the first.
    yield "PLAYPAL", _read(wad, "PLAYPAL")[:PALETTE_BYTES]
    patches: set[str] = set()
    for texture in wad.textures(walls_in_use(), _read(wad, "PNAMES")).values():
        patches.update(lump for _, _, lump in texture.patches)
    for name in ("PNAMES", "TEXTURE1", *sorted(patches | _unsectioned_lumps())):
        yield name, _read(wad, name)
    wanted_sprites = sprites_in_use()
    frames = [name for name in wad.places["sprites"] if name[:4] in wanted_sprites]
    yield from _section(wad, "S", "sprites", frames)
    yield from _section(wad, "F", "flats", flats_in_use())


def _section(
    wad: Wad, marker: str, section: str, names: Iterable[str]
) -> Iterator[tuple[str, bytes]]:
    yield f"{marker}_START", b""
    for name in sorted(names):
        yield name, _read(wad, name, section)
    yield f"{marker}_END", b""


def _read(wad: Wad, name: str, section: str = "") -> bytes:
    return wad.read(name, section) or b""


def _unsectioned_lumps() -> set[str]:
    sounds = {f"DS{name}" for name in sounds_in_use()}
    return {*sounds, *pictures_in_use(), *music_in_use()}


def _wanted() -> str:
    """Return the names of all that the game uses, with a line for each kind."""
    kinds = (sprites_in_use(), walls_in_use(), flats_in_use(), _unsectioned_lumps())
    return "".join(" ".join(sorted(names)) + "\n" for names in kinds)


if __name__ == "__main__":
    bake()
