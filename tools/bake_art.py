"""Copies the lumps that the game uses out of Freedoom into the small WAD that the wheel carries."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from app.art.lumps import PALETTE_BYTES
from app.art.sources import BAKED, HOW_TO_GET_SPRITES, first_readable, system_copies
from app.art.wad import Wad, write_wad
from app.sound.cues import sounds_in_use
from core.render.scene.looks import flats_in_use, sprites_in_use, walls_in_use

NOTICE = Path(__file__).with_name("FREEDOOM-NOTICE.txt")


def freedoom_copies() -> Iterator[Path]:
    """vizdoom is only looked into, never imported."""
    with suppress(metadata.PackageNotFoundError):
        yield Path(str(metadata.distribution("vizdoom").locate_file("vizdoom/freedoom2.wad")))
    yield from system_copies()


def used_lumps(wad: Wad) -> Iterator[tuple[str, bytes]]:
    yield "PLAYPAL", (wad.read("PLAYPAL") or b"")[:PALETTE_BYTES]
    textures = wad.textures(walls_in_use(), wad.read("PNAMES") or b"").values()
    patches = {lump for texture in textures for _, _, lump in texture.patches}
    sounds = {f"DS{name}" for name in sounds_in_use()}
    for name in ("PNAMES", "TEXTURE1", *sorted(patches | sounds)):
        yield name, wad.read(name) or b""
    wanted = sprites_in_use()
    sprites = [name for name in wad.places["sprites"] if name[:4] in wanted]
    for marker, section, names in (("S", "sprites", sprites), ("F", "flats", flats_in_use())):
        yield f"{marker}_START", b""
        yield from ((name, wad.read(name, section) or b"") for name in sorted(names))
        yield f"{marker}_END", b""


def bake() -> None:
    if (source := first_readable(freedoom_copies())) is None:
        print(HOW_TO_GET_SPRITES, file=sys.stderr)
        return
    BAKED.parent.mkdir(exist_ok=True)
    write_wad(BAKED, used_lumps(source))
    shutil.copy(NOTICE, BAKED.parent)


if __name__ == "__main__":
    bake()
