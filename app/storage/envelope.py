"""Holds what the stored files share: JSON with a format and a version, read within limits."""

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
# Values are limited too, because JSON takes far more room parsed than written.
MAX_RECORD_VALUES = 1_200_000
# This `wbits` makes zlib use the gzip wrapper, whose checksum catches damage.
GZIP = 31
_CHUNK = 256 * 1024


class CutShortError(DataError):
    """The file ends before its contents do."""


class Header(Struct):
    format: Any = None
    version: Any = None


def _is_too_big(data: bytes) -> bool:
    if len(data) <= MAX_RECORD_VALUES:
        return False
    if len(data) > MAX_RECORD_BYTES:
        return True
    # Every value follows one of these three characters, so this needs no parsing.
    values = data.count(b",") + data.count(b"[") + data.count(b"{")
    return values > MAX_RECORD_VALUES


def dump(path: Path, record: Any) -> bytes:
    """Return a record as JSON. One that `parse` would refuse is refused now, naming `path`."""
    data = encode(record)
    if _is_too_big(data):
        raise StorageError(f"Could not write {path}: the game is over the size limit.")
    return data


def parse(kind: type[T], data: bytes) -> T:
    """Decode JSON as the given type, or raise `DataError`."""
    if _is_too_big(data):
        raise DataError("it is over the size limit")
    return decode(kind, data)


def header(kind: str, version: int) -> dict[str, Any]:
    """Return the keys that every file of a kind, such as "save", begins with."""
    return {"format": f"hellcast-{kind}", "version": version}


def version_of(path: Path, data: bytes, kind: str, newest: int) -> int:
    """Return a file's version, or raise `StorageError` if it is of another kind or too new."""
    found = parse(Header, data)
    if found.format != f"hellcast-{kind}" or type(found.version) is not int or found.version < 1:
        raise StorageError(f"{path} is not a Hellcast {kind} file.")
    if found.version > newest:
        raise StorageError(
            f"{path} is from a newer Hellcast (format {found.version}); upgrade to open it."
        )
    return found.version


def unpacked(path: Path, limit: int) -> Iterator[bytes]:
    """Yield a gzip file's contents a piece at a time, and refuse more than `limit` bytes."""
    stream = zlib.decompressobj(GZIP)
    total = 0
    with path.open("rb") as file:
        while not stream.eof:
            packed = stream.unconsumed_tail or file.read(_CHUNK)
            piece = stream.decompress(packed, _CHUNK)
            total += len(piece)
            if total > limit or file.tell() > limit:
                raise DataError(f"it unpacks to over the limit of {limit // 2**20} MB")
            if not (packed or piece):
                raise CutShortError("it is cut short")
            yield piece


@contextmanager
def reading(path: Path, kind: str) -> Iterator[None]:
    """Turn whatever is wrong with a file into a `StorageError` with one clear message."""
    try:
        yield
    except OSError as error:
        raise StorageError(f"Could not read {path}: {error.strerror}.") from error
    except zlib.error as error:
        raise StorageError(f"{path} is damaged, or is not a Hellcast {kind} file.") from error
    except DataError as error:
        raise StorageError(f"{path} cannot be opened: {error}.") from error
