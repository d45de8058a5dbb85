"""`hellcast replay` shows a recording, verifies it or prints its trace."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from app.commands.arguments import add_screen_options
from app.commands.options import mods_of
from app.commands.output import complain, mods_print_to_stderr, say
from app.commands.tracer import Tracer, add_trace_options
from app.model.choosing import choose_level
from app.model.fingerprints import fingerprint
from app.play import descent_audit
from app.play.audit import Audit
from app.play.places import Recording
from app.play.playback import Playback
from app.scripting.mods import raise_if_hung
from app.storage.envelope import reading
from app.storage.replays import Replay, read_replay
from core.base.clock import TICK
from core.base.plurals import counted
from core.events import Event
from core.level import Level

MISMATCH = 1  # This is the exit code when a replay does not match.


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
        expected = None
        if options.level:
            _, _, expected = choose_level(options.level, repertoire)
        return _verify(replay, expected, as_json=options.json)

    # These are imported late, because --verify and --trace have no need of Textual.
    from app.commands.launch import launch, require_terminal
    from app.runtime.environment import Environment

    environment = Environment.from_options(options, repertoire)
    require_terminal()
    return launch(environment, Recording(Playback(replay), debug=options.debug))


def _trace(replay: Replay, tracer: Tracer) -> int:
    timeline = replay.timeline
    events: list[Event] = []
    while True:
        at_end = timeline.position >= timeline.end
        is_read = tracer.note(timeline.world, events, timeline.position, last=at_end)
        raise_if_hung(timeline.world.repertoire)
        if at_end or not is_read:
            break
        with reading(replay.path, "replay"), mods_print_to_stderr():
            events = timeline.follow()
    if timeline.drifted_at:
        complain(_describe_mismatch(replay))
        return MISMATCH
    return 0


def _verify(replay: Replay, expected: Level | None, *, as_json: bool) -> int:
    timeline = replay.timeline
    with reading(replay.path, "replay"), mods_print_to_stderr():
        audit = Audit(timeline, expected)
    raise_if_hung(timeline.world.repertoire)
    if as_json:
        say(json.dumps(_verdict(replay, audit)))
    elif timeline.drifted_at:
        say(_describe_mismatch(replay))
    else:
        say(_describe_match(replay, audit))
    return MISMATCH if timeline.drifted_at else 0


def _verdict(replay: Replay, audit: Audit) -> dict[str, Any]:
    """Return what `--json` prints. Its keys are promised to users."""
    timeline = replay.timeline
    verdict: dict[str, Any] = {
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
    if timeline.world.level.course:
        verdict["descent"] = descent_audit.verdict_on(timeline.world)
    return verdict


def _describe_length(replay: Replay) -> str:
    length = f"{replay.timeline.end * TICK:.1f} s"
    return f"{length}, cut short" if replay.cut_short else length


def _describe_match(replay: Replay, audit: Audit) -> str:
    line = f"{replay.path}: matches ({_describe_length(replay)})"
    if replay.timeline.world.level.course:
        line += f"; {descent_audit.summary_of(replay.timeline.world)}"
    if audit.assists:
        line += f"; assists: {', '.join(audit.assists)}"
    return line


def _describe_mismatch(replay: Replay) -> str:
    drifts = replay.timeline.drifted_at
    first_tick, field = min(drifts.items())
    return (
        f"{replay.path}: does not match ({_describe_length(replay)}): "
        f"resynchronised at {counted(len(drifts), 'snapshot')}, "
        f"first at {first_tick * TICK:.1f} s, where {field!a} differs"
    )
