"""Handles the signals that end a command, and the timer that it sets against a stuck mod."""

import faulthandler
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from app.scripting.clock import dump_and_exit_after

SIGNALLED = 128  # A command that a signal ends exits with this plus the signal's number.
STDERR = 2  # The screen replaces `sys.stderr`, so the stream is named by its number.
_ENDINGS = [one for one in signal.Signals if one.name in ("SIGINT", "SIGTERM", "SIGHUP")]


@contextmanager
def on_ending_signal(react: Callable[[int], None]) -> Iterator[None]:
    """Call `react` with the first signal that asks us to end, and let no other cut in on it."""
    heard = False

    def handle(number: int, _: object) -> None:
        nonlocal heard
        if not heard:
            heard = True
            react(number)

    # A signal that is being ignored, as SIGHUP is under nohup, stays so.
    wanted = [one for one in _ENDINGS if signal.getsignal(one) != signal.SIG_IGN]
    usual_handlers = {one: signal.signal(one, handle) for one in wanted}
    try:
        yield
    finally:
        for one, handler in usual_handlers.items():
            signal.signal(one, handler)


def kill_after(seconds: float) -> None:
    """Set a timer that prints the stack and ends this process. 0 cancels it.

    This is the last resort against a mod that is stuck where Python cannot interrupt it.
    """
    if sys.platform == "win32":
        dump_and_exit_after(seconds, STDERR)
    else:
        # This timer counts processor time, so it stands still while Ctrl+Z has us suspended.
        faulthandler.register(signal.SIGVTALRM, STDERR, chain=True)
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
