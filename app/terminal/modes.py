"""The escape codes that set the terminal up, ask it questions, and put it back."""

import os

PING = b"\x1b[5n"
ASK_DEVICE = b"\x1b[c"  # every terminal answers, so this answer ends a round of questions
SYNC_START, SYNC_END = b"\x1b[?2026h", b"\x1b[?2026l"

# The kitty protocol with releases, and Windows Terminal's input mode.
KEYS_ON, KEYS_OFF = b"\x1b[>31u\x1b[?9001h", b"\x1b[<u\x1b[?9001l"
_REPORTS = (1000, 1003, 1006, 1004, 2004)  # clicks, motion, their long form, focus, and pastes
# Each screen has its own stack of keyboard modes, so keys are set inside the alternate one.
ENTER = b"\x1b[?1049h\x1b[?25l\x1b[?7l" + b"".join(b"\x1b[?%dh" % m for m in _REPORTS) + KEYS_ON
STOP_REPORTS = KEYS_OFF + b"".join(b"\x1b[?%dl" % mode for mode in _REPORTS)
LEAVE = b"\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l"


def questions() -> bytes:
    # Terminal.app prints the last letter of a mode query instead of answering it.
    apple = os.environ.get("TERM_PROGRAM") == "Apple_Terminal"
    return PING + (b"" if apple else b"\x1b[?2026$p") + b"\x1b[?u" + ASK_DEVICE
