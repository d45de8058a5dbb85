"""Today's game beside the latest release, which is installed from this repository's history."""

import shutil
import subprocess
import sys
import venv
from collections.abc import Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from statistics import median

from tools.bench.busiest import busiest_place
from tools.bench.frames import Figures, measure, play_command
from tools.bench.pairs import side_by_side
from tools.bench.setup import COMMIT, LOOKS, REPOSITORY, WINDOW, Setup
from tools.bench.tables import header, row
from tools.bench.ticks import crowded_hall, tick_costs
from tools.listen import sound_server
from tools.pty_child import Images

INSTALLED = REPOSITORY / ".venv" / f"release-{COMMIT}"
GYM_PROBE = Path(__file__).with_name("gym_probe.py")

Pairs = Sequence[tuple[float, float]]  # Each round gives the release's figure and today's.


def beside_the_release(setup: Setup) -> None:
    release = setup.release or _install_release()
    header("what, the release, today, ratio")
    _compare_frames(setup, release)
    _compare_starts(setup, release)
    _compare_gym_steps(setup, release)
    _compare_ticks(setup, release)


def campaign_beside_the_release(setup: Setup) -> None:
    """Compare the campaign's busiest place with the start of the release's level 9."""
    release = setup.release or _install_release()
    place = busiest_place()
    where = "{},{}".format(*place.at)
    header(f"level {place.level} at {where.replace(',', ' ')}, the release, today, ratio")
    for name in ("half blocks", "kitty graphics", "sixel"):
        flags, images = LOOKS[name]
        commands = (
            play_command(setup.level, flags, python=release),
            play_command(place.level, f"{flags} --at {where}"),
        )
        old, new = (partial(measure, one, WINDOW, setup.seconds, images) for one in commands)
        runs = side_by_side(old, new, setup.rounds)
        _row(f"CPU ms a frame, {name}", [(old.cpu_ms, new.cpu_ms) for old, new in runs], ".1f")
        _row(f"frames/s, {name}", [(old.fps, new.fps) for old, new in runs], ".0f")


def _install_release() -> str:
    """Return the Python of an environment that holds the release."""
    python = INSTALLED / "bin" / "python"
    if not python.with_name("hellcast").exists():
        venv.create(INSTALLED, with_pip=True)
        package = f"hellcast[gym] @ git+{REPOSITORY.as_uri()}@{COMMIT}"
        subprocess.run([python, "-m", "pip", "install", "--quiet", package], check=True)
    return str(python)


def _compare_frames(setup: Setup, release: str) -> None:
    for name in ("half blocks", "kitty graphics", "sixel"):
        flags, images = LOOKS[name]
        runs = _play_both(setup, release, setup.busy_level, flags, images)
        _row(f"CPU ms a frame, {name}", [(old.cpu_ms, new.cpu_ms) for old, new in runs], ".1f")
        _row(f"frames/s, {name}", [(old.fps, new.fps) for old, new in runs], ".0f")
        if name == "half blocks":
            _row(
                f"kB a frame, {name}", [(old.kilobytes, new.kilobytes) for old, new in runs], ".0f"
            )
    runs = _play_both(setup, release, setup.level, *LOOKS["half blocks"])
    _row("CPU ms a frame, at the level's start", [(a.cpu_ms, b.cpu_ms) for a, b in runs], ".1f")
    _row("kB a frame, at the level's start", [(a.kilobytes, b.kilobytes) for a, b in runs], ".0f")


def _compare_starts(setup: Setup, release: str) -> None:
    with sound_server(setup.level.parent) if shutil.which("pulseaudio") else nullcontext():
        runs = _play_both(setup, release, setup.level, *LOOKS["kitty graphics"], mute=False)
    firsts = [(old.first_frame_s, new.first_frame_s) for old, new in runs]
    _row("seconds to the first frame, with sound", firsts, ".2f")
    _row("peak MB, with sound", [(old.peak_mb, new.peak_mb) for old, new in runs], ".0f")


def _compare_gym_steps(setup: Setup, release: str) -> None:
    for level in ("dodge", "shoot", "survive"):
        old = partial(_gym_step_ms, release, level, setup.seconds)
        new = partial(_gym_step_ms, sys.executable, level, setup.seconds)
        runs = side_by_side(old, new, setup.rounds)
        _row(f"ms a step of Gymnasium, 84 x 84, `{level}`", runs, ".2f")


def _compare_ticks(setup: Setup, release: str) -> None:
    for count, family in ((20, "demon"), (1000, "demon"), (200, "myth")):
        old, new = tick_costs([release, sys.executable], crowded_hall(count, family), setup.rounds)
        trace = "the same trace" if old.digest == new.digest else "ANOTHER TRACE"
        figures = f"{old.mean:.2f}", f"{new.mean:.2f}", f"{new.mean / old.mean:.2f}, {trace}"
        row(f"ms a tick, {count:,} {family}s", *figures)


def _play_both(
    setup: Setup, release: str, level: Path, flags: str, images: Images, *, mute: bool = True
) -> list[tuple[Figures, Figures]]:
    commands = (play_command(level, flags, python=p, mute=mute) for p in (release, sys.executable))
    old, new = (partial(measure, command, WINDOW, setup.seconds, images) for command in commands)
    return side_by_side(old, new, setup.rounds)


def _gym_step_ms(python: str, level: str, seconds: float) -> float:
    return float(subprocess.check_output([python, "-P", GYM_PROBE, level, str(seconds)]))


def _row(what: str, pairs: Pairs, style: str) -> None:
    """Print both medians, and the median of each round's own ratio."""
    old = median(old for old, _ in pairs)
    new = median(new for _, new in pairs)
    ratio = median(new / old for old, new in pairs)
    row(what, format(old, style), format(new, style), f"{ratio:.2f}")
