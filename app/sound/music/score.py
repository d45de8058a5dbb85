"""Reads a MIDI file into notes."""

import io
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from app.art.wad import LumpError

MAX_BYTES, MAX_SECONDS = 1024 * 1024, 3600
DRUMS = 9  # the channel
BEND_SEMITONES = 2
_VOLUME, _PAN, _EXPRESSION, _PEDAL, _ALL_OFF = 7, 10, 11, 64, 123
_BYTES_BETWEEN_RESTS, _MESSAGES_BETWEEN_RESTS = 200, 300


@dataclass(slots=True)
class Note:
    start: float  # seconds
    key: int
    program: int | None  # None is a drum, chosen by the key
    loudness: float
    pan: float  # from -1, left
    bends: list[tuple[float, float]]  # seconds into the note, and semitones; the first is at 0
    length: float = 0.0


@dataclass(frozen=True)
class Score:
    notes: list[Note]  # by their starts
    seconds: float


@dataclass
class _Channel:
    program: int = 0
    bend: float = 0.0
    controls: dict[int, int] = field(
        default_factory=lambda: {_VOLUME: 100, _PAN: 64, _EXPRESSION: 127}
    )
    sounding: dict[int, Note] = field(default_factory=dict)
    pedalled: set[int] = field(default_factory=set)

    def take(self, message: Any, now: float) -> Note | None:
        if message.type == "note_on" and message.velocity:
            return self._strike(message, now)
        if message.type in ("note_on", "note_off"):
            self.pedalled.add(message.note)
        elif message.type == "program_change":
            self.program = message.program
        elif message.type == "pitchwheel":
            self.bend = message.pitch / 8192 * BEND_SEMITONES
            for note in self.sounding.values():
                note.bends.append((now - note.start, self.bend))
        elif message.type == "control_change":
            self.controls[message.control] = message.value
            self.pedalled.update(self.sounding if message.control == _ALL_OFF else ())
        if self.controls.get(_PEDAL, 0) < 64:
            while self.pedalled:
                self.end(self.pedalled.pop(), now)
        return None

    def _strike(self, message: Any, now: float) -> Note:
        self.end(message.note, now)
        self.pedalled.discard(message.note)
        level = message.velocity * self.controls[_VOLUME] * self.controls[_EXPRESSION] / 127**3
        program = None if message.channel == DRUMS else self.program
        pan = self.controls[_PAN] / 64 - 1
        note = Note(now, message.note, program, level**1.5, pan, [(0.0, self.bend)])
        self.sounding[message.note] = note
        return note

    def end(self, key: int, now: float) -> None:
        if note := self.sounding.pop(key, None):
            note.length = now - note.start


class _Unhurried(io.BytesIO):
    """mido reads a byte at a time, in Python. Resting between lets the game's thread run."""

    rest: Callable[[], object]

    def read(self, size: int | None = -1) -> bytes:
        if self.tell() % _BYTES_BETWEEN_RESTS == 0:
            self.rest()
        return super().read(size)


def read_score(data: bytes, rest: Callable[[], object] = lambda: None) -> Score:
    """`rest` is called about twice in each millisecond of work."""
    import mido  # slow to import, and a silent game has no need of it

    if not data.startswith(b"MThd") or len(data) > MAX_BYTES:
        raise LumpError("it is not a MIDI file of up to 1 MB")
    file = _Unhurried(data)
    file.rest = rest
    try:
        midi = mido.MidiFile(file=file, clip=True)
    except (OSError, EOFError, ValueError, LookupError, mido.KeySignatureError) as error:
        raise LumpError("it is a damaged MIDI file") from error
    if midi.ticks_per_beat <= 0:
        raise LumpError("it counts time in frames of film, not in beats")
    timed = []
    for track in midi.tracks:
        tick = 0
        for message in track:
            timed.append((tick := tick + message.time, message))
        rest()
    timed.sort(key=lambda pair: pair[0])
    return _perform(timed, midi.ticks_per_beat, rest)


def _perform(timed: list[tuple[int, Any]], per_beat: int, rest: Callable[[], object]) -> Score:
    channels, notes = [_Channel() for _ in range(16)], list[Note]()
    now, last_tick, tempo = 0.0, 0, 500_000  # microseconds a beat
    for number, (tick, message) in enumerate(timed):
        now, last_tick = now + (tick - last_tick) * tempo / 1e6 / per_beat, tick
        if message.type == "set_tempo":
            tempo = message.tempo
        elif not message.is_meta and hasattr(message, "channel"):
            notes += filter(None, [channels[message.channel].take(message, now)])
        if number % _MESSAGES_BETWEEN_RESTS == 0:
            rest()
    if not (notes and 1 <= now <= MAX_SECONDS):
        raise LumpError("it has no notes, or is not between a second and an hour long")
    for channel in channels:
        for key in list(channel.sounding):
            channel.end(key, now)
    return Score(notes, now)
