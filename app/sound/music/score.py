"""Reads a MIDI file into a score.

The reading is done on the music's thread, so it calls `rest` often, which lets the game's run.
"""

import io
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from app.art.wad import LumpError
from app.sound.music.channel import Channel, Level, Note

MAX_BYTES = 1024 * 1024
MAX_SECONDS = 3600
CHANNELS = 16
_DEFAULT_MICROSECONDS_PER_BEAT = 500_000
_BYTES_BETWEEN_RESTS = 200
_MESSAGES_BETWEEN_RESTS = 300

Rest = Callable[[], object]


@dataclass(frozen=True)
class Score:
    """A track's notes in the order of their starts, each channel's levels, and its length."""

    notes: list[Note]
    levels: list[list[Level]]
    seconds: float


def read_score(data: bytes, rest: Rest = lambda: None) -> Score:
    """Read a track, or raise `LumpError`. `rest` is called about twice in each millisecond."""
    _require_midi(data)
    midi = _parse(data, rest)
    if midi.ticks_per_beat <= 0:
        raise LumpError("it counts time in frames of film, not in beats")
    return _follow(_merge_tracks(midi, rest), midi.ticks_per_beat, rest)


def _require_midi(data: bytes) -> None:
    if data.startswith(b"MUS\x1a"):
        raise LumpError("it is in Doom's MUS format, which is not played; convert it to MIDI")
    if data.startswith(b"RIFF") and data[8:12] == b"RMID":
        raise LumpError("it is RIFF MIDI (.rmi), which is not played; convert it to plain MIDI")
    if not data.startswith(b"MThd"):
        raise LumpError("it is not a MIDI file, and no other music is played")
    if len(data) > MAX_BYTES:
        raise LumpError("it is over the limit of 1 MB for a MIDI file")


class _RestingReader(io.BytesIO):
    """A file that rests as it is read, because mido reads a byte at a time, in Python."""

    def __init__(self, data: bytes, rest: Rest) -> None:
        super().__init__(data)
        self._rest = rest

    def read(self, size: int | None = -1) -> bytes:
        if self.tell() % _BYTES_BETWEEN_RESTS == 0:
            self._rest()
        return super().read(size)


def _parse(data: bytes, rest: Rest) -> Any:
    # mido is slow to import, and a silent game has no need of it.
    import mido

    try:
        return mido.MidiFile(file=_RestingReader(data, rest), clip=True)
    except mido.KeySignatureError as error:
        raise LumpError("it names a key signature that does not exist; remove that") from error
    except (OSError, EOFError, ValueError, LookupError) as error:
        raise LumpError("it is a damaged MIDI file") from error


def _merge_tracks(midi: Any, rest: Rest) -> list[tuple[int, Any]]:
    """Return the messages of all the file's tracks in order, each with its tick."""
    timed = []
    for track in midi.tracks:
        tick = 0
        for message in track:
            tick += message.time
            timed.append((tick, message))
        rest()
    timed.sort(key=lambda pair: pair[0])
    return timed


def _follow(timed: list[tuple[int, Any]], ticks_per_beat: int, rest: Rest) -> Score:
    """Keep time by the tempo, and pass each message to its channel."""
    channels = [Channel(number) for number in range(CHANNELS)]
    microseconds_per_beat = _DEFAULT_MICROSECONDS_PER_BEAT
    now = 0.0
    last_tick = 0
    for count, (tick, message) in enumerate(timed):
        now += (tick - last_tick) * microseconds_per_beat / 1e6 / ticks_per_beat
        last_tick = tick
        if message.type == "set_tempo":
            microseconds_per_beat = message.tempo
        elif not message.is_meta and hasattr(message, "channel"):
            channels[message.channel].take(message, now)
        if count % _MESSAGES_BETWEEN_RESTS == 0:
            rest()
    notes = []
    for channel in channels:
        channel.end_all(now)
        notes += channel.notes
    if not (notes and 1 <= now <= MAX_SECONDS):
        raise LumpError("it has no notes, or is not between a second and an hour long")
    notes.sort(key=lambda note: note.start)
    return Score(notes, [channel.levels for channel in channels], now)
