"""Turns a score into an endless run of short blocks of sound."""

import math
from collections import OrderedDict
from collections.abc import Callable, Iterator
from itertools import count

import numpy as np

from app.sound.mixer import RATE, Samples
from app.sound.music.instruments import DRUMS, FIRST_DRUM, MELODIC, Instrument
from app.sound.music.score import Note, Score
from app.sound.music.synth import Bends, render_note

BLOCK = RATE // 10
MOST_NOTES = 48  # sounding at once
CACHE_BYTES = 6_000_000
GAIN, WIDEST_PAN = 0.3, 0.6
LENGTH_STEP = 0.02  # seconds; notes nearly alike share one rendering
MIDDLE_C = 60


class _Notes:
    def __init__(self, instruments: list[Instrument], rest: Callable[[], object]) -> None:
        self._instruments, self._rest = instruments, rest
        self._kept: OrderedDict[tuple[int, int, int, Bends], Samples] = OrderedDict()
        self._bytes = 0

    def sound_of(self, note: Note) -> Samples | None:
        if note.program is None and not 0 <= note.key - FIRST_DRUM < DRUMS:
            return None
        number = MELODIC + note.key - FIRST_DRUM if note.program is None else note.program
        pitch = MIDDLE_C if note.program is None else note.key
        bends = tuple((round(at, 2), round(bend, 2)) for at, bend in note.bends)
        key = number, pitch, max(1, round(note.length / LENGTH_STEP)), bends
        if key not in self._kept:
            sound = render_note(self._instruments[number], pitch, key[2] * LENGTH_STEP, bends)
            self._kept[key] = sound
            self._bytes += sound.nbytes
            self._rest()
        self._kept.move_to_end(key)
        while self._bytes > CACHE_BYTES:
            self._bytes -= self._kept.popitem(last=False)[1].nbytes
        return self._kept[key]


def perform(
    score: Score, instruments: list[Instrument], rest: Callable[[], object] = lambda: None
) -> Iterator[Samples]:
    """Left and right rows. At the end it goes round again, over the last notes' tails."""
    notes, length = _Notes(instruments, rest), round(score.seconds * RATE)
    upcoming = ((lap * length + round(n.start * RATE), n) for lap in count() for n in score.notes)
    start, note = next(upcoming)
    sounding: list[tuple[int, Samples, Samples]] = []
    for now in count(0, BLOCK):
        while start < now + BLOCK:
            if len(sounding) < MOST_NOTES and (sound := notes.sound_of(note)) is not None:
                sides = [[math.sqrt(1 + side * note.pan * WIDEST_PAN)] for side in (-1, 1)]
                sounding.append(
                    (start, sound, np.array(sides, np.float32) * (GAIN * note.loudness))
                )
            start, note = next(upcoming)
        block = np.zeros((2, BLOCK), np.float32)
        for began, sound, gains in sounding:
            part = sound[max(0, now - began) : now + BLOCK - began]
            block[:, max(0, began - now) :][:, : len(part)] += gains * part
        sounding = [one for one in sounding if one[0] + len(one[1]) > now + BLOCK]
        yield block
