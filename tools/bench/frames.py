"""Measures a full-screen program from the terminal's side, while a turn key repeats. Linux only."""

import math
import os
import re
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from app.terminal.modes import SYNC_END
from tools.pty_child import Images, PtyChild

WARM_UP_SECONDS = 2.5  # This is counted from the first frame, and allows one whole turn.
SLOWEST_START_SECONDS = 60
TURN_KEY = b"\x1b[C"
REPEAT_SECONDS = 1 / 30
# A frame holds blocks, the glyph look's bricks, or an image. Any other update is a panel's.
PICTURE = re.compile("▀|▄|[|]|\x1b_Ga=T|\x1bP0".encode())


@dataclass(frozen=True)
class Figures:
    fps: float
    cpu_ms: float
    kilobytes: float
    slow_gap_ms: float  # The slowest 1 % of gaps between frames are longer than this.
    first_frame_s: float
    peak_mb: float


def play_command(
    level: Path | int, flags: str = "", *, python: str = sys.executable, mute: bool = True
) -> list[str]:
    """Return a command that plays. Its `-P` keeps another Python from importing this checkout."""
    command = [python, "-P", "-m", "app", "play", "--level", str(level), "--seed", "1", "--god"]
    if mute:
        command.append("--mute")
    return command + flags.split()


def measure(
    command: Sequence[str], size: tuple[int, int], seconds: float, images: Images = ""
) -> Figures:
    """Run a command, and measure it for this long once it has warmed up."""
    child = PtyChild(command, size, images=images)
    process = Path("/proc", str(child.process.pid))
    try:
        first_frame_at = _wait_for_a_frame(child)
        _watch(child, WARM_UP_SECONDS)
        cpu = -_cpu_seconds(process)
        frames, size_in_bytes = _watch(child, seconds)
        cpu += _cpu_seconds(process)
        peak = int(re.findall(r"VmHWM:\s*(\d+)", (process / "status").read_text())[0]) / 1024
    finally:
        child.close()
    if len(frames) < 2:
        raise SystemExit(f"{' '.join(command)} drew nothing")
    gaps = sorted(later - earlier for earlier, later in pairwise(frames))
    return Figures(
        fps=len(frames) / seconds,
        cpu_ms=1000 * cpu / len(frames),
        kilobytes=size_in_bytes / len(frames) / 1000,
        slow_gap_ms=1000 * gaps[len(gaps) * 99 // 100],
        first_frame_s=first_frame_at - child.started,
        peak_mb=peak,
    )


def _wait_for_a_frame(child: PtyChild) -> float:
    """Return when the first frame arrived."""
    frames, _ = _watch(child, SLOWEST_START_SECONDS, most_frames=1)
    if not frames:
        raise SystemExit("The program drew nothing")
    return frames[0]


def _watch(
    child: PtyChild, seconds: float, most_frames: float = math.inf
) -> tuple[list[float], int]:
    """Return when each frame arrived, and how many bytes came in all."""
    frames: list[float] = []
    total = 0
    update = bytearray()
    next_key = start = time.monotonic()
    while (now := time.monotonic()) < start + seconds and len(frames) < most_frames:
        if now >= next_key:
            child.send(TURN_KEY)
            next_key += REPEAT_SECONDS
        data = child.read(0.003)
        total += len(data)
        tail = update[-len(SYNC_END) :]
        update += data
        if SYNC_END in tail + data:
            finished, _, update = update.rpartition(SYNC_END)
            if PICTURE.search(finished):
                frames.append(time.monotonic())
    return frames, total


def _cpu_seconds(process: Path) -> float:
    after_name = (process / "stat").read_text().rsplit(")", 1)[1].split()
    user, system = after_name[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
