"""Tells a pack from a level, and opens it whether it is a folder or a zip."""

from collections.abc import Callable
from pathlib import Path

from levels.packs.folder import FolderPack, is_file, is_folder, manifest_in, pack_folder
from levels.packs.names import MANIFEST
from levels.packs.zipped import ZipPack, zip_has_manifest

# It takes a name that `inside` has passed, and returns the file's bytes or raises `BadFileError`.
FileReader = Callable[[str], bytes]


def is_pack(path: Path) -> bool:
    """Return whether the path is meant as a pack, rather than as a level. It may not be one."""
    return is_folder(path) or _is_zip(path) or is_manifest(path)


def is_manifest(path: Path) -> bool:
    return path.name.lower() == MANIFEST


def holds_pack(path: Path) -> bool:
    """Return whether a folder or a zip has a manifest, looking at nothing but its list of names."""
    if is_folder(path):
        return manifest_in(pack_folder(path)) is not None
    return _is_zip(path) and is_file(path) and zip_has_manifest(path)


def open_pack(path: Path) -> FileReader:
    """Return a reader for the pack at this path, which is its folder, its zip or its manifest."""
    if is_folder(path):
        return FolderPack(pack_folder(path)).read
    if _is_zip(path):
        return ZipPack(path).read
    return FolderPack(path.parent).read


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"
