"""Finds the user's levels and packs: in the game's own folder for them, and in the current one."""

import re
from contextlib import suppress
from pathlib import Path

from app.storage.files import data_folder, exists, matching
from levels.packs.files import MANIFEST, open_pack
from levels.problems import BadFileError
from levels.toml.document import decode_text, read_bytes

MOST_LOOKED_AT = 300  # in a folder
QUICK_ZIP_BYTES = 4 * 2**20  # a larger one is seldom a pack, and is not opened just to see
_HAS_MAP = re.compile(r"^\W*map\W*=", re.MULTILINE | re.IGNORECASE)


def levels_folder() -> Path:
    return data_folder() / "levels"


def own_levels() -> list[Path]:
    found: dict[Path, Path] = {}
    for folder in (levels_folder(), Path()):
        for path in filter(_is_playable, matching(folder, "[!.]*")[:MOST_LOOKED_AT]):
            found.setdefault(path.resolve(), path)
    return list(found.values())


def _is_playable(path: Path) -> bool:
    with suppress(BadFileError, OSError):
        if path.is_dir():
            return exists(path / MANIFEST)
        if path.is_file() and path.suffix.lower() == ".zip":
            return path.stat().st_size <= QUICK_ZIP_BYTES and bool(open_pack(path))
        if path.is_file() and path.suffix.lower() == ".toml":
            return path.name == MANIFEST or bool(_HAS_MAP.search(decode_text(read_bytes(path), "")))
    return False
