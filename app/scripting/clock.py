"""Limits the time of users' code: an agent's turn, a mod's hook, and the loading of either.

A limited call only enters itself in a table, which costs under a microsecond. One watchdog thread
looks at the table ten times a second, and raises `OutOfTime` inside any call that has run too long.
Code that cannot be interrupted, such as a loop in C, is left to the process's `last_resort`.
"""

import ctypes
import faulthandler
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

T = TypeVar("T")

TURN_SECONDS: float = 3  # An agent has this long for one tick, and a mod for one call of a hook.
LOAD_SECONDS: float = 30  # An agent or a mod has this long to load.
OVERTIME_SECONDS: float = 3  # The last resort waits this much longer than the limit.
POLL_SECONDS = 0.1  # The watchdog sleeps this long between looks.
LONGEST_POLL_SECONDS = 0.5  # A longer gap in which nothing ran means the process was suspended.
_DEBUGGERS = ("bdb", "pydevd", "_pydevd_bundle")


class OutOfTime(BaseException):
    """Unwinds an overdue call. Like KeyboardInterrupt, it gets past `except Exception`."""


class OverdueError(Exception):
    """A call ran past its limit. Its traceback leads to the line that was running."""

    def __init__(self, seconds: float) -> None:
        super().__init__(seconds)
        self.seconds = seconds


class _Call:
    """Keeps the time that is left to one limited call."""

    __slots__ = ("overdue", "seconds_left", "started", "thread")

    def __init__(self, seconds: float) -> None:
        self.seconds_left = seconds
        self.started = time.monotonic()
        self.thread = threading.get_ident()
        self.overdue = False


class _Watchdog:
    """Times every limited call in this process. Its thread is not started until a call needs it."""

    def __init__(self) -> None:
        self.calls: dict[_Call, None] = {}
        self.lock = threading.Lock()
        self.running = False
        self.pauses = 0
        self.paused_at = 0.0
        self.seconds_paused = 0.0  # This sums the pauses that are over.
        self.set_kill_timer: Callable[[float], object] | None = None
        self._polled_at = time.monotonic()
        self._cpu_at_poll = time.process_time()

    def prepare(self) -> None:
        """Start the thread if it is not running, and allow for the calls now in the table."""
        if sys.platform != "win32" and threading.current_thread() is threading.main_thread():
            _listen_for_wake_ups()
        with self.lock:
            if not self.running:
                threading.Thread(target=self._watch, name="hellcast-clock", daemon=True).start()
                self.running = True
            self.renew_kill_timer()

    def renew_kill_timer(self) -> None:
        """Put off the last resort, which strikes if a call stays overdue or the watchdog starves.

        The caller holds the lock.
        """
        if self.set_kill_timer is None or not self.running:
            return
        if self.pauses:
            self.set_kill_timer(0)
            return
        left = min((call.seconds_left for call in self.calls.copy()), default=TURN_SECONDS)
        if left > 0:
            self.set_kill_timer(left + OVERTIME_SECONDS)

    def measure_gap(self) -> float:
        """Return the seconds since the last look, leaving out any time spent suspended."""
        elapsed = time.monotonic() - self._polled_at
        computing = time.process_time() - self._cpu_at_poll
        self._polled_at = time.monotonic()
        self._cpu_at_poll = time.process_time()
        return min(elapsed, max(computing, LONGEST_POLL_SECONDS))

    def _watch(self) -> None:
        while True:
            time.sleep(POLL_SECONDS)
            with self.lock:
                gap = self.measure_gap()
                if not self.pauses:
                    for call in self.calls.copy():
                        self._charge(call, gap)
                self.renew_kill_timer()

    def _charge(self, call: _Call, gap: float) -> None:
        if _is_in_debugger(call.thread):
            return
        call.seconds_left -= min(gap, time.monotonic() - call.started)
        if call.seconds_left <= 0:
            # A call leaves the table and then reads this flag. Going in the opposite order here
            # ensures that it either is left alone or knows to wait for the interruption.
            call.overdue = True
            if call in self.calls:
                _interrupt(call.thread)

    def await_interruption(self) -> None:
        """Let an interruption that is on its way arrive here, and not in the caller's code."""
        with self.lock:
            pass
        _do_nothing()


