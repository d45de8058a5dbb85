"""Textual's driver for a `Connection`. Its own cannot read key releases."""

import asyncio
import os
import signal
import sys
from typing import Any, Protocol, cast

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.messages import TerminalSupportsSynchronizedOutput

from app.terminal import tty
from app.terminal.connection import Connection
from app.terminal.input_queue import InputQueue
from app.terminal.reports import Focus, Key, Mouse, Paste, Reply, Report

POLL_SECONDS = 0.008 if sys.platform == "win32" else 0.05
WAKING_SECONDS = 0.05
_MOUSE_EVENTS = {
    "down": events.MouseDown,
    "up": events.MouseUp,
    "move": events.MouseMove,
    "wheel-up": events.MouseScrollUp,
    "wheel-down": events.MouseScrollDown,
}


class Host(Protocol):
    connection: Connection
    is_leaving: bool

    @property
    def may_suspend(self) -> bool: ...

    def autosave(self) -> None: ...

    def repaint(self) -> None: ...

    def intercept(self, report: Report) -> bool: ...
    def save_and_quit(self, code: int = 0) -> None: ...
    def fail(self, error: Exception) -> None: ...


class GameDriver(Driver):
    def __init__(self, app: App[Any], **arguments: Any) -> None:
        super().__init__(app, **arguments)
        self._host = cast(Host, app)
        self._events = asyncio.get_running_loop()
        self._poller: asyncio.TimerHandle | None = None
        self._known_size = (0, 0)
        self._unflushed: list[str] = []
        self.input = InputQueue(app, self._deliver)

    def write(self, data: str) -> None:
        self._unflushed.append(data)

    def flush(self) -> None:
        text, self._unflushed = "".join(self._unflushed), []
        self._host.connection.write(text.encode(errors="replace"))

    def start_application_mode(self) -> None:
        if sys.platform != "win32":
            for ending in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT):
                self._events.add_signal_handler(ending, self._host.save_and_quit, 128 + ending)
            self._events.add_signal_handler(signal.SIGTSTP, self._suspend)
            self._events.add_signal_handler(signal.SIGWINCH, self._notice_size)
            self._events.add_reader(tty.INPUT, self._read)
        self._host.connection.open()
        self._poll()

    def disable_input(self) -> None:
        if self._poller is not None:
            self._poller.cancel()
        self._poller = None
        if sys.platform != "win32":
            self._events.remove_reader(tty.INPUT)

    def stop_application_mode(self) -> None:
        self.disable_input()
        self._host.connection.close()

    def _poll(self) -> None:
        self._poller = self._events.call_later(POLL_SECONDS, self._poll)
        self._notice_size()
        self._read()

    def _notice_size(self) -> None:
        if (size := tty.size()) != self._known_size:
            self._known_size = size
            self._host.connection.measure_cells()
            self.send_message(events.Resize(Size(*size), Size(*size)))

    def _suspend(self, *, by_key: bool = False) -> None:
        if sys.platform == "win32" or not self._host.connection.is_open:
            return
        self._host.intercept(Focus(gained=False))
        self._host.autosave()
        self.stop_application_mode()
        # The key stops the whole job, as it would have: the shell may be waiting on `make`.
        self._sleep(0 if by_key and tty.is_foreground() else os.getpid())

    def _sleep(self, process: int) -> None:
        if sys.platform != "win32":
            os.kill(process, signal.SIGSTOP)
            # `kill %1` wakes the game only to end it, and that signal must be heard first.
            self._events.call_later(WAKING_SECONDS, self._wake)

    def _wake(self) -> None:
        if self._host.is_leaving:
            return
        if tty.is_background():
            self._sleep(os.getpid())
        else:
            self.start_application_mode()
            self._host.repaint()

    def _read(self) -> None:
        if tty.is_background():  # reading would stop the game
            return
        reports = self._host.connection.receive()
        if reports is None:
            self.disable_input()
            self._host.save_and_quit()
            return
        self.input.put(reports)

    def _deliver(self, report: Report) -> None:
        if self._host.is_leaving:
            return  # The screens have saved their work, and must not change it afterwards.
        is_ctrl_z = isinstance(report, Key) and report.name == "ctrl+z" and report.kind == "press"
        try:
            if is_ctrl_z and self._host.may_suspend:
                self.input.clear()
                self._suspend(by_key=True)
            elif not self._host.intercept(report):
                self._forward(report)
        except Exception as error:
            self._host.fail(error)

    def _forward(self, report: Report) -> None:
        if isinstance(report, Mouse):
            x, y = report.x, report.y
            event = _MOUSE_EVENTS[report.kind](None, x, y, 0, 0, report.button, False, False, False)
            self.process_message(event)
        elif report == Reply("sync"):
            self.process_message(TerminalSupportsSynchronizedOutput())
        elif isinstance(report, Paste):
            self.process_message(events.Paste(report.text))
        elif isinstance(report, Key) and report.kind != "release":
            self.process_message(events.Key(report.name, report.text or None))
