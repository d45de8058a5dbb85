"""Puts the terminal back before the game is killed for a mod that is stuck inside C code.

No Python can run by then, so the work is left to a small shell that waits beside the game.
"""

import faulthandler
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from app.scripting.clock import dump_and_exit_after
from app.terminal import modes, tty

REPEAT_SECONDS = 2.0
_RESTORE = (modes.SYNC_END + modes.STOP_REPORTS + modes.LEAVE).decode()
_MESSAGE = "hellcast: a mod is stuck where it cannot be interrupted, so the game has ended"

# The shell reads nothing unless the timer writes the stack. It does its work before it kills the
# game, because the user's own shell takes the terminal back as soon as the game has gone. It
# prints only the innermost line of the stack, which the rest would scroll out of sight.
_SCRIPT = """
read -r heading || exit
printf %s "$1"
stty sane <&1
echo "$2"
(sleep 1; kill -KILL $PPID) &
sed -n '/^Current thread/{n;p;}'
"""


@contextmanager
def rescuing_kill_timer() -> Iterator[Callable[[float], None]]:
    """Yield a function that sets a kill timer for `last_resort`, to use while the screen is up."""
    shell: subprocess.Popen[bytes] | None = None

    def kill_after(seconds: float) -> None:
        nonlocal shell
        if sys.platform == "win32":
            dump_and_exit_after(seconds, tty.ERRORS)
            return
        if shell is None:
            command = ["/bin/sh", "-c", _SCRIPT, "sh", _RESTORE, _MESSAGE]
            shell = subprocess.Popen(command, stdin=subprocess.PIPE)
        assert shell.stdin
        faulthandler.register(signal.SIGVTALRM, shell.stdin, chain=False)
        # The signal comes again, since no stack is written if it lands on the sound's own thread.
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds, REPEAT_SECONDS)

    try:
        yield kill_after
    finally:
        if shell is not None:
            with shell:
                shell.kill()
