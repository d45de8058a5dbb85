"""The terminal's bytes become reports here. Any bytes, cut anywhere, are safe to feed in."""

import codecs
import re
from collections.abc import Sequence
from functools import lru_cache

from app.terminal import key_names, keyboard, replies
from app.terminal.keyboard import Fields, WindowsKeyboard, number_at
from app.terminal.reports import Answer, Focus, Key, Mouse, Paste, Reply, Report
from core.base.text import is_showable, words_of

ESC = "\x1b"
PASTE_START = "\x1b[200~"
PASTE_END = "\x1b[201~"
LONGEST_PASTE = 1000  # This many characters of a paste are kept.
LONGEST_NUMBER = 7  # A parameter with more digits than this is read as 0.
CELL_SIZE_REPORT = 6  # Among the reports about the window, this one gives the size of a cell.

# These are the bits of a mouse report's first number. Its lowest two say which button.
MOUSE_MOVED = 32
MOUSE_WHEEL = 64
MOUSE_SIDE_BUTTON = 128
WHEEL_DOWN = 1
WHEEL_SIDEWAYS = 2

# Both have a limit, so that a sequence that never ends cannot hold up the keys after it.
_PARAMETERS = r"[ -?]{0,96}"
_TEXT = r"[ -~]{0,256}"
_SEQUENCE = re.compile(
    "|".join(
        [
            r"\x1b\[\[(?P<console_key>[A-E])",  # The Linux console sends these for F1 to F5.
            r"\x1b\[M...",  # This is the old form of a mouse report, which is ignored.
            rf"\x1b\[(?P<parameters>{_PARAMETERS})(?P<final>[@-~])",
            r"\x1bO(?P<keypad_key>[@-~])",
            rf"\x1bP>\|(?P<name>{_TEXT})\x1b\\",
            rf"\x1b_G(?P<verdict>{_TEXT})\x1b\\",
            rf"\x1b\[{_PARAMETERS}",  # This is a broken sequence, which is dropped.
        ]
    ),
    re.DOTALL,
)
# These match the start of one of the sequences above, when its end has not arrived yet.
_UNFINISHED = re.compile(rf"\x1b(?:O|\[(?:\[|M.?.?|{_PARAMETERS}))?\Z", re.DOTALL)
_UNFINISHED_STRING = re.compile(rf"\x1b(?:P>?|_|(?:P>\||_G){_TEXT}\x1b?)\Z")


