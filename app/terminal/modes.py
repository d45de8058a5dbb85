"""The escape codes that set the terminal up, ask it questions, and put it back."""

import os

from app.terminal.abilities import KITTY_DIRECT, KITTY_SHARED
from widgets.display.images import kitty
from widgets.display.images.shared_memory import Outbox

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


ASK_CELL_SIZE = b"\x1b[16t"
ASK_SIXEL = b"\x1b[?1;1S\x1b[?2;4S"  # only of one that has sixel: others take these for scrolling
_PIXEL = b"\0\0\0"


def questions(outbox: Outbox | None = None) -> bytes:
    """With an outbox, about images too."""
    # Terminal.app prints the last letter of a mode query instead of answering it.
    if os.environ.get("TERM_PROGRAM") == "Apple_Terminal":
        return PING + b"\x1b[?u" + ASK_DEVICE
    asked = PING + b"\x1b[?2026$p\x1b[?u\x1b[>q" + ASK_CELL_SIZE
    # tmux and screen would take an image for the window's title, and the console would print it.
    if outbox and not os.environ.get("TERM", "").startswith(("screen", "tmux", "linux")):
        trial = "a=q,s=1,v=1,f=24"
        asked += kitty.command(f"{trial},i={KITTY_DIRECT},t=d", _PIXEL)
        if name := outbox.post(memoryview(_PIXEL)):
            asked += kitty.command(f"{trial},i={KITTY_SHARED},t=s,S={len(_PIXEL)}", name)
    return asked + ASK_DEVICE
