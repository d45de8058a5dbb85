"""`hellcast replay`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from app.commands.arguments import add_screen_options
from app.commands.output import say
from app.play.places import Recording
from app.play.playback import Playback
from app.storage.envelope import reading
from app.storage.replays import Replay, read_replay
from core.base.clock import TICK

MISMATCH = 1


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument(
        "--verify", action="store_true", help="re-run it: exit 0 if it matches, 1 if not"
    )
    parser.add_argument("--debug", action="store_true", help="open the AI panel")
    add_screen_options(parser)


def run(options: Namespace) -> int:
    replay = read_replay(options.file)
    if options.verify:
        return _verify(replay)

    from app.commands.launch import launch, require_terminal
    from app.runtime.environment import Environment  # --verify has no need of Textual

    environment = Environment.from_options(options)
    require_terminal()
    return launch(environment, Recording(Playback(replay), debug=options.debug))


def _verify(replay: Replay) -> int:
    timeline = replay.timeline
    with reading(replay.path, "replay"):
        while timeline.position < timeline.end:
            timeline.follow()
    length = f"{timeline.end * TICK:.1f} s" + (", cut short" if replay.cut_short else "")
    if not timeline.drifted_at:
        say(f"{replay.path}: matches ({length})")
        return 0
    first, differs = min(timeline.drifted_at.items())
    say(
        f"{replay.path}: does not match ({length}): resynchronised at {len(timeline.drifted_at)} "
        f"snapshots, first at {first * TICK:.1f} s, where {differs!a} differs"
    )
    return MISMATCH
