"""Goes through a replay a tick at a time, for those that read or film it."""

from collections.abc import Iterator
from typing import NamedTuple

from app.storage.envelope import reading
from app.storage.replays import Replay
from core.world import World


class Moment(NamedTuple):
    position: int  # This counts ticks from the start of the replay, across all its levels.
    world: World  # It changes as the replay goes on, so copy it to keep it.
    is_cut: bool = False  # Play begins here, or jumps here: to a new level, or back in time.
    is_before_cut: bool = False


def moments_of(replay: Replay, first: int = 0) -> Iterator[Moment]:
    """Yield each moment from a position on, or raise `StorageError` on coming to damage.

    A cut has two moments at one position: the last of what came before, and the first of the new.
    """
    timeline = replay.timeline
    cuts = {chapter.start for chapter in timeline.chapters if chapter.cut}
    with reading(replay.path, "replay"):
        timeline.seek(first)
    yield Moment(timeline.position, timeline.world, is_cut=True)
    while timeline.position < timeline.end:
        stepped = timeline.world
        with reading(replay.path, "replay"):
            timeline.follow()
        stepped.faults.clear()  # A mod's faults were part of the game when it was recorded, too.
        position = timeline.position
        # An old snapshot lacks some of what is only shown, such as the killer, so the world that
        # has been played is preferred to the recorded one unless it has gone astray.
        is_true = position in cuts or position not in timeline.drifted_at
        world = stepped if is_true else timeline.world
        yield Moment(position, world, is_before_cut=position in cuts)
        if position in cuts:
            yield Moment(position, timeline.world, is_cut=True)


def check_snapshots(replay: Replay, first: int, last: int) -> None:
    """Raise `StorageError` now if the play between two positions would come to damage."""
    repertoire = replay.timeline.world.repertoire
    with reading(replay.path, "replay"):
        for chapter in replay.timeline.chapters:
            if chapter.start <= last and chapter.start + len(chapter.commands) >= first:
                chapter.opening(repertoire)
