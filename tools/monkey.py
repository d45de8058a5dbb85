"""Sends seeded keys, clicks and resizes to every screen in every look, and stops at a crash."""

import argparse
import os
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

from app.commands.preparing import prepare_to_draw
from tools.pty_child import Images, PtyChild

PLACES = (
    "", "play --endless --level 10", "play --level 20 --god --armory --debug", "catalog",
    "edit 01.toml", "edit new.toml", "duel matron necromancer", "replay replay-1.replay",
    "play --level 01.toml --record run.replay", "search 01.toml",
    "search 01.toml --algorithm astar --algorithm bfs --algorithm greedy", "play --descent",
)  # fmt: skip
LOOKS: tuple[tuple[str, Images], ...] = (
    ("--cells half", ""), ("--cells octant --colors 256", ""), ("--pixels kitty", "kitty"),
    ("--pixels sixel", "sixel"), ("--graphics glyphs", ""), ("--graphics ascii --colors none", ""),
    ("--cells sextant", ""),
)  # fmt: skip
SIZES = ((80, 24), (80, 24), (100, 30), (160, 45), (200, 50), (41, 13), (20, 5))
_SEQUENCES = "A B C D H F Z 3~ 5~ 6~ 11~ 12~ 13~ 14~ 15~ 17~ 20~ I O"
# The keys that move between screens are listed many times, so that a run gets about.
KEYS = (
    *map(chr, range(32, 127)),
    *"é漢\t\x7f\x13\x19",
    *"\r" * 20,
    *"\x1b" * 8,
    *(f"\x1b[{end}" for end in _SEQUENCES.split() * 2),
    *(f"\x1b[{end}" for end in "ABBCD" * 8),  # These are the arrows.
    # In the editor, these raise a ledge, and make a selection a stair, a lift and a zone.
    "++++++",
    *(f"v\x1b[C\x1b[C\x1b[B{end}" for end in (">", "<", "\x1b[12~\x1b[12~a")),
    "\x1b[122;5u",  # This is Ctrl+Z in the kitty keyboard protocol.
    "\x1b[200~[b]1e999[/]\r\x1b[201~",  # This is a paste that looks like markup.
)
QUIT = b"\x11"  # This is Ctrl+Q.
STEP_SECONDS = 0.03  # The game gets this long to answer each input.
ROOT = Path(__file__).parent.parent
PATIENCE_SECONDS = 20
_ESCAPE_CODES = re.compile(rb"\x1b\[[ -?]*[@-~]")


def _random_inputs(rng: random.Random, child: PtyChild) -> Iterator[None]:
    """Send the child one resize, click or key each time that the iterator is advanced."""
    columns, rows = SIZES[0]
    while True:
        roll = rng.random()
        if roll < 0.01:
            columns, rows = rng.choice(SIZES)
            child.resize(columns, rows)
        elif roll < 0.12:
            x, y = rng.randint(1, columns), rng.randint(1, rows)
            # These are left, right, a drag and the wheel.
            button = rng.choice((0, 0, 0, 2, 32, 64, 65))
            report = b"\x1b[<%d;%d;%d" % (button, x, y)
            child.send(report + b"M" + report + b"m")
        else:
            child.send(rng.choice(KEYS).encode())
        yield


def fault_of(seed: int, steps: int) -> str | None:
    """Run the game once, and say what went wrong, or return None.

    The seed chooses the screen and the look, as well as the inputs.
    """
    place = PLACES[seed % len(PLACES)]
    look, images = LOOKS[seed % len(LOOKS)]
    with tempfile.TemporaryDirectory() as folder:
        for file in ("levels/campaign/01.toml", "tests/app/fixtures/replay-1.replay"):
            shutil.copy(ROOT / file, folder)
        command = [sys.executable, "-m", "app", *f"{place} {look} --mute".split()]
        child = PtyChild(
            command, SIZES[0], images=images, variables={"HELLCAST_HOME": folder}, folder=folder
        )
        try:
            output = _drive(child, _random_inputs(random.Random(seed), child), steps)
            if child.process.poll() == 0:
                return None
        finally:
            child.close()
        logs = "".join(log.read_text() for log in Path(folder).rglob("*.log"))
        last_words = str(_ESCAPE_CODES.sub(b"", output)[-600:])
        return f"seed {seed}, hellcast {place} {look}: {logs or last_words}"


def _drive(child: PtyChild, inputs: Iterator[None], steps: int) -> bytes:
    """Send this many inputs, then ask the game to quit, and return the last that it wrote."""
    output = b""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while len(output) < 2000 and time.monotonic() < deadline:
        output += child.read(0.1)
    for step in count():
        if step < steps:
            next(inputs)
            deadline = time.monotonic() + PATIENCE_SECONDS
        elif step % 10 == 0:
            child.send(QUIT)
        child.process.send_signal(signal.SIGCONT)  # A shell would do this after Ctrl+Z.
        rest = time.monotonic() + STEP_SECONDS
        while (left := rest - time.monotonic()) > 0:
            output = output[-4000:] + child.read(left)
        if child.process.poll() is not None or time.monotonic() > deadline:
            break
    return output


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--seeds", type=int, default=len(PLACES) * len(LOOKS))
    parser.add_argument("--steps", type=int, default=400)
    options = parser.parse_args()
    os.environ["NUMBA_BOUNDSCHECK"] = "1"  # Compiled code checks no bounds unless it is asked to.
    prepare_to_draw()
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    failed = 0
    for seed in seeds:
        if fault := fault_of(seed, options.steps):
            print(fault, flush=True)
            failed += 1
    sys.exit(f"{failed} of {len(seeds)} runs failed" if failed else 0)


if __name__ == "__main__":
    main()
