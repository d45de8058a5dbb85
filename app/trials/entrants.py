"""Finds and reads the agents that a trial is to rank."""

import glob
import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from app.model.errors import ScriptError, UsageError
from app.scripting import arguments
from app.scripting.arguments import File
from app.scripting.source import Source
from app.storage.files import exists

MOST_AGENTS = 1000


class Entrant(NamedTuple):
    """An agent or, with no source, the built-in bot."""

    source: Source | None
    forfeit: str | None = None  # Its file cannot be read, so it loses every run with this error.


def read_entrants(agents: File | Iterable[File] | None) -> list[Entrant]:
    """Return an entrant for each file, once, in the order given. No agent means the bot."""
    if agents is None:
        return [Entrant(None)]
    files: dict[Path, str] = {}
    for given in arguments.as_list(agents):
        for file in files_meant_by("agent", given):
            files.setdefault(Path(file).absolute(), file)
    if not 1 <= len(files) <= MOST_AGENTS:
        raise UsageError(f"there are {len(files)} agents; give from 1 to {MOST_AGENTS}")
    return [_read(file, is_alone=len(files) == 1) for file in files.values()]


def files_meant_by(role: str, given: File) -> list[str]:
    """Expand a folder, and a pattern too, since neither Python nor Windows has a shell do that."""
    name = arguments.path_of(role, given)
    if os.path.isdir(name):  # noqa: PTH112 (to Path, an empty name means this folder)
        pattern = str(Path(glob.escape(name), "*.py"))
    elif not exists(Path(name)) and any(mark in name for mark in "*?["):
        pattern = name
    else:
        return [name]
    # Path.glob would take hidden files, such as the "._a.py" in an archive from a Mac.
    found = sorted(glob.glob(pattern))  # noqa: PTH207
    if not found:
        raise UsageError(f"no file matches {pattern}; give the paths of the {role}s")
    return found


def _read(file: str, *, is_alone: bool) -> Entrant:
    try:
        return Entrant(arguments.source_of("agent", file))
    except ScriptError as fault:
        # A wrong name is the teacher's slip, but a spoilt file is one student's.
        if is_alone or not os.path.lexists(file):
            raise
        return Entrant(Source(os.fsencode(file), ""), str(fault))
