"""Bytes from the terminal to reports. Any bytes, cut anywhere, are safe to feed it."""

import codecs
import re
from typing import Literal

from app.terminal import key_names
from app.terminal.reports import Focus, Key, Mouse, Reply, Report

ESC = "\x1b"
LONGEST_SEQUENCE = 96
SHIFT, ALT, CTRL, SUPER = 1, 2, 4, 8  # the lock keys' bits are above these, and ignored
RELEASES_FLAG = 2  # in the kitty protocol's answer
_SEQUENCE = re.compile(
    rf"\x1b(?:\[\[([A-E])|\[M(...)|\[([ -?]{{0,{LONGEST_SEQUENCE}}})([@-~])|O([@-~]))", re.DOTALL
)
_UNFINISHED = re.compile(rf"\x1b(?:O|\[(?:\[|M.?.?|[ -?]{{0,{LONGEST_SEQUENCE}}}))?\Z", re.DOTALL)
_BROKEN = re.compile(rf"\x1b\[[ -?]{{0,{LONGEST_SEQUENCE}}}")
Kind = Literal["press", "repeat", "release"]
_KINDS: dict[int, Kind] = {2: "repeat", 3: "release"}


class Decoder:
    def __init__(self) -> None:
        self._utf8 = codecs.getincrementaldecoder("utf-8")("ignore")
        self.pending = ""
        self._windows_down: set[int] = set()
        self._tunnelled: Decoder | None = None

    def feed(self, data: bytes) -> list[Report]:
        text, at = self.pending + self._utf8.decode(data), 0
        reports: list[Report] = []
        while at < len(text) and not _UNFINISHED.match(text, at):
            if text[at] != ESC:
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
        return [Key("escape")] if pending == ESC else []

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
            return _named(key_names.BY_FINAL.get(ss3 or ""), [])
        if body.startswith("?"):
            return _reply(body, final)
        fields = [
            [_number(part) for part in field.split(":")] for field in body.lstrip("<").split(";")
        ]
        first = fields[0][0]
        if body.startswith("<"):
            return _mouse([field[0] for field in fields], final)
        if final == "u":
            return _kitty(fields)
        if final == "_":
            return self._windows(*[*(field[0] for field in fields), 0, 0, 0, 0][:5])
        if final == "n":
            return [Reply("status")] if first == 0 else []
        if final in "IO" and not body:
            return [Focus(final == "I")]
        name = key_names.BY_TILDE.get(first) if final == "~" else key_names.BY_FINAL.get(final)
        return _named(name, fields[1] if len(fields) > 1 else [])

    def _windows(self, virtual: int, _scan: int, code: int, down: int, state: int) -> list[Report]:
        if not virtual:  # replies and mouse reports come wrapped, a character at a time
            self._tunnelled = self._tunnelled or Decoder()
            return self._tunnelled.feed(_character(code, controls=True).encode()) if down else []
        kind: Kind = (
            "release" if not down else "repeat" if virtual in self._windows_down else "press"
        )
        (self._windows_down.add if down else self._windows_down.discard)(virtual)
        text = _character(code)
        name = key_names.BY_WINDOWS_KEY.get(virtual) or _latin(text)
        modifiers = SHIFT * bool(state & 0x10) | CTRL * bool(state & 0x0C and not state & 0x01)
        key = _key(name or "?", modifiers, kind, text)
        # Punctuation's character changes with Shift, so only its number matches press to release.
        identity = key.identity if virtual in key_names.BY_WINDOWS_KEY else f"key {virtual}"
        known = [Key(key.name, kind, identity, key.text)] if name or not down else []
        return [Reply("releases"), *known]


def _number(text: str) -> int:
    return int(text) if text.isdigit() and len(text) < 8 else 0


def _character(code: int, *, controls: bool = False) -> str:
    usable = code < 0xD800 or 0xF900 <= code < 0x110000
    return chr(code) if usable and (controls or chr(code).isprintable()) else ""


def _latin(character: str) -> str:
    return key_names.LATIN_AT_SAME_PLACE.get(character.lower(), character.lower())


def _typed(character: str) -> list[Report]:
    code = ord(character)
    if code < 128 and code in key_names.BY_CODE:
        return [Key(key_names.BY_CODE[code], text=" " if character == " " else "")]
    if 0 < code < 27:
        return [Key(f"ctrl+{chr(code + 96)}")]
    return [Key(_latin(character), text=character)] if character.isprintable() else []


def _key(code: str, modifiers: int, kind: Kind, text: str) -> Key:
    name = code
    if modifiers & (CTRL | ALT | SUPER) and code != "shift":
        name, text = f"{'ctrl' if modifiers & CTRL else 'alt'}+{code}", ""
    elif modifiers & SHIFT and code == "tab":
        name = "shift+tab"
    elif len(code) == 1 and text.isascii() and text.strip() and not text.isalpha():
        name = text  # "?" rather than Shift and "/"
    return Key(name, kind, "" if name == code else code, text)


def _modifiers_and_kind(field: list[int]) -> tuple[int, Kind]:
    modifiers, kind = [*field, 0, 0][:2]
    return max(0, modifiers - 1), _KINDS.get(kind, "press")


def _named(name: str | None, field: list[int]) -> list[Report]:
    return [_key(name, *_modifiers_and_kind(field), "")] if name else []


def _kitty(fields: list[list[int]]) -> list[Report]:
    code, shifted, base = [*fields[0], 0, 0][:3]
    modifiers, kind = _modifiers_and_kind(fields[1] if len(fields) > 1 else [])
    text = _character(fields[2][0] if len(fields) > 2 else shifted)
    name = key_names.BY_CODE.get(code) or _latin(_character(base if base and code > 127 else code))
    return [_key(name, modifiers, kind, text)] if name else []


def _mouse(numbers: list[int], final: str) -> list[Report]:
    if len(numbers) != 3 or final not in "Mm":
        return []
    code, x, y = numbers[0], max(0, numbers[1] - 1), max(0, numbers[2] - 1)
    if code & 64:
        return [] if code & 2 else [Mouse("wheel-down" if code & 1 else "wheel-up", x, y)]
    return [Mouse("move" if code & 32 else "down" if final == "M" else "up", x, y, (code + 1) & 3)]


def _reply(body: str, final: str) -> list[Report]:
    if final == "c":
        return [Reply("device")]
    if (final == "u" and _number(body[1:]) & RELEASES_FLAG) or body + final == "?9001;1$y":
        return [Reply("releases")]
    return [Reply("sync")] if body + final in ("?2026;1$y", "?2026;2$y") else []
