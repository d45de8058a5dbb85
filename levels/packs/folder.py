"""Reads the files of a pack from a folder. No link leads outside it."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PurePosixPath

from levels.packs.names import MAC_METADATA, MANIFEST, folded
from levels.problems import bad_file
from levels.toml.document import read_bytes

_FOLDER_CODE_PAGE = (
    "some file names in this folder are in an old code page, not UTF-8, so this one cannot be "
    "found; rename the files"
)


class FolderPack:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def read(self, name: str) -> bytes:
        try:
            os.fsencode(name)
        except UnicodeEncodeError as error:
            message = "this system's locale cannot spell the name; use a UTF-8 locale, or a zip"
            raise bad_file(self._folder / name, message) from error
        file = self._folder
        for part in PurePosixPath(name).parts:
            file = _find(file, part)
        if not _real(file).is_relative_to(_real(self._folder)):
            raise bad_file(file, "it is a link that leads outside the pack; copy the file in")
        if os.path.exists(file) and not is_file(file):  # noqa: PTH110 (see `is_folder`)
            raise bad_file(file, "it is not a file; name a level file")
        return read_bytes(file)


def _find(folder: Path, name: str) -> Path:
    """Return the path of what the name means in this folder. It may not exist."""
    if os.path.lexists(folder / name):
        return folder / name
    names = _names_in(folder)
    matches = _matches(names, name)
    if len(matches) > 1:
        message = f'it could mean "{matches[0]}" or "{matches[1]}"; spell it as one of them'
        raise bad_file(folder / name, message)
    if matches:
        return folder / matches[0]
    if not name.isascii() and not all(map(_is_utf8, names)):
        raise bad_file(folder / name, _FOLDER_CODE_PAGE)
    return folder / name


def pack_folder(folder: Path) -> Path:
    """Return the folder itself, or the pack that is all it holds, as unzipping often leaves one."""
    names = [
        name
        for name in _names_in(folder)
        if not name.startswith(".") and name.lower() != MAC_METADATA
    ]
    if len(names) == 1 and manifest_in(folder / names[0]):
        return folder / names[0]
    return folder


def manifest_in(folder: Path) -> Path | None:
    """Return the folder's pack.toml, in whatever letter case it has, or None."""
    for name in (MANIFEST, *_matches(_names_in(folder), MANIFEST)):
        if is_file(folder / name):
            return folder / name
    return None


def _matches(names: Iterable[str], wanted: str) -> list[str]:
    key = folded(wanted)
    return sorted(name for name in names if folded(name) == key)


def _names_in(folder: Path) -> list[str]:
    with suppress(OSError):
        return [path.name for path in folder.iterdir()]
    return []


def _is_utf8(name: str) -> bool:
    """Python gives each byte of a file's name that it cannot decode as a lone surrogate."""
    return not any("\ud800" <= character <= "\udfff" for character in name)


def is_folder(path: Path) -> bool:
    # Path's own tests raise on a locked folder or a name that is too long.
    return os.path.isdir(path)  # noqa: PTH112


def is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 (see `is_folder`)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # Path.resolve raises on a loop of links.
