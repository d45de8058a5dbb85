"""These escape codes set the terminal up, ask it questions, and put it back."""

import os

from app.terminal.abilities import KITTY_DIRECT, KITTY_SHARED, KITTY_TRANSIENT, Abilities
from app.terminal.replies import SYNC_MODE, WINDOWS_INPUT_MODE
from widgets.display.images import kitty
from widgets.display.images.shared_memory import Outbox


def _on(*modes: int) -> bytes:
    return b"".join(b"\x1b[?%dh" % mode for mode in modes)


def _off(*modes: int) -> bytes:
    return b"".join(b"\x1b[?%dl" % mode for mode in modes)


_WRAPPING = 7
_CURSOR = 25
_ALTERNATE_SCREEN = 1049
# These report clicks, the mouse's motion, both in their long form, the focus, and pastes.
_REPORTS = (1000, 1003, 1006, 1004, 2004)
_PLAIN_COLOURS = b"\x1b[0m"

# These switch the kitty keyboard protocol, with releases, and Windows Terminal's input mode.
KEYS_ON = b"\x1b[>31u" + _on(WINDOWS_INPUT_MODE)
KEYS_OFF = b"\x1b[<u" + _off(WINDOWS_INPUT_MODE)
# Each screen has its own stack of keyboard modes, so keys are set inside the alternate one.
ENTER = _on(_ALTERNATE_SCREEN) + _off(_CURSOR, _WRAPPING) + _on(*_REPORTS) + KEYS_ON
STOP_REPORTS = KEYS_OFF + _off(*_REPORTS)
LEAVE = _PLAIN_COLOURS + _on(_WRAPPING, _CURSOR) + _off(_ALTERNATE_SCREEN)
SYNC_START = _on(SYNC_MODE)
SYNC_END = _off(SYNC_MODE)

PING = b"\x1b[5n"
ASK_DEVICE = b"\x1b[c"  # Every terminal answers this, so its answer ends a round of questions.
ASK_CELL_SIZE = b"\x1b[16t"
_ASK_KEYBOARD = b"\x1b[?u"
_ASK_NAME = b"\x1b[>q"
_ASK_MODES = b"\x1b[?%d$p\x1b[?%d$p" % (SYNC_MODE, WINDOWS_INPUT_MODE)
_ASK_SIXEL_LIMITS = b"\x1b[?1;1S\x1b[?2;4S"
_TRIAL_PIXEL = b"\0\0\0"


def questions() -> bytes:
    """Return the first round of questions, which do no harm in any terminal."""
    if _is_apple_terminal():  # It prints the last letter of a mode query instead of answering.
        return PING + _ASK_KEYBOARD + ASK_DEVICE
    return PING + _ASK_MODES + _ASK_KEYBOARD + _ASK_NAME + ASK_CELL_SIZE + ASK_DEVICE


def image_questions(abilities: Abilities, outbox: Outbox) -> bytes:
    """Return the second round, which holds only what the first has shown to be safe."""
    asked = b""
    if abilities.sixel:  # A terminal without sixel would take these for orders to scroll.
        asked += _ASK_SIXEL_LIMITS
    if _can_be_sent_images(abilities):
        trial = "a=q,s=1,v=1,f=24"
        asked += kitty.command(f"{trial},i={KITTY_DIRECT},t=d", _TRIAL_PIXEL)
        name = outbox.post(memoryview(_TRIAL_PIXEL))
        if name:
            asked += kitty.command(f"{trial},i={KITTY_SHARED},t=s,S={len(_TRIAL_PIXEL)}", name)
        asked += kitty.command(f"{trial},i={KITTY_TRANSIENT},t=d,{kitty.TRANSIENT}", _TRIAL_PIXEL)
    return asked + ASK_DEVICE


def _can_be_sent_images(abilities: Abilities) -> bool:
    """Say whether a kitty image would be either understood or ignored.

    tmux and GNU screen take it for the window's title, and the Linux console prints it. TERM can
    be set to anything inside tmux, and TMUX does not pass through ssh, so its name counts too.
    """
    if abilities.program == "tmux" or "STY" in os.environ or _is_apple_terminal():
        return False
    if "TMUX" in os.environ and not abilities.name:  # An old tmux gives no name.
        return False
    return not os.environ.get("TERM", "").startswith(("screen", "tmux", "linux"))


def _is_apple_terminal() -> bool:
    return os.environ.get("TERM_PROGRAM") == "Apple_Terminal"
