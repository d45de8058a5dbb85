"""`hellcast replay`."""

from argparse import Namespace

from app.storage.envelope import reading
from app.storage.replays import Replay, read_replay
from core.base.clock import TICK

MISMATCH = 1


def run(options: Namespace) -> int:
    replay = read_replay(options.file)
    if options.verify:
        return _verify(replay)

    from app.commands.launch import launch, require_terminal
    from app.runtime.environment import Environment  # --verify has no need of Textual
    from app.screens.play.replay import ReplayScreen

    environment = Environment.from_options(options)
    require_terminal()
    return launch(environment, lambda: ReplayScreen(replay, debug=options.debug))


def _verify(replay: Replay) -> int:
    timeline = replay.timeline
    with reading(replay.path, "replay"):
        while timeline.position < timeline.end:
            timeline.follow()
    length = f"{timeline.end * TICK:.1f} s" + (", cut short" if replay.cut_short else "")
    if not timeline.drifted_at:
        print(f"{replay.path}: matches ({length})")
        return 0
    print(
        f"{replay.path}: does not match ({length}): resynchronised at {len(timeline.drifted_at)} "
        f"snapshots, first at {min(timeline.drifted_at) * TICK:.1f} s"
    )
    return MISMATCH
