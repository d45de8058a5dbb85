"""Checks, before long work begins, that its results can be written."""

import os
import secrets
from collections.abc import Iterable
from pathlib import Path

from app.storage.files import StorageError, exists, mode_for


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path] = ()) -> None:
    """Refuse a file that cannot be written, is named twice or is an input. It changes nothing."""
    taken = {os.path.realpath(path): "it is one of the files to be read" for path in inputs}
    for path in filter(None, outputs):
        real = os.path.realpath(path)
        if real in taken:
            raise StorageError(f"Cannot write {path}: {taken[real]}; give another name")
        # A slip such as `--csv class/*.py` must not cost a student's work.
        if path.suffix.lower() in (".py", ".toml"):
            raise StorageError(f"{path} is the name of a program or a level; give another to write")
        taken[real] = "it is named for two outputs"
        if exists(path) and not path.is_file():
            raise StorageError(f"Cannot write {path}: it is a folder or a device; name a file")
        try:
            mode_for(path)
            _try_writing_in(Path(real).parent)
        except OSError as error:
            raise StorageError(f"Cannot write {path}: {error.strerror}") from error


def check_output_folder(folder: Path) -> None:
    """Refuse a folder that cannot be made or written in. It changes nothing."""
    if exists(folder) and not folder.is_dir():
        raise StorageError(f"{folder} is not a folder; name one to write in")
    try:
        _try_writing_in(folder.absolute())
    except OSError as error:
        raise StorageError(f"Cannot write in {folder}: {error.strerror}") from error


def _try_writing_in(folder: Path) -> None:
    """Make and remove a file in the folder or, if that is yet to be made, in the nearest above."""
    nearest = next((one for one in (folder, *folder.parents) if exists(one)), folder)
    probe = nearest / f".{secrets.token_hex(8)}.tmp"
    probe.touch(exist_ok=False)
    probe.unlink()
