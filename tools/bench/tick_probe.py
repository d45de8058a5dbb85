"""Plays a level file a tick at a time, as it is asked. It is run by the first release too.

Each empty line in gets the tick's milliseconds out. Any other gets a digest of all that has
happened, and the share of the enemies' time that was spent in pursuit.
"""

import hashlib
import sys
import time
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from core.command import Command
from levels.reader import read_level

PURSUING = ("aware", "attacking", "hunting")


def main(file: Path) -> None:
    homes = (
        ("app.run", "app.session")
        if find_spec("app.run")
        else ("app.model.run", "app.play.session")
    )
    runs, sessions = map(import_module, homes)
    level = read_level(file)
    run = runs.new_run("practice", level, god=True)
    session = sessions.Session(run, run.begin(level), file.with_name(f"{time.time_ns()}.replay"))
    circling, digest, pursuing = Command(forward=1, turn=0.8), hashlib.sha256(), []
    while sys.stdin.readline() == "\n":
        began = time.process_time()
        session.play(circling)
        cost, enemies = time.process_time() - began, session.world.enemies
        digest.update(repr([(e.at, e.hp, e.state.value) for e in enemies]).encode())
        pursuing.append(sum(e.state.value in PURSUING for e in enemies) / len(enemies))
        print(1000 * cost, flush=True)
    print(digest.hexdigest(), sum(pursuing) / len(pursuing), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
