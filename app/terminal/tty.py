"""Raw reads and writes on the terminal, on POSIX and on Windows."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from app.terminal.decoder import Decoder
from app.terminal.reports import Reply

INPUT, OUTPUT, ERRORS = 0, 1, 2

if sys.platform == "win32":
    import ctypes
    import msvcrt
    from ctypes import wintypes

    from textual.drivers import win32

    _KEY_EVENT = 1

    def _go_raw() -> Callable[[], None]:
        kernel = ctypes.windll.kernel32
        restore_modes, page = win32.enable_application_mode(), kernel.GetConsoleOutputCP()
        kernel.SetConsoleOutputCP(65001)  # UTF-8
        msvcrt.setmode(OUTPUT, os.O_BINARY)

        def restore() -> None:
            kernel.SetConsoleOutputCP(page)
            restore_modes()

        return restore

    def read(timeout: float) -> bytes | None:
        """By the console's own call. The C library's turns escape codes off while it reads."""
        kernel, console = ctypes.windll.kernel32, wintypes.HANDLE(msvcrt.get_osfhandle(INPUT))
        if kernel.WaitForSingleObject(console, int(timeout * 1000)) != 0:
            return b""
        records, count = (win32.INPUT_RECORD * 1024)(), wintypes.DWORD()
        if not kernel.ReadConsoleInputW(console, records, len(records), ctypes.byref(count)):
            return None
        keys = [r.Event.KeyEvent for r in records[: count.value] if r.EventType == _KEY_EVENT]
        text = "".join(key.uChar.UnicodeChar for key in keys if key.bKeyDown).replace("\0", "")
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore").encode()

else:
    import fcntl
    import select
    import struct
    import termios
    import tty

    def _go_raw() -> Callable[[], None]:
        before = termios.tcgetattr(INPUT)
        tty.setraw(INPUT, termios.TCSANOW)

        def restore() -> None:
            if is_background():
                return
            with suppress(termios.error):  # it has been closed
                termios.tcflush(INPUT, termios.TCIFLUSH)
                termios.tcsetattr(INPUT, termios.TCSANOW, before)

        return restore

    def read(timeout: float) -> bytes | None:
        """What has arrived, which may be nothing, or None if the terminal has gone."""
        try:
            return (
                os.read(INPUT, 4096) or None if select.select([INPUT], [], [], timeout)[0] else b""
            )
        except OSError:
            return None


def is_terminal() -> bool:
    return os.isatty(INPUT) and os.isatty(OUTPUT)


def is_foreground() -> bool:
    with suppress(OSError):
        return sys.platform != "win32" and os.tcgetpgrp(INPUT) == os.getpgrp()
    return False


def is_background() -> bool:
    """Another job has the terminal. A terminal that has gone is nobody's."""
    with suppress(OSError):
        return sys.platform != "win32" and os.tcgetpgrp(INPUT) not in (0, os.getpgrp())
    return False


def size() -> tuple[int, int]:
    with suppress(OSError):
        columns, rows = os.get_terminal_size(OUTPUT)
        if columns and rows:
            return columns, rows
    return 80, 24


def cell_size() -> tuple[int, int] | None:
    """In pixels, where the terminal has told the system."""
    if sys.platform != "win32":
        with suppress(OSError, ZeroDivisionError):
            packed = fcntl.ioctl(OUTPUT, termios.TIOCGWINSZ, bytes(8))
            rows, columns, width, height = struct.unpack("HHHH", packed)
            return width // columns, height // rows
    return None


def write(data: bytes) -> None:
    """Blocks until it is taken. A terminal that has gone takes nothing, and reading notices."""
    view = memoryview(data)
    while view:
        try:
            view = view[os.write(OUTPUT, view) :]
        except BlockingIOError:  # another program left the terminal non-blocking
            time.sleep(0.002)
        except OSError:
            return


def swallow_reports(timeout: float) -> None:
    """Read up to the answer to `ASK_DEVICE`, so that nothing sent before it reaches the shell."""
    decoder, deadline = Decoder(), time.monotonic() + timeout
    while (left := deadline - time.monotonic()) > 0 and (data := read(left)) is not None:
        if Reply("device") in decoder.feed(data):
            return


@contextmanager
def quiet_errors() -> Iterator[None]:
    """Audio libraries complain on stderr, over whatever is on the screen."""
    if sys.__stderr__ is None:  # closed
        yield
        return
    errors, nowhere = os.dup(ERRORS), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, ERRORS)
    os.close(nowhere)
    try:
        yield
    finally:
        os.dup2(errors, ERRORS)
        os.close(errors)


@contextmanager
def raw_mode() -> Iterator[None]:
    restore = _go_raw()
    try:
        yield
    finally:
        restore()
