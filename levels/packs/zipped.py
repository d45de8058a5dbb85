"""Reads the files of a pack from a zip, within limits."""

import io
import zipfile
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PurePosixPath

from levels.packs.names import MAC_METADATA, MANIFEST, as_path, folded
from levels.problems import bad_file
from levels.toml.document import MAX_BYTES, TOO_LARGE, unreadable

MAX_ZIP_BYTES = 32 * 2**20
MAX_ZIP_ENTRIES = 2000
MAX_ZIP_UNPACKED_BYTES = 64 * 2**20

_ENTRY_SIGNATURE = b"PK\x01\x02"  # Each entry of a zip's directory starts with it.
_UTF8_FLAG = 1 << 11
# The other methods cannot be unpacked a part at a time, so a small file could fill the memory.
_SAFE_COMPRESSION = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_NOT_A_ZIP = (zipfile.BadZipFile, ValueError, NotImplementedError)
_ZIP_TOO_LARGE = (
    f"it is over the limit of 32 MB, {MAX_ZIP_ENTRIES} files or 64 MB unpacked; zip less"
)
_ZIP_CODE_PAGE = (
    "the zip's file names are in an old Windows code page, not UTF-8, so this one cannot be "
    "found; zip it again with UTF-8 names, or name the files in ASCII"
)


class ZipPack:
    """A zip, which is read in memory and never unpacked to the disk."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._archive = _open_zip(path)
        entries = self._archive.infolist()
        self._by_name = {as_path(_name_of(entry)): entry for entry in entries}
        self._by_folded_name = {folded(_name_of(entry)): entry for entry in entries}
        roots = _pack_roots(map(_name_of, entries))
        if len(roots) != 1:
            cure = f"zip one folder that has a {MANIFEST}"
            raise bad_file(path, f"it holds {len(roots)} packs; {cure}")
        self._root = roots[0]

    def read(self, name: str) -> bytes:
        source = self._path / name
        try:
            with self._archive.open(self._entry(name)) as file:
                data = file.read(MAX_BYTES + 1)  # The size that the zip claims may be false.
        except (zipfile.BadZipFile, zlib.error, OSError, EOFError, ValueError) as error:
            raise bad_file(source, "it is damaged; zip it again") from error
        except RuntimeError as error:
            cure = "zip it again, with no password and ordinary compression"
            raise bad_file(source, f"it cannot be unpacked; {cure}") from error
        if len(data) > MAX_BYTES:
            raise bad_file(source, TOO_LARGE)
        return data

    def _entry(self, name: str) -> zipfile.ZipInfo:
        wanted = self._root / name
        entry = self._by_name.get(wanted) or self._by_folded_name.get(folded(str(wanted)))
        if entry is not None:
            return entry
        if not name.isascii() and any(map(self._is_in_code_page, self._archive.infolist())):
            raise bad_file(self._path / name, _ZIP_CODE_PAGE)
        raise bad_file(self._path / name, "it is not in the zip; check the name")

    def _is_in_code_page(self, entry: zipfile.ZipInfo) -> bool:
        """Return whether the entry's name is not UTF-8. The name of the top folder is ignored."""
        parts = as_path(entry.filename).parts[len(self._root.parts) :]
        return _utf8_name(entry) is None and not "".join(parts).isascii()


def zip_has_manifest(path: Path) -> bool:
    """Return whether a zip within the limit of size lists one pack. Only its directory is read."""
    with suppress(OSError, *_NOT_A_ZIP):
        if path.stat().st_size <= MAX_ZIP_BYTES:
            with zipfile.ZipFile(path) as archive:
                return len(_pack_roots(archive.namelist())) == 1
    return False


def _open_zip(path: Path) -> zipfile.ZipFile:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_ZIP_BYTES + 1)
    except OSError as error:
        raise unreadable(path, error) from error
    if len(data) > MAX_ZIP_BYTES or data.count(_ENTRY_SIGNATURE) > MAX_ZIP_ENTRIES:
        raise bad_file(path, _ZIP_TOO_LARGE)
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except _NOT_A_ZIP as error:
        raise bad_file(path, "it is not a zip, or is cut short; copy it again") from error
    if sum(entry.file_size for entry in archive.infolist()) > MAX_ZIP_UNPACKED_BYTES:
        raise bad_file(path, _ZIP_TOO_LARGE)
    if any(entry.compress_type not in _SAFE_COMPRESSION for entry in archive.infolist()):
        raise bad_file(path, "it uses an unusual compression; zip it again with deflate")
    return archive


def _pack_roots(names: Iterable[str]) -> list[PurePosixPath]:
    """Return the top of a zip if it has a manifest, or else each folder at the top that has one."""
    roots = {}
    for name in names:
        if not name.lower().endswith(MANIFEST):
            continue
        path = as_path(name)
        if path.name.lower() != MANIFEST:
            continue
        if len(path.parts) == 1:
            return [path.parent]
        if len(path.parts) == 2 and path.parts[0].lower() != MAC_METADATA:
            roots[folded(path.parts[0])] = path.parent
    return list(roots.values())


def _name_of(entry: zipfile.ZipInfo) -> str:
    """Return the entry's name. One that is not UTF-8 is read in the format's own code page, 437."""
    return _utf8_name(entry) or entry.filename


def _utf8_name(entry: zipfile.ZipInfo) -> str | None:
    if entry.flag_bits & _UTF8_FLAG:
        return entry.filename
    try:  # macOS and Info-ZIP write UTF-8 without setting the flag.
        return entry.filename.encode("cp437").decode()
    except UnicodeError:
        return None
