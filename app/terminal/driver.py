"""This drives Textual over a `Connection`, because its own driver cannot read key releases."""

import asyncio
import os
import signal
import sys
import time
from contextlib import suppress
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

# The terminal is looked at this often. On Windows nothing else tells of new input.
POLL_SECONDS = 0.008 if sys.platform == "win32" else 0.5
# It is looked at sooner while a sequence is unfinished, since a lone ESC becomes a key by waiting.
UNFINISHED_POLL_SECONDS = min(POLL_SECONDS, 0.02)
WAKING_SECONDS = 0.05  # After a suspension, a signal to end has this long to arrive.
CLOSING_SECONDS = 5.0  # Windows gives a program this long to end after its console is closed.
_MOUSE_EVENTS = {
    "down": events.MouseDown,
    "up": events.MouseUp,
    "move": events.MouseMove,
    "wheel-up": events.MouseScrollUp,
    "wheel-down": events.MouseScrollDown,
}


class Host(Protocol):
    """This is what the driver needs of its app."""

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
    """The app sees each report first, and Textual gets only those that the app passes over."""

    def __init__(self, app: App[Any], **arguments: Any) -> None:
        super().__init__(app, **arguments)
        self._host = cast(Host, app)
        self._event_loop = asyncio.get_running_loop()
        self._poller: asyncio.TimerHandle | None = None
        self._known_size = (0, 0)
        self._unflushed: list[str] = []
        self.input = InputQueue(app, self._deliver)

    def write(self, data: str) -> None:
        self._unflushed.append(data)

    def flush(self) -> None:
        text = "".join(self._unflushed)
        self._unflushed = []
        self._host.connection.write(text.encode(errors="replace"))

    def start_application_mode(self) -> None:
        if sys.platform != "win32":
            for ending in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT):
                self._event_loop.add_signal_handler(ending, self._host.save_and_quit, 128 + ending)
            self._event_loop.add_signal_handler(signal.SIGTSTP, self._suspend)
            self._event_loop.add_signal_handler(signal.SIGWINCH, self._notice_size)
            self._event_loop.add_reader(tty.INPUT, self._read)
        tty.on_console_event(self._leave_closing_console)
        self._host.connection.open()
        self._poll()

    def disable_input(self) -> None:
        if self._poller is not None:
            self._poller.cancel()
        self._poller = None
        if sys.platform != "win32":
            self._event_loop.remove_reader(tty.INPUT)

    def stop_application_mode(self) -> None:
        self.disable_input()
        self._host.connection.close()

    def _leave_closing_console(self, event: int) -> bool:
        """Save and quit, for Ctrl+Break or a closed window. Windows calls this on another thread.

        It kills the process as soon as this returns, so this waits for the game to end itself.
        """
        with suppress(RuntimeError):  # The game has already left its event loop.
            self._event_loop.call_soon_threadsafe(self._host.save_and_quit)
        time.sleep(CLOSING_SECONDS)
        return True

    def _poll(self) -> None:
        self._poll_after(POLL_SECONDS)
        self._notice_size()
        self._read()

    def _poll_after(self, seconds: float) -> None:
        if self._poller is not None:
            self._poller.cancel()
        self._poller = self._event_loop.call_later(seconds, self._poll)

    def _notice_size(self) -> None:
        size = tty.size()
        if size != self._known_size:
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
        self._sleep(whole_job=by_key and tty.is_foreground())

    def _sleep(self, *, whole_job: bool) -> None:
        """Stop this process, or its whole job, until the shell continues it."""
        if sys.platform != "win32":
            os.kill(0 if whole_job else os.getpid(), signal.SIGSTOP)
            # `kill %1` wakes the game only to end it, and that signal must be heard first.
            self._event_loop.call_later(WAKING_SECONDS, self._wake)

    def _wake(self) -> None:
        if self._host.is_leaving:
            return
        if tty.is_background():
            self._sleep(whole_job=False)
        else:
            self.start_application_mode()
            self._host.repaint()

    def _read(self) -> None:
        if tty.is_background():  # Reading would stop the game.
            return
        reports = self._host.connection.receive()
        if reports is None:
            self.disable_input()
            self._host.save_and_quit()
            return
        if self._host.connection.awaits_more:
            self._poll_after(UNFINISHED_POLL_SECONDS)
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
        """Hand a report to Textual, as the message that its own driver would have made."""
        # Until the first screen is pushed, the stack has only Textual's blank one. A key typed so
        # early would wait in the app's queue, and then act on whichever screen had opened.
        if len(self._app.screen_stack) < 2 and not isinstance(report, Reply):
            return
        if isinstance(report, Mouse):
            self.process_message(_mouse_event(report))
        elif report == Reply("sync"):
            self.process_message(TerminalSupportsSynchronizedOutput())
        elif isinstance(report, Paste):
            self.process_message(events.Paste(report.text))
        elif isinstance(report, Key) and report.kind != "release":
            self.process_message(events.Key(report.name, report.text or None))


def _mouse_event(mouse: Mouse) -> events.MouseEvent:
    return _MOUSE_EVENTS[mouse.kind](
        widget=None,
        x=mouse.x,
        y=mouse.y,
        delta_x=0,
        delta_y=0,
        button=mouse.button,
        shift=False,
        meta=False,
        ctrl=False,
    )
