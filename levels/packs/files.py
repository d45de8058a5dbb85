"""The files of a pack. A zip is read where it lies, and no name leads outside a pack."""

import io
import unicodedata
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path, PurePosixPath, PureWindowsPath

from levels.problems import BadFileError, Problem
from levels.toml.document import MAX_BYTES, read_bytes

MANIFEST = "pack.toml"
MAX_ZIP_BYTES, MAX_ZIP_ENTRIES, MAX_ZIP_UNPACKED = 32 * 2**20, 2000, 64 * 2**20
_ENTRY_MARK = b"PK\x01\x02"
_UTF8_NAMES = 1 << 11

FileReader = Callable[[str], bytes]  # by a name that `inside` has passed; raises `BadFileError`


def is_pack(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() == ".zip" or path.name.lower() == MANIFEST


def inside(name: str) -> str | None:
    """The name as a relative path, or None if it leads anywhere else."""
    path = PurePosixPath(name.replace("\\", "/"))
    leaves = path.is_absolute() or ".." in path.parts or PureWindowsPath(name).drive
    return None if leaves or not path.parts or "\0" in name else str(path)


def open_pack(path: Path) -> FileReader:
    if path.suffix.lower() == ".zip" and not path.is_dir():
        return _zip_reader(path)
    folder = path if path.is_dir() else path.parent

    def read(name: str) -> bytes:
        file = folder / name
        if not file.resolve().is_relative_to(folder.resolve()):
            raise _refusal(file, "it is a link that leads outside the pack; copy the file in")
        if file.exists() and not file.is_file():
            raise _refusal(file, "it is not a file; name a level file")
        return read_bytes(file)

    return read


def _refusal(path: Path, message: str) -> BadFileError:
    return BadFileError(str(path), [Problem(message)])


def _zip_reader(path: Path) -> FileReader:
    archive = _open_zip(path)
    entries = {_key(_name_of(entry)): entry for entry in archive.infolist()}
    manifests = [PurePosixPath(name) for name in entries if PurePosixPath(name).name == MANIFEST]
    tops = [one.parent for one in manifests if len(one.parts) <= 2 and one.parts[0] != "__macosx"]
    tops = [top for top in tops if not top.parts] or tops
    if len(tops) != 1:
        raise _refusal(path, f"it holds {len(tops)} packs; zip one folder that has a {MANIFEST}")

    def read(name: str) -> bytes:
        if (entry := entries.get(_key(str(tops[0] / name)))) is None:
            raise _refusal(path / name, "it is not in the zip; check the name")
        try:
            with archive.open(entry) as file:
                data = file.read(MAX_BYTES + 1)  # whatever size the zip claims for it
        except (zipfile.BadZipFile, zlib.error, OSError, EOFError, ValueError) as error:
            raise _refusal(path / name, "it is damaged; zip it again") from error
        except RuntimeError as error:
            cure = "zip it again, with no password and ordinary compression"
            raise _refusal(path / name, f"it cannot be unpacked; {cure}") from error
        if len(data) > MAX_BYTES:
            raise _refusal(path / name, "the file is over the limit of 1 MB; shorten it")
        return data

    return read


def _open_zip(path: Path) -> zipfile.ZipFile:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_ZIP_BYTES + 1)
    except OSError as error:
        raise _refusal(path, f"{error.strerror}; check the name") from error
    limit = f"it is over the limit of 32 MB, {MAX_ZIP_ENTRIES} files or 64 MB unpacked; zip less"
    if len(data) > MAX_ZIP_BYTES or data.count(_ENTRY_MARK) > MAX_ZIP_ENTRIES:
        raise _refusal(path, limit)
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise _refusal(path, "it is not a zip, or is cut short; copy it again") from error
    if sum(entry.file_size for entry in archive.infolist()) > MAX_ZIP_UNPACKED:
        raise _refusal(path, limit)
    plain = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # the others cannot be unpacked by parts
    if any(entry.compress_type not in plain for entry in archive.infolist()):
        raise _refusal(path, "it uses an unusual compression; zip it again with deflate")
    return archive


def _name_of(entry: zipfile.ZipInfo) -> str:
    """macOS and Info-ZIP write UTF-8 names without saying so."""
    try:
        flagged = entry.flag_bits & _UTF8_NAMES
        return entry.filename if flagged else entry.filename.encode("cp437").decode()
    except UnicodeError:
        return entry.filename


def _key(name: str) -> str:
    """As the file systems that zips come from compare names."""
    return str(PurePosixPath(unicodedata.normalize("NFC", name.replace("\\", "/")).casefold()))
