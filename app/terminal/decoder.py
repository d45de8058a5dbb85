"""Bytes from the terminal to reports. Any bytes, cut anywhere, are safe to feed it."""

import codecs
import re
import unicodedata
from typing import Literal

from msgspec.structs import replace

from app.terminal import key_names
from app.terminal.reports import Answer, Focus, Key, Mouse, Paste, Reply, Report

ESC = "\x1b"
PASTE_START, PASTE_END = "\x1b[200~", "\x1b[201~"
LONGEST_SEQUENCE = 96
LONGEST_PASTE = 1000  # characters that are kept
SHIFT, ALT, CTRL, SUPER = 1, 2, 4, 8  # the lock keys' bits are above these, and ignored
SIXEL_FEATURE = 4  # in the device's attributes
RELEASES_FLAG = 2  # in the kitty protocol's answer
_SEQUENCE = re.compile(
    rf"\x1b(?:\[\[([A-E])|\[M(...)|\[([ -?]{{0,{LONGEST_SEQUENCE}}})([@-~])|O([@-~]))", re.DOTALL
)
_UNFINISHED = re.compile(rf"\x1b(?:O|\[(?:\[|M.?.?|[ -?]{{0,{LONGEST_SEQUENCE}}}))?\Z", re.DOTALL)
# The terminal's name, and its verdict on an image.
_STRING = re.compile(r"\x1b(?:P>\||_G)([ -~]{0,256})\x1b\\")
_UNFINISHED_STRING = re.compile(r"\x1b(?:P>?|_|(?:P>\||_G)[ -~]{0,256}\x1b?)\Z")
_BROKEN = re.compile(rf"\x1b\[[ -?]{{0,{LONGEST_SEQUENCE}}}")
Kind = Literal["press", "repeat", "release"]
_KINDS: dict[int, Kind] = {2: "repeat", 3: "release"}


class Decoder:
    def __init__(self) -> None:
        self._utf8 = codecs.getincrementaldecoder("utf-8")("ignore")
        self.pending = ""
        self._windows_down: set[int] = set()
        self._tunnelled: Decoder | None = None
        self._pasted: str | None = None
        self.releases = False  # it has agreed to the kitty protocol, with releases

    def feed(self, data: bytes) -> list[Report]:
        text, at = self.pending + self._utf8.decode(data), 0
        reports: list[Report] = []
        while at < len(text):
            if self._pasted is not None:
                if (end := text.find(PASTE_END, at)) < 0:
                    end = max(at, len(text) - len(PASTE_END) + 1)  # its end may be half here
                    self._pasted, at = (self._pasted + text[at:end])[:LONGEST_PASTE], end
                    break
                reports.append(self._end_paste(text[at:end]))
                at = end + len(PASTE_END)
            elif _UNFINISHED.match(text, at) or _UNFINISHED_STRING.match(text, at):
                break
            elif match := _STRING.match(text, at):
                reports += _string_reply(match[1], is_name=text[at + 1] == "P")
                at = match.end()
            elif text.startswith(PASTE_START, at):
                self._pasted, at = "", at + len(PASTE_START)
            elif text[at] != ESC:
                reports += _typed(text[at])
                at += 1
            elif match := _SEQUENCE.match(text, at):
                reports += self._sequence(*match.groups())
                at = match.end()
            elif match := _BROKEN.match(text, at):
                at = match.end()
            else:
                reports.append(Key("escape"))
                at += 1
        self.pending = text[at:]
        return reports

    def give_up(self) -> list[Report]:
        """Nothing more has come: a lone ESC was the Escape key, and anything longer is dropped."""
        pending, self.pending = self.pending, ""
        if self._pasted is not None:
            return [self._end_paste(pending)]
        if self._tunnelled and (held := self._tunnelled.give_up()):
            return held
        return [Key("escape")] if pending == ESC else []

    @property
    def holds_lone_escape(self) -> bool:
        """Under the kitty protocol Escape is a sequence, and a lone ESC is half of something."""
        return self.pending == ESC and self._pasted is None and not self.releases

    def _end_paste(self, rest: str) -> Paste:
        text, self._pasted = ((self._pasted or "") + rest)[:LONGEST_PASTE], None
        return Paste("".join(filter(str.isprintable, " ".join(text.split()))))

    def _sequence(
        self,
        console: str | None,
        old_mouse: str | None,
        body: str | None,
        final: str,
        ss3: str | None,
    ) -> list[Report]:
        if console:  # the Linux console's F1 to F5
            return [Key(f"f{ord(console) - ord('@')}")]
        if old_mouse:
            return []
        if ss3 or body is None:
            return self._named(key_names.BY_FINAL.get(ss3 or ""), [])
        if body.startswith("?"):
            replies = _reply(body, final)
            self.releases |= Reply("releases") in replies
            return replies
        fields = [
            [_number(part) for part in field.split(":")] for field in body.lstrip("<").split(";")
        ]
        first = fields[0][0]
        if body.startswith("<"):
            return _mouse([field[0] for field in fields], final)
        if final == "u":
            return _kitty(fields, lasting=self.releases)
        if final == "_":
            return self._windows(*[*(field[0] for field in fields), 0, 0, 0, 0][:5])
        if final == "t":
            return [Answer("cell", tuple(field[0] for field in fields[1:]))] if first == 6 else []
        if final == "n":
            return [Reply("status")] if first == 0 else []
        if final in "IO" and not body:
            return [Focus(final == "I")]
        name = key_names.BY_TILDE.get(first) if final == "~" else key_names.BY_FINAL.get(final)
        return self._named(name, fields[1] if len(fields) > 1 else [])

    def _named(self, name: str | None, field: list[int]) -> list[Report]:
        return [_key(name, *_modifiers_and_kind(field), "", self.releases)] if name else []

    def _windows(self, virtual: int, _scan: int, code: int, down: int, state: int) -> list[Report]:
        pasting = self._tunnelled is not None and self._tunnelled._pasted is not None
        if pasting or not virtual:  # replies, the mouse and pastes come a character at a time
            self._tunnelled = self._tunnelled or Decoder()
            return self._tunnelled.feed(_character(code, controls=True).encode()) if down else []
        kind: Kind = (
            "release" if not down else "repeat" if virtual in self._windows_down else "press"
        )
        (self._windows_down.add if down else self._windows_down.discard)(virtual)
        text = _character(code)
        name = key_names.BY_WINDOWS_KEY.get(virtual) or key_names.name_of(text)
        modifiers = SHIFT * bool(state & 0x10) | CTRL * bool(state & 0x0C and not state & 0x01)
        key = _key(name or "?", modifiers, kind, text, True)
        # Punctuation's character changes with Shift, so only its number matches press to release.
        identity = key.identity if virtual in key_names.BY_WINDOWS_KEY else f"key {virtual}"
        return [replace(key, code=identity)] if name or not down else []


