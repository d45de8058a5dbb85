"""Checks a film's arguments and reads its replay, so that bad input is refused before any work."""

import math
import threading
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from app.films.clip import Look
from app.model.errors import UsageError
from app.scripting import arguments
from app.scripting.arguments import File
from app.scripting.mods import load_mods
from app.scripting.source import Source
from app.storage.envelope import reading
from app.storage.moments import check_snapshots
from app.storage.outputs import check_outputs
from app.storage.replays import MAX_TICKS, Replay, read_replay
from core.base.clock import TICK, TICKS_PER_SECOND, ticks

# A GIF takes several times the bytes for each pixel, so it has fewer unless more are asked for.
USUAL_SIZES = {".webp": (1280, 720), ".gif": (960, 540)}
SMALLEST = (32, 32)
LARGEST = (3840, 2160)
FRAME_RATES = (5, 10, 15, 20, 30)  # Each gives a frame a whole number of ticks.
USUAL_FRAME_RATE = 20
CLIP_TICKS = ticks(1)
LATEST_SECONDS = MAX_TICKS // TICKS_PER_SECOND
HIGHEST_ID = 10**6


@dataclass(frozen=True)
class Film:
    replay: Replay
    mods: tuple[Source, ...]
    out: Path
    look: Look
    first: int  # The film runs from this tick of the replay to the `last`.
    last: int
    frame_ticks: int
    enemy: int | None  # If this is set, the map follows the enemy with this id.
    stop: threading.Event = field(default_factory=threading.Event)  # Setting it abandons the film.

    @property
    def clip_count(self) -> int:
        return math.ceil((self.last - self.first) / CLIP_TICKS)


def prepare_film(
    replay: File,
    out: File,
    *,
    start: float,
    end: float | None,
    size: tuple[int, int] | None,
    has_map: bool,
    enemy: int | None,
    fps: int,
    mods: Iterable[File],
) -> Film:
    """Return the film that the arguments of `hellcast.film` ask for, or refuse them."""
    replay_path = Path(arguments.path_of("replay", replay, "a replay"))
    out_path = Path(arguments.path_of("out", out, "a .webp or a .gif"))
    suffix = out_path.suffix.lower()
    if suffix not in USUAL_SIZES:
        raise UsageError(f"cannot write a film as {out_path}; end its name with .webp or .gif")
    look = Look(suffix, USUAL_SIZES[suffix] if size is None else _size(size), bool(has_map))
    if fps not in FRAME_RATES:
        rates = ", ".join(map(str, FRAME_RATES))
        raise UsageError(f"fps is {arguments.quoted(fps)}; give one of {rates}")
    sources = arguments.sources_of(mods)
    check_outputs([out_path], [replay_path, *(source.path for source in sources)])
    opened = read_replay(replay_path, load_mods(sources))
    first, last = _span(opened, start, end)
    check_snapshots(opened, first, last)
    if enemy is not None:
        enemy = _enemy(opened, enemy, look)
    return Film(opened, sources, out_path, look, first, last, TICKS_PER_SECOND // int(fps), enemy)


def _size(size: Any) -> tuple[int, int]:
    sides = arguments.as_list(size)
    if len(sides) != 2:
        raise UsageError(f"size is {arguments.quoted(size)}; give a width and a height, in pixels")
    width = arguments.whole("the width", sides[0], SMALLEST[0], LARGEST[0])
    height = arguments.whole("the height", sides[1], SMALLEST[1], LARGEST[1])
    return width, height


def _span(replay: Replay, start: float, end: float | None) -> tuple[int, int]:
    """Return the first and last ticks to film. An end that is too late means the replay's own."""
    length = replay.timeline.end
    if not length:
        raise UsageError(f"{replay.path} ends before its first tick, so there is nothing to film")
    first = ticks(arguments.real("start", start, 0, LATEST_SECONDS))
    if first >= length:
        raise UsageError(
            f"{replay.path} lasts {length * TICK:.1f} s, so a film cannot start at {start:g} s"
        )
    if end is None:
        return first, length
    last = ticks(arguments.real("end", end, 0, LATEST_SECONDS))
    if last <= first:
        raise UsageError(f"a film from {start:g} s to {end:g} s has no length; give a later end")
    return first, min(last, length)


def _enemy(replay: Replay, enemy: int, look: Look) -> int:
    if not look.has_map:
        raise UsageError("--enemy chooses whom the map follows; add --map, or leave it out")
    enemy = arguments.whole("enemy", enemy, 0, HIGHEST_ID)
    timeline = replay.timeline
    repertoire = timeline.world.repertoire
    count = 0
    with reading(replay.path, "replay"):
        for chapter in timeline.chapters:
            count = max(count, len(chapter.opening(repertoire).enemies))
            if enemy < count:
                return enemy
    cure = f"give a number from 0 to {count - 1}" if count else "it has no enemies at all"
    raise UsageError(f"{replay.path} has no enemy {enemy}; {cure}")
