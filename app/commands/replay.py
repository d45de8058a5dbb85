"""`hellcast replay`."""

import json
import sys
from argparse import ArgumentParser, Namespace
from contextlib import redirect_stdout
from pathlib import Path

from app.commands.arguments import add_screen_options
from app.commands.options import mods_of
from app.commands.output import complain, say
from app.commands.tracer import Tracer, add_trace_options
from app.model.choosing import choose_level
from app.model.fingerprints import fingerprint
from app.play.audit import Audit
from app.play.places import Recording
from app.play.playback import Playback
from app.storage.envelope import reading
from app.storage.replays import Replay, read_replay
from core.base.clock import TICK
from core.events import Event
from core.level import Level

MISMATCH = 1


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    unseen = parser.add_mutually_exclusive_group()
    unseen.add_argument(
        "--verify", action="store_true", help="re-run it: exit 0 if it matches, 1 if not"
    )
    unseen.add_argument("--trace", action="store_true", help="print it as sim would")
    parser.add_argument("--json", action="store_true", help="verify, and print the result as JSON")
    parser.add_argument("--level", help="for --verify: the level that it should be of")
    parser.add_argument("--debug", action="store_true", help="open the AI panel")
    add_trace_options(parser)
    add_screen_options(parser)


def run(options: Namespace) -> int:
    repertoire = mods_of(options)
    replay = read_replay(options.file, repertoire)
    if options.trace:
        return _trace(replay, Tracer(options.every, why=options.why))
    if options.verify or options.json:
        expected = choose_level(options.level, repertoire)[2] if options.level else None
        return _verify(replay, expected, as_json=options.json)

    from app.commands.launch import launch, require_terminal
    from app.runtime.environment import Environment  # --verify has no need of Textual

    environment = Environment.from_options(options, repertoire)
    require_terminal()
    return launch(environment, Recording(Playback(replay), debug=options.debug))


def _trace(replay: Replay, tracer: Tracer) -> int:
    timeline, events = replay.timeline, list[Event]()
    while tracer.note(
        timeline.world, events, timeline.position, last=timeline.position >= timeline.end
    ):
        if timeline.position >= timeline.end:
            break
        with reading(replay.path, "replay"), redirect_stdout(sys.stderr):
            events = timeline.follow()
    if timeline.drifted_at:
        complain(_mismatch(replay))
    return MISMATCH if timeline.drifted_at else 0


def _verify(replay: Replay, expected: Level | None, *, as_json: bool) -> int:
    timeline = replay.timeline
    with reading(replay.path, "replay"), redirect_stdout(sys.stderr):
        audit = Audit(timeline, expected)
    if as_json:
        found = {
            "matches": not timeline.drifted_at,
            "outcome": timeline.world.outcome,
            "seconds": round(timeline.end * TICK, 3),
            "assists": list(audit.assists),
            "level": audit.first.level.name,
            "fingerprint": fingerprint(audit.first.level),
            "seed": audit.seed,
            "difficulty": audit.first.difficulty_name,
            "cut_short": replay.cut_short,
        }
        say(json.dumps(found))
    elif timeline.drifted_at:
        say(_mismatch(replay))
    else:
        helped = f"; assists: {', '.join(audit.assists)}" * bool(audit.assists)
        say(f"{replay.path}: matches ({_length(replay)}){helped}")
    return MISMATCH if timeline.drifted_at else 0


def _length(replay: Replay) -> str:
    return f"{replay.timeline.end * TICK:.1f} s" + (", cut short" if replay.cut_short else "")


def _mismatch(replay: Replay) -> str:
    drifts = replay.timeline.drifted_at
    first, differs = min(drifts.items())
    return (
        f"{replay.path}: does not match ({_length(replay)}): resynchronised at {len(drifts)} "
        f"snapshots, first at {first * TICK:.1f} s, where {differs!a} differs"
    )
