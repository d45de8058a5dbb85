"""Plays a level file a tick at a time, as it is asked. The latest release runs this too.

Each empty line in gets the tick's milliseconds out. Any other gets a digest of all that has
happened, and the share of the enemies' time that was spent in pursuit.
"""

import hashlib
import sys
import time
from pathlib import Path

from app.model.run import new_run
from app.play.session import Session
from core.command import Command
from levels.reader import read_level

PURSUING = ("aware", "attacking", "hunting")


def main(file: Path) -> None:
    level = read_level(file)
    run = new_run("practice", level, god=True)
    session = Session(run, run.begin(level), file.with_name(f"{time.time_ns()}.replay"))
    circling = Command(forward=1, turn=0.8)
    digest = hashlib.sha256()
    pursuing = []
    while sys.stdin.readline() == "\n":
        began = time.process_time()
        session.play(circling)
        cost = time.process_time() - began
        enemies = session.world.enemies
        digest.update(repr([(e.at, e.hp, e.state.value) for e in enemies]).encode())
        pursuing.append(sum(e.state.value in PURSUING for e in enemies) / len(enemies))
        print(1000 * cost, flush=True)
    print(digest.hexdigest(), sum(pursuing) / len(pursuing), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
