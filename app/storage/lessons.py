"""Keeps the names of the lessons that have been passed."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from app.storage import envelope
from app.storage.files import StorageError, data_folder, find_slot, matching, write_atomically

VERSION = 1


@dataclass(frozen=True)
class _Progress:
    passed: list[str]


def read_passed(path: Path) -> set[str]:
    with envelope.reading(path, "lessons"), path.open("rb") as file:
        data = file.read(envelope.MAX_RECORD_BYTES + 1)
        envelope.version_of(path, data, "lessons", VERSION)
        return set(envelope.parse(_Progress, data).passed)


def _find() -> tuple[Path, set[str], list[str]]:
    """Return the file to write to, the lessons passed, and why any file was left alone."""
    slot = find_slot(data_folder() / "lessons.json", read_passed)
    passed = slot.content or set()
    # A spare is merged in, since it outlives the damaged file that it stood in for.
    for spare in matching(slot.path.parent, "lessons-*.json"):
        with suppress(StorageError):
            passed |= read_passed(spare)
    return slot.path, passed, slot.passed_over


def load_passed() -> tuple[set[str], list[str]]:
    """Return the names of the lessons passed, and whatever went wrong in reading them."""
    try:
        _, passed, passed_over = _find()
    except StorageError as error:
        return set(), [str(error)]
    return passed, passed_over


def record_pass(name: str) -> list[str]:
    """Store that a lesson has been passed, and return whatever went wrong in doing so."""
    try:
        # The file is read afresh, because another game may have written to it.
        path, passed, passed_over = _find()
        record = envelope.header("lessons", VERSION) | {"passed": sorted(passed | {name})}
        write_atomically(path, envelope.dump(path, record))
    except StorageError as error:
        return [str(error)]
    return passed_over
