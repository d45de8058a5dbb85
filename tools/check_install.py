"""Plays an installed `hellcast`, away from the source, to prove that nothing was left out of it."""

import os
import subprocess
import sys
import tempfile
import time

from tools.pty_child import PtyChild

# Half blocks need the art, the name needs the levels, and the panel's colour needs the styles.
WANTED = ("▀", "The Cistern", "48;2;23;20;31")
PATIENCE_SECONDS = 30


def check(command: str) -> None:
    """Run a simulation with this command, and then play until the screen shows what is wanted."""
    subprocess.run([command, "sim", "15", "--seconds", "1"], check=True, stdout=subprocess.DEVNULL)
    subprocess.run([command, "doctor", "--prepare"], check=True)
    child = PtyChild([command, "play", "--level", "3", "--mute"], (120, 30))
    seen = b""
    try:
        while missing := [text for text in WANTED if text.encode() not in seen]:
            if time.monotonic() > child.started + PATIENCE_SECONDS:
                raise SystemExit(f"{command} never showed {missing}; it ended with {seen[-300:]!r}")
            seen += child.read(0.1)
    finally:
        child.close()
    print(f"{command} plays, with its art, levels and styles")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["HELLCAST_HOME"] = home
        os.chdir(home)
        check(sys.argv[1])
        os.chdir("/")
