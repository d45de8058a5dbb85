"""JSON that says what it is and which version, read within limits."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct

from app.storage.files import StorageError
from core.base.codec import DataError, decode, encode

T = TypeVar("T")

MAX_RECORD_BYTES = 16 * 1024 * 1024
MAX_RECORD_VALUES = 1_200_000  # JSON takes far more room parsed than written
GZIP = 31  # zlib's name for the gzip wrapper, whose checksum catches damage
_CHUNK = 256 * 1024


class CutShortError(DataError):
    """The file ends before its contents do."""


class Header(Struct):
    format: Any = None
    version: Any = None


def _is_too_big(data: bytes) -> bool:
    if len(data) <= MAX_RECORD_VALUES:
        return False
    return len(data) > MAX_RECORD_BYTES or sum(map(data.count, b",[{")) > MAX_RECORD_VALUES


def dump(path: Path, record: Any) -> bytes:
    """Refuses what `parse` would."""
    if _is_too_big(data := encode(record)):
        raise StorageError(f"Could not write {path}: the game is over the size limit.")
    return data


def parse(kind: type[T], data: bytes) -> T:
    if _is_too_big(data):
        raise DataError("it is over the size limit")
    return decode(kind, data)


def header(kind: str, version: int) -> dict[str, Any]:
    return {"format": f"hellcast-{kind}", "version": version}


def version_of(path: Path, data: bytes, kind: str, newest: int) -> int:
    found = parse(Header, data)
    if found.format != f"hellcast-{kind}" or type(found.version) is not int or found.version < 1:
        raise StorageError(f"{path} is not a Hellcast {kind} file.")
    if found.version > newest:
        raise StorageError(
            f"{path} is from a newer Hellcast (format {found.version}); upgrade to open it."
        )
    return found.version


def unpacked(path: Path, limit: int) -> Iterator[bytes]:
    """A gzip file's contents, a piece at a time."""
    stream, total = zlib.decompressobj(GZIP), 0
    with path.open("rb") as file:
        while not stream.eof:
            packed = stream.unconsumed_tail or file.read(_CHUNK)
            piece = stream.decompress(packed, _CHUNK)
            if (total := total + len(piece)) > limit or file.tell() > limit:
                raise DataError(f"it unpacks to over the limit of {limit // 2**20} MB")
            if not (packed or piece):
                raise CutShortError("it is cut short")
            yield piece


@contextmanager
def reading(path: Path, kind: str) -> Iterator[None]:
    """Turns whatever is wrong with a file into one clear message."""
    try:
        yield
    except OSError as error:
        raise StorageError(f"Could not read {path}: {error.strerror}.") from error
    except zlib.error as error:
        raise StorageError(f"{path} is damaged, or is not a Hellcast {kind} file.") from error
    except DataError as error:
        raise StorageError(f"{path} cannot be opened: {error}.") from error
