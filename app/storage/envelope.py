"""JSON that says what it is and which version, read within limits."""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from app.storage.files import StorageError
from core.base.codec import DataError

MAX_RECORD_BYTES = 16 * 1024 * 1024
MAX_RECORD_VALUES = 1_200_000  # JSON takes far more room parsed than written
GZIP = 31  # zlib's name for the gzip wrapper, whose checksum catches damage
_CHUNK = 256 * 1024


class CutShortError(DataError):
    """The file ends before its contents do."""


def dump(record: Any) -> bytes:
    return json.dumps(record, separators=(",", ":")).encode()


def parse(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_RECORD_BYTES or sum(map(data.count, b",[{")) > MAX_RECORD_VALUES:
        raise DataError("it is over the size limit")
    try:
        record = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise DataError("it is not valid JSON") from error
    if not isinstance(record, dict):
        raise DataError("it holds something else")
    return record


def header(kind: str, version: int) -> dict[str, Any]:
    return {"format": f"hellcast-{kind}", "version": version}


def check_header(path: Path, record: dict[str, Any], kind: str, newest: int) -> None:
    version = record.get("version")
    if record.get("format") != f"hellcast-{kind}" or type(version) is not int or version < 1:
        raise StorageError(f"{path} is not a Hellcast {kind} file.")
    if version > newest:
        raise StorageError(
            f"{path} is from a newer Hellcast (format {version}); upgrade to open it."
        )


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
