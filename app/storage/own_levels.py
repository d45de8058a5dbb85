"""Finds the user's levels and packs, in the game's own folder for them and in the current one."""

import re
from contextlib import suppress
from pathlib import Path

from app.storage.files import data_folder, matching
from levels.packs.files import holds_pack, is_manifest
from levels.packs.folder import is_file
from levels.problems import BadFileError
from levels.toml.document import decode_text, read_bytes

MOST_LOOKED_AT = 300  # Only this many entries of a folder are opened, so that the menu is quick.
_HAS_MAP = re.compile(r"^\W*map\W*=", re.MULTILINE | re.IGNORECASE)


def levels_folder() -> Path:
    return data_folder() / "levels"


def own_levels() -> list[Path]:
    """Return each level or pack once, even if two paths lead to it."""
    found: dict[Path, Path] = {}
    for folder in (levels_folder(), Path()):
        for path in matching(folder, "[!.]*")[:MOST_LOOKED_AT]:
            if _is_playable(path):
                found.setdefault(path.resolve(), path)
    return list(found.values())


def _is_playable(path: Path) -> bool:
    if path.suffix.lower() == ".toml" and is_file(path):
        return is_manifest(path) or _has_map(path)
    return holds_pack(path)


def _has_map(path: Path) -> bool:
    """A level with mistakes in it is still listed, so the file is searched and not parsed."""
    with suppress(BadFileError):
        text = decode_text(read_bytes(path), str(path))
        return _HAS_MAP.search(text) is not None
    return False