class Decoder:
    def __init__(self) -> None:
        self._utf8 = codecs.getincrementaldecoder("utf-8")("ignore")
        self._pending = ""  # This is the start of a sequence whose end has not arrived.
        self._pasted: str | None = None  # It is None except in the middle of a paste.
        self._has_kitty_releases = False
        self._windows_keyboard = WindowsKeyboard()
        # In the Windows input mode, all that is not a key comes as a sequence for each character.
        self._tunnelled: Decoder | None = None

    @property
    def holds_lone_escape(self) -> bool:
        """Say whether all that is pending is an ESC that may be the Escape key.

        Under the kitty protocol that key is a sequence, so a lone ESC is half of something.
        """
        return self._pending == ESC and self._pasted is None and not self._has_kitty_releases

    @property
    def awaits_more(self) -> bool:
        """Say whether `give_up` would have anything to give up."""
        is_tunnelling = self._tunnelled is not None and self._tunnelled.awaits_more
        return bool(self._pending) or self._pasted is not None or is_tunnelling

    def feed(self, data: bytes) -> list[Report]:
        """Return the reports that these bytes complete, and keep whatever is left over."""
        text = self._pending + self._utf8.decode(data)
        reports: list[Report] = []
        at = 0
        while at < len(text):
            if self._pasted is None:
                found, end = self._read_next(text, at)
            else:
                found, end = self._read_paste(text, at)
            if end == at:
                break
            reports += found
            at = end
        self._pending = text[at:]
        return reports

    def give_up(self) -> list[Report]:
        """Stop waiting for more: a lone ESC was the Escape key, and anything longer is dropped."""
        pending = self._pending
        self._pending = ""
        if self._pasted is not None:
            return [self._end_paste(pending)]
        tunnelled = self._tunnelled.give_up() if self._tunnelled else []
        if tunnelled:
            return tunnelled
        return [Key("escape")] if pending == ESC else []

    def _read_next(self, text: str, at: int) -> tuple[Sequence[Report], int]:
        """Return the reports of one character or sequence, and where it ends.

        The end is the start if the sequence is unfinished.
        """
        if text[at] != ESC:
            return keyboard.typed_keys(text[at]), at + 1
        if _UNFINISHED.match(text, at) or _UNFINISHED_STRING.match(text, at):
            return [], at
        if text.startswith(PASTE_START, at):
            self._pasted = ""
            return [], at + len(PASTE_START)
        sequence = _SEQUENCE.match(text, at)
        if sequence is None:
            return [Key("escape")], at + 1
        return self._sequence_reports(sequence), sequence.end()

    def _read_paste(self, text: str, at: int) -> tuple[Sequence[Report], int]:
        end = text.find(PASTE_END, at)
        if end >= 0:
            return [self._end_paste(text[at:end])], end + len(PASTE_END)
        # The last few characters stay pending, since they may be the start of the paste's end.
        end = max(at, len(text) - len(PASTE_END) + 1)
        self._add_to_paste(text[at:end])
        return [], end

    def _add_to_paste(self, text: str) -> None:
        whole = (self._pasted or "") + text
        self._pasted = whole[:LONGEST_PASTE]

    def _end_paste(self, rest: str) -> Paste:
        self._add_to_paste(rest)
        words = words_of(self._pasted or "")
        self._pasted = None
        one_line = " ".join(words)
        return Paste("".join(filter(is_showable, one_line)))

    def _sequence_reports(self, sequence: re.Match[str]) -> Sequence[Report]:
        if sequence["final"]:
            return self._control_sequence(sequence["parameters"], sequence["final"])
        if sequence["console_key"]:
            number = ord(sequence["console_key"]) - ord("A") + 1
            return [Key(f"f{number}")]
        if sequence["keypad_key"]:
            name = key_names.BY_FINAL.get(sequence["keypad_key"])
            return keyboard.named_keys(name, [], lasting=self._has_kitty_releases)
        if sequence["name"] is not None:
            return [Answer("name", text=sequence["name"])]
        if sequence["verdict"]:
            return replies.image_reports(sequence["verdict"])
        return []

    def _control_sequence(self, parameters: str, final: str) -> Sequence[Report]:
        """Read a sequence that starts with `ESC [`. Its last character says what it is."""
        if parameters.startswith("?"):
            return self._private_reply(parameters[1:], final)
        fields = _fields(parameters.lstrip("<"))
        numbers = tuple(field[0] for field in fields)
        if parameters.startswith("<"):
            return _mouse_reports(numbers, final)
        match final:
            case "u":
                return keyboard.kitty_keys(fields, lasting=self._has_kitty_releases)
            case "_":
                return self._windows_input(fields)
            case "t" if numbers[0] == CELL_SIZE_REPORT:
                return [Answer("cell", numbers[1:])]
            case "n" if numbers[0] == 0:
                return [Reply("status")]
            case "I" | "O" if not parameters:
                return [Focus(gained=final == "I")]
            case "~":
                name = key_names.BY_TILDE.get(numbers[0])
            case _:
                name = key_names.BY_FINAL.get(final)
        return keyboard.named_keys(name, fields, lasting=self._has_kitty_releases)

    def _private_reply(self, parameters: str, final: str) -> Sequence[Report]:
        fields = _fields(parameters.removesuffix("$"))
        numbers = tuple(field[0] for field in fields)
        match final:
            case "c":
                return replies.device_reports(numbers)
            case "S":
                return replies.sixel_reports(numbers)
            case "y":
                return replies.mode_reports(mode=numbers[0], state=number_at(fields, 1))
            case "u" if _number(parameters) & replies.RELEASES_FLAG:
                self._has_kitty_releases = True
                return [Reply("releases")]
        return []

    def _windows_input(self, fields: Fields) -> Sequence[Report]:
        virtual_key = number_at(fields, 0)
        code = number_at(fields, 2)
        is_down = number_at(fields, 3) != 0
        state = number_at(fields, 4)
        is_pasting = self._tunnelled is not None and self._tunnelled._pasted is not None
        if virtual_key and not is_pasting:
            return self._windows_keyboard.keys(virtual_key, code, is_down, state)
        if not is_down:
            return []
        if self._tunnelled is None:
            self._tunnelled = Decoder()
        return self._tunnelled.feed(keyboard.character_of(code).encode())


@lru_cache(256)  # A held key sends the same sequence again and again.
def _fields(parameters: str) -> Fields:
    """Split a sequence's parameters at semicolons, and each of those at colons."""
    return [[_number(part) for part in field.split(":")] for field in parameters.split(";")]


def _number(text: str) -> int:
    return int(text) if text.isdigit() and len(text) <= LONGEST_NUMBER else 0


def _mouse_reports(numbers: tuple[int, ...], final: str) -> list[Mouse]:
    if len(numbers) != 3 or final not in "Mm":
        return []
    code, column, row = numbers
    x = max(0, column - 1)
    y = max(0, row - 1)
    if code & MOUSE_SIDE_BUTTON:
        return []
    if code & MOUSE_WHEEL:
        if code & WHEEL_SIDEWAYS:
            return []
        return [Mouse("wheel-down" if code & WHEEL_DOWN else "wheel-up", x, y)]
    button = (code + 1) % 4  # A terminal counts from 0, and sends 3 for none.
    if code & MOUSE_MOVED:
        return [Mouse("move", x, y, button)]
    return [Mouse("down" if final == "M" else "up", x, y, button)]
