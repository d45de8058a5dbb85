"""These are the raw reads and writes on the terminal, for POSIX and for Windows."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from app.terminal.decoder import Decoder
from app.terminal.reports import Reply

INPUT = 0
OUTPUT = 1
ERRORS = 2
USUAL_SIZE = (80, 24)
RETRY_SECONDS = 0.002  # A write that would block is tried again after this long.

if sys.platform == "win32":
    import ctypes
    import msvcrt
    from ctypes import wintypes

    from textual.drivers import win32

    _KEY_EVENT = 1
    _UTF8_CODE_PAGE = 65001
    _MOST_RECORDS = 1024
    _HandlerRoutine = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)
    _handlers: list[object] = []  # Windows would call into freed memory if these were collected.

    @contextmanager
    def raw_mode() -> Iterator[None]:
        kernel = ctypes.windll.kernel32
        restore_modes = win32.enable_application_mode()
        code_page = kernel.GetConsoleOutputCP()
        kernel.SetConsoleOutputCP(_UTF8_CODE_PAGE)
        msvcrt.setmode(OUTPUT, os.O_BINARY)
        try:
            yield
        finally:
            kernel.SetConsoleOutputCP(code_page)
            restore_modes()

    def read(timeout: float) -> bytes | None:
        """Return what has arrived, which may be nothing, or None if the terminal has gone.

        It uses the console's own call, because the C library's turns escape codes off.
        """
        kernel = ctypes.windll.kernel32
        console = wintypes.HANDLE(msvcrt.get_osfhandle(INPUT))
        if kernel.WaitForSingleObject(console, int(timeout * 1000)) != 0:
            return b""
        records = (win32.INPUT_RECORD * _MOST_RECORDS)()
        count = wintypes.DWORD()
        if not kernel.ReadConsoleInputW(console, records, len(records), ctypes.byref(count)):
            return None
        units = ""
        for record in records[: count.value]:
            if record.EventType == _KEY_EVENT and record.Event.KeyEvent.bKeyDown:
                units += record.Event.KeyEvent.uChar.UnicodeChar
        # A character beyond 16 bits comes as two records, which are joined here.
        utf16 = units.replace("\0", "").encode("utf-16", "surrogatepass")
        return utf16.decode("utf-16", "ignore").encode()

    def on_console_event(handle: Callable[[int], bool]) -> None:
        """Have Windows call a function, on a new thread, when the console is closed or broken."""
        handler = _HandlerRoutine(handle)
        _handlers.append(handler)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)

else:
    import fcntl
    import select
    import struct
    import termios
    import tty

    _MOST_BYTES = 4096

    @contextmanager
    def raw_mode() -> Iterator[None]:
        modes = termios.tcgetattr(INPUT)
        tty.setraw(INPUT, termios.TCSANOW)
        try:
            yield
        finally:
            if not is_background():
                with suppress(termios.error):  # The terminal has been closed.
                    termios.tcflush(INPUT, termios.TCIFLUSH)
                    termios.tcsetattr(INPUT, termios.TCSANOW, modes)

    def read(timeout: float) -> bytes | None:
        """Return what has arrived, which may be nothing, or None if the terminal has gone."""
        try:
            readable, _, _ = select.select([INPUT], [], [], timeout)
            if not readable:
                return b""
            return os.read(INPUT, _MOST_BYTES) or None
        except OSError:
            return None

    def on_console_event(handle: Callable[[int], bool]) -> None:
        """Do nothing, because a closed terminal comes as a signal here."""


def is_terminal() -> bool:
    return os.isatty(INPUT) and os.isatty(OUTPUT)


def is_foreground() -> bool:
    """Say whether this process belongs to the job that has the terminal."""
    with suppress(OSError):
        return sys.platform != "win32" and os.tcgetpgrp(INPUT) == os.getpgrp()
    return False


def is_background() -> bool:
    """Say whether another job has the terminal. A terminal that has gone is nobody's."""
    with suppress(OSError):
        return sys.platform != "win32" and os.tcgetpgrp(INPUT) not in (0, os.getpgrp())
    return False


def size() -> tuple[int, int]:
    """Return the terminal's columns and rows, or the usual size if it does not say."""
    with suppress(OSError):
        columns, rows = os.get_terminal_size(OUTPUT)
        if columns and rows:
            return columns, rows
    return USUAL_SIZE


def cell_size() -> tuple[int, int] | None:
    """Return a cell's width and height in pixels, if the terminal has told the system."""
    if sys.platform != "win32":
        with suppress(OSError, ZeroDivisionError):
            packed = fcntl.ioctl(OUTPUT, termios.TIOCGWINSZ, bytes(8))
            rows, columns, width, height = struct.unpack("HHHH", packed)
            return width // columns, height // rows
    return None


def write(data: bytes) -> None:
    """Block until the bytes are taken. If the terminal has gone, the next read will notice."""
    unwritten = memoryview(data)
    while unwritten:
        try:
            count = os.write(OUTPUT, unwritten)
            unwritten = unwritten[count:]
        except BlockingIOError:  # Another program has left the terminal non-blocking.
            time.sleep(RETRY_SECONDS)
        except OSError:
            return


def swallow_reports(timeout: float, rounds: int = 1) -> None:
    """Read up to this many answers to `ASK_DEVICE`, so that no report reaches the shell."""
    decoder = Decoder()
    deadline = time.monotonic() + timeout
    while rounds > 0 and time.monotonic() < deadline:
        data = read(max(0.0, deadline - time.monotonic()))
        if data is None:
            return
        rounds -= decoder.feed(data).count(Reply("device"))


@contextmanager
def quiet_errors() -> Iterator[None]:
    """Discard stderr, where audio libraries would complain over whatever is on the screen."""
    if sys.__stderr__ is None:  # It was closed before the program started.
        yield
        return
    errors = os.dup(ERRORS)
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, ERRORS)
    os.close(nowhere)
    try:
        yield
    finally:
        os.dup2(errors, ERRORS)
        os.close(errors)
