"""A connection takes the terminal over: reports come in, frames go out, and all is put back."""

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

ESCAPE_SECONDS = 0.05  # A lone ESC that is this old is the Escape key.
UNFINISHED_SECONDS = 1.0  # Any other unfinished sequence is dropped when it is this old.
FAREWELL_SECONDS = 2.0  # On leaving, a slow terminal has this long to catch up.
SILENT_FAREWELL_SECONDS = 0.2  # One that has never answered has only this long.
ROUNDS_OF_QUESTIONS = 2


class Connection:
    """Writing is done by a thread of its own, so that a slow link never holds up the game."""

    def __init__(self) -> None:
        self.link = Link()
        self.abilities = Abilities()
        self.outbox = Outbox()
        self.releases = False  # The terminal reports the release of ordinary keys.
        self.synchronized = False  # The terminal can show a frame all at once.
        self._decoder = Decoder()
        self._last_input_time = 0.0
        self._bytes_since_ping = 0
        self._rounds_answered = 0
        self._has_drawn = False
        self._queue = SimpleQueue[bytes | None]()  # None tells the writing thread to end.
        self._writer: threading.Thread | None = None
        self._undo = ExitStack()

    @property
    def is_open(self) -> bool:
        return self._writer is not None

    @property
    def budget(self) -> float:
        """Return how many bytes one frame may take."""
        return self.link.budget if self.is_open else math.inf

    @property
    def awaits_more(self) -> bool:
        """Say whether the start of a report has arrived, but not its end."""
        return self._decoder.awaits_more

    def open(self) -> None:
        self._undo.callback(self.outbox.clear)
        self._undo.enter_context(tty.raw_mode())
        self._undo.enter_context(tty.quiet_errors())
        self.link = Link()
        self._rounds_answered = 0
        self._queue = SimpleQueue()
        self._writer = threading.Thread(target=self._write_queue, name="terminal", daemon=True)
        self._writer.start()
        self.write(modes.ENTER + modes.questions())
        self.link.pinged(time.monotonic(), 0)

    def close(self) -> None:
        writer = self._writer
        if writer is None:
            return
        # In the background the terminal is the shell's, and touching it would stop the game.
        is_ours = not tty.is_background()
        if is_ours:
            self.write(self._farewell())
        self._queue.put(None)
        self._writer = None
        with self._undo:
            if is_ours:
                writer.join(FAREWELL_SECONDS)
                self._swallow_last_reports()

    def _farewell(self) -> bytes:
        slots = range(kitty.MOST_IDS) if self.abilities.kitty else ()
        deletions = b"".join(kitty.delete(slot) for slot in slots)
        return deletions + modes.STOP_REPORTS + modes.LEAVE + modes.ASK_DEVICE

    def _swallow_last_reports(self) -> None:
        """Read up to the answer to the farewell, which may come after that of an earlier round."""
        seconds = FAREWELL_SECONDS if self.link.answers else SILENT_FAREWELL_SECONDS
        is_still_asking = self._rounds_answered < ROUNDS_OF_QUESTIONS
        tty.swallow_reports(seconds, rounds=2 if is_still_asking else 1)

    def write(self, data: bytes) -> None:
        if self.is_open:
            self._bytes_since_ping += len(data)
            self._queue.put(data)

    def _write_queue(self) -> None:
        for data in iter(self._queue.get, None):
            tty.write(data)

    def has_room(self) -> bool:
        """Say whether the terminal has kept up well enough to be sent another frame."""
        if self._has_drawn and self.link.wants_probe:
            self._write_with_ping([])
        # The queue is all that there is to go by with a terminal that answers nothing.
        is_drained = self.link.answers or self._queue.empty()
        return self.is_open and is_drained and self.link.has_room(time.monotonic())

    def send_frame(self, data: bytes) -> None:
        self._has_drawn = True
        parts = [modes.SYNC_START, data, modes.SYNC_END] if self.synchronized else [data]
        if self.link.answers and not self.link.skips_ping():
            self._write_with_ping(parts)
        else:
            self.write(b"".join(parts))

    def _write_with_ping(self, parts: list[bytes]) -> None:
        self.write(b"".join([*parts, modes.PING]))
        self.link.pinged(time.monotonic(), self._bytes_since_ping)
        self._bytes_since_ping = 0

    def measure_cells(self) -> None:
        """Find a cell's size again, since a new font size comes as a new size of window."""
        size = tty.cell_size()  # xterm tells it in no other way.
        if size is not None:
            width, height = size
            self.abilities = self.abilities.told(Answer("cell", (height, width)))
        if self.abilities.sixel:
            self.write(modes.ASK_CELL_SIZE)

    def receive(self) -> list[Report] | None:
        """Return what has arrived, or None if the terminal has gone.

        Call it from time to time even if nothing has, since a lone ESC becomes a key by waiting.
        """
        data = tty.read(0)
        if data is None:
            return None
        now = time.monotonic()
        if not data:
            return self._overdue_reports(now)
        self._last_input_time = now
        reports = []
        for report in self._decoder.feed(data):
            if self._is_news(report):
                reports.append(report)
            self._learn_from(report, now)
        return reports

    def _is_news(self, report: Report) -> bool:
        """Say whether the game needs a report. It needs no ping, and only the first round's end."""
        if report == Reply("device"):
            return self._rounds_answered == 0
        return report != Reply("status")

    def _overdue_reports(self, now: float) -> list[Report]:
        patience = ESCAPE_SECONDS if self._decoder.holds_lone_escape else UNFINISHED_SECONDS
        return self._decoder.give_up() if now - self._last_input_time > patience else []

    def _learn_from(self, report: Report, now: float) -> None:
        match report:
            case Reply("status"):
                self.link.answered(now)
            case Reply("device"):
                self._end_round()
            case Reply("releases"):
                self.releases = True
            case Reply("sync"):
                self.synchronized = True
            case Answer():
                self.abilities = self.abilities.told(report)
            # Enter and Esc may report releases where letters do not, so only letters count.
            case Key(name) if len(name) == 1 and name.isascii():
                self.releases = report.lasting

    def _end_round(self) -> None:
        self._rounds_answered += 1
        if self._rounds_answered == 1:
            self.write(modes.image_questions(self.abilities, self.outbox))
        elif not self.abilities.shares_memory:
            self.outbox.clear()  # The terminal has passed over the trial image.
