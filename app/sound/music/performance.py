"""Turns a score into an endless run of short blocks of sound."""

from collections import OrderedDict
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from app.sound.mixer import RATE, Samples
from app.sound.music.channel import Level, Note
from app.sound.music.instruments import DRUMS, FIRST_DRUM, MELODIC, Instrument
from app.sound.music.score import Rest, Score
from app.sound.music.synth import Bends, render_note

# A block is a tenth of a second, in samples.
BLOCK = RATE // 10
# While so many notes are sounding, further ones are dropped.
MOST_NOTES = 48
CACHE_BYTES = 6_000_000
# This is the amplitude of one note at its loudest, which leaves room for chords.
GAIN = 0.3
# A pan of 1 would leave a channel in one ear only.
WIDEST_PAN = 0.6
# Lengths are rounded to this, so that notes which are nearly alike share one rendering.
LENGTH_STEP_SECONDS = 0.02
# A change of level is spread over so many samples, about 5 ms, since a jump would click.
RAMP_SAMPLES = BLOCK // 21
MIDDLE_C = 60


class _NoteCache:
    """Renders notes, and keeps the sounds that were used most recently."""

    def __init__(self, instruments: list[Instrument], rest: Rest) -> None:
        self._instruments = instruments
        self._rest = rest
        self._sounds: OrderedDict[tuple[int, int, float, Bends], Samples] = OrderedDict()
        self._bytes = 0

    def sound_of(self, note: Note) -> Samples | None:
        """Return a note's sound, or None for a drum that has no instrument."""
        if note.program is not None:
            instrument = note.program
            pitch = note.key
        elif FIRST_DRUM <= note.key < FIRST_DRUM + DRUMS:
            instrument = MELODIC + note.key - FIRST_DRUM
            pitch = MIDDLE_C
        else:
            return None
        held = max(1, round(note.length / LENGTH_STEP_SECONDS)) * LENGTH_STEP_SECONDS
        bends = tuple((round(time, 2), round(bend, 2)) for time, bend in note.bends)
        key = (instrument, pitch, held, bends)
        if key not in self._sounds:
            self._sounds[key] = render_note(self._instruments[instrument], pitch, held, bends)
            self._bytes += self._sounds[key].nbytes
            self._rest()
        self._sounds.move_to_end(key)
        while self._bytes > CACHE_BYTES:
            _, oldest = self._sounds.popitem(last=False)
            self._bytes -= oldest.nbytes
        return self._sounds[key]


class _Fader:
    """One channel's left and right gains, all through a track that loops."""

    def __init__(self, levels: list[Level], loop_samples: int) -> None:
        times, gains, pans = np.array(levels).T
        self._starts = np.round(times * RATE)
        # The square roots keep the power the same wherever the channel is panned.
        sides = np.sqrt([1 - pans * WIDEST_PAN, 1 + pans * WIDEST_PAN])
        self._gains: Samples = (GAIN * gains * sides).astype(np.float32)
        self._loop_samples = loop_samples

    def gains(self, block_start: int) -> Samples:
        """Return a left and a right row for a block. They have one column if nothing changes."""
        knots = np.arange(0, BLOCK + 1, RAMP_SAMPLES)
        in_track = (block_start + knots) % self._loop_samples
        current = self._starts.searchsorted(in_track, "right") - 1
        at_knots = self._gains[:, current]
        if (current == current[0]).all():
            return at_knots[:, :1]
        rows = [np.interp(np.arange(BLOCK), knots, side) for side in at_knots]
        return np.array(rows, np.float32)


class _SoundingNote(NamedTuple):
    """A note's sound, and the sample of the performance at which it starts."""

    start: int
    sound: Samples
    note: Note

    @property
    def end(self) -> int:
        return self.start + len(self.sound)


def perform(
    score: Score, instruments: list[Instrument], rest: Rest = lambda: None
) -> Iterator[Samples]:
    """Yield blocks with a left and a right row. The track loops, over its last notes' tails."""
    cache = _NoteCache(instruments, rest)
    loop_samples = round(score.seconds * RATE)
    faders = [_Fader(levels, loop_samples) for levels in score.levels]
    upcoming = _looped(score.notes, loop_samples)
    start, note = next(upcoming)
    sounding: list[_SoundingNote] = []
    for block_start in count(0, BLOCK):
        block_end = block_start + BLOCK
        while start < block_end:
            sound = cache.sound_of(note) if len(sounding) < MOST_NOTES else None
            if sound is not None:
                sounding.append(_SoundingNote(start, sound, note))
            start, note = next(upcoming)
        block = np.zeros((2, BLOCK), np.float32)
        for channel, mono in _mix_by_channel(sounding, block_start).items():
            block += faders[channel].gains(block_start) * mono
        sounding = [one for one in sounding if one.end > block_end]
        yield block


def _looped(notes: list[Note], loop_samples: int) -> Iterator[tuple[int, Note]]:
    """Yield the notes over and over, each with the sample at which it starts."""
    for lap in count():
        for note in notes:
            yield lap * loop_samples + round(note.start * RATE), note


def _mix_by_channel(sounding: list[_SoundingNote], block_start: int) -> dict[int, Samples]:
    """Return one block of sound for each channel that has a note in it."""
    channels: dict[int, Samples] = {}
    for start, sound, note in sounding:
        if note.channel not in channels:
            channels[note.channel] = np.zeros(BLOCK, np.float32)
        part = sound[max(0, block_start - start) : block_start + BLOCK - start]
        offset = max(0, start - block_start)
        channels[note.channel][offset : offset + len(part)] += note.loudness * part
    return channels
