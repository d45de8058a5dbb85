"""A terminal taken over for the game: reports in, frames out, and everything put back after."""

import math
import threading
import time
from contextlib import ExitStack
from queue import SimpleQueue

from app.terminal import modes, tty
from app.terminal.abilities import Abilities
from app.terminal.decoder import Decoder
from app.terminal.link import Link
from app.terminal.reports import Answer, Key, Reply, Report
from widgets.display.images import kitty
from widgets.display.images.shared_memory import Outbox

ESCAPE_SECONDS = 0.05  # a lone ESC this old is the Escape key
UNFINISHED_SECONDS = 1.0
FAREWELL_SECONDS = 2.0


class Connection:
    def __init__(self) -> None:
        self.link = Link()
        self.releases = False  # it reports the release of ordinary keys
        self.synchronized = False
        self.abilities, self.outbox = Abilities(), Outbox()
        self._has_images = False
        self._decoder = Decoder()
        self._last_input = 0.0
        self._unpinged = 0  # bytes
        self._has_drawn = False
        self._queue = SimpleQueue[bytes | None]()
        self._writer: threading.Thread | None = None
        self._undo = ExitStack()

    @property
    def is_open(self) -> bool:
        return self._writer is not None

    @property
    def budget(self) -> float:
        """Bytes for one frame."""
        return self.link.budget if self.is_open else math.inf

    def open(self) -> None:
        self._undo.callback(self.outbox.clear)
        self._undo.enter_context(tty.raw_mode())
        self._undo.enter_context(tty.quiet_errors())
        self.link, self._queue = Link(), SimpleQueue()
        self._writer = threading.Thread(target=self._write_out, name="terminal", daemon=True)
        self._writer.start()
        self.write(modes.ENTER + modes.questions(self.outbox))
        self.link.pinged(time.monotonic(), 0)

    def close(self) -> None:
        if self._writer is None:
            return
        if tty.is_background():  # the terminal is the shell's now, and touching it would stop us
            self._queue.put(None)
            self._writer = None
            self._undo.close()
            return
        if self._has_images:
            self.write(b"".join(map(kitty.delete, range(kitty.MOST_IDS))))
        self.write(modes.STOP_REPORTS + modes.LEAVE + modes.ASK_DEVICE)
        self._queue.put(None)
        self._writer.join(FAREWELL_SECONDS)
        self._writer = None
        with self._undo:
            tty.swallow_reports(FAREWELL_SECONDS if self.link.answers else 0.2)

    def write(self, data: bytes) -> None:
        if self._writer is not None:
            self._unpinged += len(data)
            self._queue.put(data)

    def _write_out(self) -> None:
        for data in iter(self._queue.get, None):
            tty.write(data)

    def has_room(self) -> bool:
        if self._has_drawn and self.link.wants_probe:
            self._ping()
        # The queue is all there is to go by with a terminal that answers nothing.
        drained = self.link.answers or self._queue.empty()
        return self.is_open and drained and self.link.has_room(time.monotonic())

    def send_frame(self, data: bytes) -> None:
        parts = (modes.SYNC_START, data, modes.SYNC_END) if self.synchronized else (data,)
        self._has_drawn = True
        self._has_images = self._has_images or (self.abilities.kitty and b"\x1b_G" in data)
        if self.link.answers:
            self._ping(*parts)
        else:
            self.write(b"".join(parts))

    def _ping(self, *after: bytes) -> None:
        self.write(b"".join((*after, modes.PING)))
        self.link.pinged(time.monotonic(), self._unpinged)
        self._unpinged = 0

    def receive(self) -> list[Report] | None:
        """What has arrived, or None if the terminal has gone. Call it on each frame too."""
        if (data := tty.read(0)) is None:
            return None
        now = time.monotonic()
        if not data:
            patience = ESCAPE_SECONDS if self._decoder.holds_lone_escape else UNFINISHED_SECONDS
            return self._decoder.give_up() if now - self._last_input > patience else []
        self._last_input = now
        reports = self._decoder.feed(data)
        for report in reports:
            if report == Reply("status"):
                self.link.answered(now)
            elif report == Reply("device") and not self.abilities.shares_memory:
                self.outbox.clear()  # the trial image, which it has passed over
            elif isinstance(report, Answer):
                self._note(report)
            elif isinstance(report, Key) and len(report.name) == 1 and report.name.isascii():
                self.releases = report.lasting  # Enter and Esc may report them where letters do not
            self.releases |= report == Reply("releases")
            self.synchronized |= report == Reply("sync")
        return reports

    def _note(self, answer: Answer) -> None:
        if answer.topic == "sixel" and not self.abilities.sixel:
            self.write(modes.ASK_SIXEL)
        self.abilities = self.abilities.told(answer)

    def measure_cells(self) -> None:
        """A new font size resizes the window. xterm tells it only through the tty."""
        if size := tty.cell_size():
            self._note(Answer("cell", size[::-1]))
        if self.abilities.sixel:
            self.write(modes.ASK_CELL_SIZE)
