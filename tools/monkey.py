"""Sends seeded keys, clicks and resizes to every screen in every look, and stops at a crash."""

import argparse
import random
import re
import shutil
import signal
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from tools.pty_child import Images, PtyChild

PLACES = (
    "", "play --endless --level 10", "play --level 20 --god --armory --debug", "catalog",
    "edit 01.toml", "edit new.toml", "duel matron necromancer", "replay replay-1.replay",
    "play --level 01.toml --record run.replay",
)  # fmt: skip
LOOKS: tuple[tuple[str, Images], ...] = (
    ("--cells half", ""), ("--cells octant --colors 256", ""), ("--pixels kitty", "kitty"),
    ("--pixels sixel", "sixel"), ("--graphics glyphs", ""), ("--graphics ascii --colors none", ""),
    ("--cells sextant", ""),
)  # fmt: skip
SIZES = ((80, 24), (80, 24), (100, 30), (160, 45), (200, 50), (41, 13), (20, 5))
_SEQUENCES = "A B C D H F Z 3~ 5~ 6~ 11~ 12~ 13~ 14~ 15~ 17~ 20~ I O"
KEYS = (
    *map(chr, range(32, 127)), *"é漢\t\x7f\x13\x19", *"\r" * 20, *"\x1b" * 8,
    *(f"\x1b[{end}" for end in _SEQUENCES.split() * 2), *(f"\x1b[{end}" for end in "ABBCD" * 8),
    "\x1b[122;5u", "\x1b[200~[b]1e999[/]\r\x1b[201~",
)  # fmt: skip
ROOT = Path(__file__).parent.parent
PATIENCE_SECONDS = 20
_CODES = re.compile(rb"\x1b\[[ -?]*[@-~]")


def _antics(dice: random.Random, child: PtyChild) -> Iterator[None]:
    size = SIZES[0]
    while True:
        if (roll := dice.random()) < 0.01:
            child.resize(*(size := dice.choice(SIZES)))
        elif roll < 0.12:
            x, y = (dice.randint(1, side) for side in size)
            button = dice.choice((0, 0, 0, 2, 32, 64, 65))
            child.send(b"\x1b[<%d;%d;%dM\x1b[<%d;%d;%dm" % ((button, x, y) * 2))
        else:
            child.send(dice.choice(KEYS).encode())
        yield


def rampage(seed: int, steps: int) -> str | None:
    """What went wrong, if anything. The seed also chooses the screen and the look."""
    place, (look, images) = PLACES[seed % len(PLACES)], LOOKS[seed % len(LOOKS)]
    with tempfile.TemporaryDirectory() as folder:
        for file in ("levels/campaign/01.toml", "tests/app/fixtures/replay-1.replay"):
            shutil.copy(ROOT / file, folder)
        command = [sys.executable, "-m", "app", *f"{place} {look} --mute".split()]
        child = PtyChild(
            command, SIZES[0], images=images, variables={"HELLCAST_HOME": folder}, folder=folder
        )
        try:
            said = _bother(child, _antics(random.Random(seed), child), steps)
            if child.process.poll() == 0:
                return None
        finally:
            child.close()
        logs = "".join(log.read_text() for log in Path(folder).rglob("*.log"))
        return f"seed {seed}, hellcast {place} {look}: {logs or _CODES.sub(b'', said)[-600:]!s}"


def _bother(child: PtyChild, antics: Iterator[None], steps: int) -> bytes:
    """And then ask it to quit. Returns the last that it wrote."""
    said, deadline = b"", time.monotonic() + PATIENCE_SECONDS
    while len(said) < 2000 and time.monotonic() < deadline:
        said += child.read(0.1)
    for step in count():
        if step < steps:
            next(antics)
            deadline = time.monotonic() + PATIENCE_SECONDS
        elif step % 10 == 0:
            child.send(b"\x11")
        child.process.send_signal(signal.SIGCONT)  # as a shell would, after Ctrl+Z
        rest = time.monotonic() + 0.03
        while (left := rest - time.monotonic()) > 0:
            said = said[-4000:] + child.read(left)
        if child.process.poll() is not None or time.monotonic() > deadline:
            break
    return said


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--seeds", type=int, default=len(PLACES) * len(LOOKS))
    parser.add_argument("--steps", type=int, default=400)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    failed = 0
    for fault in filter(None, (rampage(seed, options.steps) for seed in seeds)):
        print(fault, flush=True)
        failed += 1
    sys.exit(f"{failed} of {len(seeds)} runs failed" if failed else 0)


if __name__ == "__main__":
    main()
