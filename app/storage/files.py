"""Says where files are kept, and writes them so that nothing is lost."""

import errno
import os
import secrets
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, Generic, TypeVar

import platformdirs

T = TypeVar("T")
# The names of a file's spares are numbered from 2 up to just below this.
MOST_SPARES = 20
NEW_FILE_MODE = 0o644


class StorageError(Exception):
    """A file cannot be read or written. The text is for the player, and names the file."""


def _folder(usual: Callable[..., Path]) -> Path:
    """Return HELLCAST_HOME if it is set, and otherwise the platform's usual folder."""
    # Path.expanduser would raise where the user has no home.
    home = os.path.expanduser(os.environ.get("HELLCAST_HOME", ""))  # noqa: PTH111
    return Path(home) if home else usual("hellcast", appauthor=False)


def config_folder() -> Path:
    return _folder(platformdirs.user_config_path)


def data_folder() -> Path:
    return _folder(platformdirs.user_data_path)


def log_folder() -> Path:
    return _folder(platformdirs.user_log_path)


def exists(path: Path) -> bool:
    return os.path.exists(path)  # noqa: PTH110 (Path.exists raises on a locked folder)


def stamp_of(path: Path) -> tuple[int, ...]:
    """Return a value that changes when the file does. It is empty if the file is missing."""
    with suppress(OSError):
        found = path.stat()
        return found.st_mtime_ns, found.st_size, found.st_ino
    return ()


def matching(folder: Path, pattern: str) -> list[Path]:
    """Return the folder's files that match, or none if it is missing or locked."""
    with suppress(OSError):
        return sorted(folder.glob(pattern))
    return []


def mode_for(path: Path) -> int:
    """Return the permissions to write with, or refuse a read-only file, as a rename would not."""
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return NEW_FILE_MODE
    if not (mode & stat.S_IWUSR and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, "it is read-only")
    return mode


def write_atomically(path: Path, data: bytes) -> None:
    """Write a file so that, whatever happens, it is either all old or all new."""
    with replacing(path) as file:
        file.write(data)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yield a file to write, which takes the place of `path` only if no exception is raised."""
    temporary = None
    try:
        # A link, as into someone's dotfiles, stays a link.
        path = Path(os.path.realpath(path))
        mode = mode_for(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        # On Windows, tempfile takes a forbidden folder for a clash of names and tries for ever.
        temporary = path.parent / f".{secrets.token_hex(8)}.tmp"
        temporary.touch(mode=0o600, exist_ok=False)
        with temporary.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        temporary.chmod(mode)
        temporary.replace(path)
    except OSError as error:
        raise StorageError(f"Could not write {path}: {error.strerror}") from error
    finally:
        if temporary:
            with suppress(OSError):  # If all went well, it has gone already.
                temporary.unlink()


@dataclass
class Slot(Generic[T]):
    """A path that is safe to write to, what it holds now, and why any others were left alone."""

    path: Path
    content: T | None
    passed_over: list[str]


def find_slot(path: Path, read: Callable[[Path], T]) -> Slot[T]:
    """Return the first of `name`, `name-2` and so on that is missing or that `read` can open.

    In this way a file that is damaged, or is from a newer release, is never written over.
    """
    passed_over: list[str] = []
    for number in range(1, MOST_SPARES):
        candidate = path.with_stem(f"{path.stem}-{number}") if number > 1 else path
        if not exists(candidate):
            return Slot(candidate, None, passed_over)
        try:
            return Slot(candidate, read(candidate), passed_over)
        except StorageError as error:
            passed_over.append(f"{error} It has been kept.")
    raise StorageError(f"{path.parent} holds too many unreadable files; move them away.")
