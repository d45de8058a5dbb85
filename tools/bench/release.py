"""Today's game beside the first release, which is installed from this repository's history."""

import shutil
import subprocess
import sys
import venv
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from tools.bench.frames import measure, play_command
from tools.bench.tables import Rounds, header, row
from tools.bench.ticks import crowded_hall, tick_costs
from tools.listen import sound_server

COMMIT = "766e379"
REPOSITORY = Path(__file__).parent.parent.parent
INSTALLED = REPOSITORY / ".venv" / f"release-{COMMIT}"
WINDOW = (200, 50)


def _released_python() -> str:
    python = INSTALLED / "bin" / "python"
    if not python.with_name("hellcast").exists():
        venv.create(INSTALLED, with_pip=True)
        url = f"git+{REPOSITORY.as_uri()}@{COMMIT}"
        subprocess.run([python, "-m", "pip", "install", "--quiet", url], check=True)
    return str(python)


def _released_level_9(folder: Path) -> Path:
    show = ["git", "-C", str(REPOSITORY), "show", f"{COMMIT}:levels/campaign/09.toml"]
    (path := folder / "released.toml").write_bytes(subprocess.check_output(show))
    return path


def beside_the_release(rounds: int, seconds: float, busy_level: Path) -> None:
    then, level = _released_python(), _released_level_9(busy_level.parent)
    commands = {
        "then": play_command(level, python=then),
        "now": play_command(level),
        "new": play_command(9),
        "busy": play_command(busy_level),
    }
    frames = Rounds.of(
        {k: partial(measure, v, WINDOW, seconds) for k, v in commands.items()}, rounds
    )
    commands = {
        "then": play_command(9, python=then, mute=False),
        "now": play_command(9, mute=False),
    }
    with sound_server(level.parent) if shutil.which("pulseaudio") else nullcontext():
        starts = Rounds.of(
            {k: partial(measure, v, WINDOW, seconds) for k, v in commands.items()}, rounds
        )
    header("what, the first release, today, ratio")
    for what, runs, name, figure, style in (
        ("CPU ms a frame, on that release's level 9", frames, "now", "cpu_ms", ".1f"),
        ("the same, today on today's level 9", frames, "new", "cpu_ms", ".1f"),
        ("the same, today in that level's hall, all awake", frames, "busy", "cpu_ms", ".1f"),
        ("seconds to the first frame, with sound", starts, "now", "first_frame_s", ".2f"),
        ("peak MB, with sound", starts, "now", "peak_mb", ".0f"),
    ):
        both = (format(getattr(runs.middle(one), figure), style) for one in ("then", name))
        row(what, *both, f"{runs.ratio(name, 'then', figure):.2f}")
    for what, count, family, figure in (
        ("ms a tick, 1,000 demons", 1000, "demon", "mean"),
        ("ms of the worst tick, 200 myths", 200, "myth", "worst"),
    ):
        costs = tick_costs([then, sys.executable], crowded_hall(count, family), rounds)
        old, new = (getattr(cost, figure) for cost in costs)
        trace = "the same trace" if costs[0].digest == costs[1].digest else "ANOTHER TRACE"
        row(what, f"{old:.1f}", f"{new:.1f}", f"{new / old:.2f}, {trace}")
