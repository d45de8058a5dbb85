"""Makes the WADs that the wheel carries: the myths, and what the game uses of Freedoom."""

import hashlib
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from app.art.fetch import fetch_freedoom
from app.art.lumps import PALETTE_BYTES
from app.art.sources import BAKED, HOW_TO_GET_SPRITES, MYTHS, first_readable, system_copies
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

# This file lists what was asked of Freedoom, so that the same art is not baked again.
STAMP = BAKED.with_name("contents.txt")


def _plain_lumps() -> set[str]:
    """Return the names of the sounds, pictures and tunes, which belong to no section of the WAD."""
    return {*(f"DS{name}" for name in sounds_in_use()), *pictures_in_use(), *music_in_use()}


def _wanted() -> str:
    """Return the name of everything that the game uses, as the stamp holds it."""
    kinds = (sprites_in_use(), walls_in_use(), flats_in_use(), _plain_lumps())
    return "".join(" ".join(sorted(names)) + "\n" for names in kinds)


def used_lumps(wad: Wad) -> Iterator[tuple[str, bytes]]:
    """Yield the name and the data of each lump that the game uses, in a WAD's order."""
    yield "PLAYPAL", (wad.read("PLAYPAL") or b"")[:PALETTE_BYTES]
    textures = wad.textures(walls_in_use(), wad.read("PNAMES") or b"").values()
    patches = {lump for texture in textures for _, _, lump in texture.patches}
    for name in ("PNAMES", "TEXTURE1", *sorted(patches | _plain_lumps())):
        yield name, wad.read(name) or b""
    wanted = sprites_in_use()
    frames = [name for name in wad.places["sprites"] if name[:4] in wanted]
    for marker, section, names in (("S", "sprites", frames), ("F", "flats", flats_in_use())):
        yield f"{marker}_START", b""
        for name in sorted(names):
            yield name, wad.read(name, section) or b""
        yield f"{marker}_END", b""


def bake() -> None:
    BAKED.parent.mkdir(exist_ok=True)
    bake_myths()
    bake_freedoom()


def bake_myths() -> None:
    """Draw the myths, unless their models and frames are the same as at the last bake."""
    recipe = hashlib.sha256()
    for model in sorted(Path(__file__).with_name("myths").glob("*.py")):
        recipe.update(model.read_bytes())
    recipe.update(repr(MODELLED).encode())
    stamp = MYTHS.with_suffix(".txt")
    if MYTHS.exists() and stamp.exists() and stamp.read_text() == recipe.hexdigest():
        return
    write_wad(MYTHS, sprites.lumps())
    stamp.write_text(recipe.hexdigest())


def bake_freedoom() -> None:
    """Copy what the game uses of Freedoom. The game runs without it, so a failure only warns."""
    if BAKED.exists() and STAMP.exists() and STAMP.read_text() == _wanted():
        return
    with tempfile.TemporaryDirectory() as folder:
        fetched = Path(folder, "freedoom2.wad")
        try:
            fetched.write_bytes(fetch_freedoom())
        except (WadError, OSError) as error:
            print(error, file=sys.stderr)
        source = first_readable((fetched, *system_copies()))
        if source is None:
            print(HOW_TO_GET_SPRITES, file=sys.stderr)
            return
        write_wad(BAKED, used_lumps(source))
        STAMP.write_text(_wanted())


if __name__ == "__main__":
    bake()