def _do_nothing(*_: object) -> None:
    """Python raises a pending interruption on entering any function, even this one."""


def _interrupt(thread: int) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(OutOfTime))
    # A thread that sleeps or waits runs no Python, so it must be woken to notice.
    is_main = thread == threading.main_thread().ident
    if sys.platform != "win32" and is_main and signal.getsignal(signal.SIGURG) is _do_nothing:
        signal.pthread_kill(thread, signal.SIGURG)


def _listen_for_wake_ups() -> None:
    """Handle SIGURG, which is otherwise ignored, unless the program has its own use for it."""
    if sys.platform != "win32" and signal.getsignal(signal.SIGURG) == signal.SIG_DFL:
        signal.signal(signal.SIGURG, _do_nothing)


def _is_in_debugger(thread: int) -> bool:
    innermost = sys._current_frames().get(thread)
    if innermost is None:
        return False
    modules = (str(frame.f_globals.get("__name__")) for frame, _ in traceback.walk_stack(innermost))
    return any(module.partition(".")[0] in _DEBUGGERS for module in modules)


_watchdog = _Watchdog()


def _start_afresh() -> None:
    """A forked process has neither its parent's thread nor its parent's limits."""
    global _watchdog
    _watchdog = _Watchdog()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_start_afresh)


def call_within(seconds: float, function: Callable[..., T], *arguments: Any) -> T:
    """Return `function(*arguments)`, or raise `OverdueError` if it takes longer than `seconds`."""
    watchdog = _watchdog
    call = _Call(seconds)
    is_long = seconds > TURN_SECONDS  # The last resort is normally set to allow for one turn.
    try:
        try:
            watchdog.calls[call] = None
            if is_long or not watchdog.running:
                watchdog.prepare()
            result = function(*arguments)
        finally:
            del watchdog.calls[call]
            if call.overdue:
                watchdog.await_interruption()
            if is_long:
                watchdog.prepare()
    except OutOfTime as interruption:
        if not call.overdue:  # It is meant for a call that encloses this one.
            raise
        raise OverdueError(seconds).with_traceback(interruption.__traceback__) from None
    if call.overdue:  # The function caught the interruption, or returned just before it.
        raise OverdueError(seconds)
    return result


def now() -> float:
    """Return the seconds on a clock that stands still during `off_the_clock`."""
    moment = _watchdog.paused_at if _watchdog.pauses else time.perf_counter()
    return moment - _watchdog.seconds_paused


@contextmanager
def off_the_clock() -> Iterator[None]:
    """Stop every time limit in this process while Hellcast does slow work of its own.

    It can be nested and used from any thread, and it does nothing where no limit applies.
    """
    watchdog = _watchdog
    with watchdog.lock:
        if not watchdog.pauses:
            watchdog.paused_at = time.perf_counter()
        watchdog.pauses += 1
        watchdog.renew_kill_timer()
    try:
        yield
    finally:
        with watchdog.lock:
            watchdog.pauses -= 1
            if not watchdog.pauses:
                watchdog.seconds_paused += time.perf_counter() - watchdog.paused_at
            watchdog.measure_gap()  # The part of the pause since the last look is not charged.
            watchdog.renew_kill_timer()


@contextmanager
def last_resort(set_kill_timer: Callable[[float], object]) -> Iterator[None]:
    """Let a timer end this process if a limited call cannot be interrupted.

    `set_kill_timer(seconds)` replaces the timer, and 0 cancels it. The timer must work without
    Python's help. It is never set in a process that has run none of a user's code.
    """
    watchdog = _watchdog
    with watchdog.lock:
        watchdog.set_kill_timer = set_kill_timer
        watchdog.renew_kill_timer()
    try:
        yield
    finally:
        with watchdog.lock:
            watchdog.set_kill_timer = None
            if watchdog.running:
                set_kill_timer(0)


def dump_and_exit_after(seconds: float, file: int) -> None:
    """Set a timer that writes every thread's stack and ends the process. 0 cancels it."""
    if seconds:
        faulthandler.dump_traceback_later(seconds, exit=True, file=file)
    else:
        faulthandler.cancel_dump_traceback_later()