def _number(text: str) -> int:
    return int(text) if text.isdigit() and len(text) < 8 else 0


def _character(code: int, *, controls: bool = False) -> str:
    usable = code < 0xD800 or 0xF900 <= code < 0x110000
    return chr(code) if usable and (controls or chr(code).isprintable()) else ""


def _typed(character: str) -> list[Report]:
    code = ord(character)
    if code < 128 and code in key_names.BY_CODE:
        return [Key(key_names.BY_CODE[code], text=" " if character == " " else "")]
    if 0 < code < 27:
        return [Key(f"ctrl+{chr(code + 96)}")]
    return [Key(key_names.name_of(character), text=character)] if character.isprintable() else []


def _key(code: str, modifiers: int, kind: Kind, text: str, lasting: bool) -> Key:
    name = code
    if modifiers & (CTRL | ALT | SUPER) and code not in ("shift", *key_names.MODIFIERS):
        name, text = f"{'ctrl' if modifiers & CTRL else 'alt'}+{code}", ""
    elif modifiers & SHIFT and code == "tab":
        name = "shift+tab"
    elif len(code) == 1 and text.isascii() and text.strip() and not text.isalpha():
        name = text  # "?" rather than Shift and "/"
    return Key(name, kind, "" if name == code else code, text, lasting=lasting)


def _modifiers_and_kind(field: list[int]) -> tuple[int, Kind]:
    modifiers, kind = [*field, 0, 0][:2]
    return max(0, modifiers - 1), _KINDS.get(kind, "press")


def _kitty(fields: list[list[int]], *, lasting: bool) -> list[Report]:
    code, shifted, base = [*fields[0], 0, 0][:3]
    modifiers, kind = _modifiers_and_kind(fields[1] if len(fields) > 1 else [])
    if not code:  # text from a dead key or an input method, with no key to be released
        return [key for point in (*fields[2:], [])[0] for key in _typed(_character(point) or "\0")]
    text = _character(fields[2][0] if len(fields) > 2 else shifted)
    own, place = key_names.name_of(_character(code)), _character(base) if code > 127 else ""
    foreign = own.isalpha() and not unicodedata.name(own, "").startswith("LATIN")
    name = key_names.BY_CODE.get(code) or (place if place and (foreign or not own) else own)
    return [replace(_key(name, modifiers, kind, text, lasting), place=place)] if name else []


def _mouse(numbers: list[int], final: str) -> list[Report]:
    if len(numbers) != 3 or final not in "Mm":
        return []
    code, x, y = numbers[0], max(0, numbers[1] - 1), max(0, numbers[2] - 1)
    if code & 128:  # buttons 8 to 11
        return []
    if code & 64:
        return [] if code & 2 else [Mouse("wheel-down" if code & 1 else "wheel-up", x, y)]
    return [Mouse("move" if code & 32 else "down" if final == "M" else "up", x, y, (code + 1) & 3)]


def _string_reply(body: str, *, is_name: bool) -> list[Report]:
    if is_name:
        return [Answer("name", text=body)]
    taken = re.fullmatch(r"i=(\d{1,7})[^;]*;OK", body)
    return [Answer("kitty", (int(taken[1]),))] if taken else []


def _reply(body: str, final: str) -> list[Report]:
    numbers = tuple(map(_number, body[1:].split(";")))
    if final == "c":
        return [*[Answer("sixel")] * (SIXEL_FEATURE in numbers[1:]), Reply("device")]
    if final == "S" and numbers[:2] in ((1, 0), (2, 0)):
        return [Answer("sixel colours" if numbers[0] == 1 else "sixel limit", numbers[2:])]
    if final == "u" and _number(body[1:]) & RELEASES_FLAG:
        return [Reply("releases")]
    return [Reply("sync")] if body + final in ("?2026;1$y", "?2026;2$y") else []
