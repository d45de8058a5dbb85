"""Keeps the route of the fastest run on each level and difficulty, for its ghost to follow."""

import hashlib
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from app.model.fingerprints import design_digest
from app.model.route import Footstep, Route
from app.model.run import Run
from app.storage import envelope
from app.storage.files import Slot, data_folder, find_slot, write_atomically
from core.base.codec import encode, to_plain
from core.level import Level

VERSION = 1


@dataclass(frozen=True)
class Ghost:
    # This is the design digest of its map. In endless mode, many maps share one key.
    design: str
    route: Annotated[tuple[Footstep, ...], Meta(min_length=1)]


def read_ghost(path: Path) -> Ghost:
    """Open a ghost's file, or raise `StorageError`."""
    with envelope.reading(path, "ghost"):
        data = b"".join(envelope.unpacked(path, envelope.MAX_RECORD_BYTES))
        envelope.version_of(path, data, "ghost", VERSION)
        return envelope.parse(Ghost, data)


def load_ghost(run: Run, level: Level) -> tuple[Route, list[str]]:
    """Return the fastest route on this map, if there is one, and why any file was left alone."""
    slot = _find(run, level)
    return _route_on(level, slot.content), slot.passed_over


def record_ghost(run: Run, level: Level, route: Route) -> list[str]:
    """Store a route unless a faster one is kept, and return why any file was left alone."""
    slot = _find(run, level)
    kept = _route_on(level, slot.content)
    if not kept or route[-1].tick < kept[-1].tick:
        ghost = Ghost(design_digest(level), tuple(route))
        data = envelope.dump(slot.path, envelope.header("ghost", VERSION) | to_plain(ghost))
        write_atomically(slot.path, zlib.compress(data, wbits=envelope.GZIP))
    return slot.passed_over


def _find(run: Run, level: Level) -> Slot[Ghost]:
    # A key may hold any text, so the file is named by a digest of it.
    name = hashlib.sha256(encode([run.score_key(level), run.difficulty])).hexdigest()[:16]
    return find_slot(data_folder() / "ghosts" / f"{name}.ghost", read_ghost)


def _route_on(level: Level, ghost: Ghost | None) -> Route:
    return ghost.route if ghost and ghost.design == design_digest(level) else ()
