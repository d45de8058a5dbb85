"""Reads GENMIDI: the settings of a Yamaha OPL2 chip for each instrument and drum."""

import struct
from typing import NamedTuple

from app.art.wad import LumpError

MELODIC, FIRST_DRUM, DRUMS = 128, 35, 47
_MAGIC = b"#OPL_II#"
_INSTRUMENT, _VOICE = struct.Struct("<HBB16s16s"), struct.Struct("<6sB6sxh")
_FIXED_PITCH, _DOUBLED = 1, 4
_MULTIPLES = (0.5, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 12, 12, 15, 15)
_DECIBELS_AN_OCTAVE = (0.0, 3.0, 1.5, 6.0)


class Operator(NamedTuple):
    multiple: float  # of the note's frequency
    tremolo: bool
    vibrato: bool
    sustains: bool
    quickens: bool  # its envelope runs faster on higher notes
    attack: int  # rates, from 0, never, to 15
    decay: int
    release: int
    sustain: float  # decibels down
    level: float  # likewise
    rolloff: float  # likewise, for each octave up
    wave: int


class Voice(NamedTuple):
    modulator: Operator
    carrier: Operator
    feedback: int
    additive: bool  # both operators are heard, and neither bends the other
    transpose: float  # semitones


class Instrument(NamedTuple):
    voices: tuple[Voice, ...]
    key: int | None  # that it always plays


def read_instruments(data: bytes) -> list[Instrument]:
    body = data[len(_MAGIC) :][: (MELODIC + DRUMS) * _INSTRUMENT.size]
    if not data.startswith(_MAGIC) or len(body) < (MELODIC + DRUMS) * _INSTRUMENT.size:
        raise LumpError("it is not a table of OPL instruments")
    instruments = []
    for flags, tuning, key, first, second in _INSTRUMENT.iter_unpack(body):
        fixed = bool(flags & _FIXED_PITCH)
        voices = _voice(first, 0, fixed), _voice(second, (tuning - 128) / 64, fixed)
        instruments.append(
            Instrument(voices[: 2 if flags & _DOUBLED else 1], key if fixed else None)
        )
    return instruments


def _voice(data: bytes, detune: float, fixed: bool) -> Voice:
    modulator, joint, carrier, offset = _VOICE.unpack(data)
    transpose = detune + (0 if fixed else max(-48, min(48, offset)))
    return Voice(
        _operator(modulator), _operator(carrier), joint >> 1 & 7, bool(joint & 1), transpose
    )


def _operator(data: bytes) -> Operator:
    flags, attack_decay, sustain_release, wave, scale, level = data
    sustain = sustain_release >> 4
    return Operator(
        multiple=_MULTIPLES[flags & 15],
        tremolo=bool(flags & 128),
        vibrato=bool(flags & 64),
        sustains=bool(flags & 32),
        quickens=bool(flags & 16),
        attack=attack_decay >> 4,
        decay=attack_decay & 15,
        release=sustain_release & 15,
        sustain=93.0 if sustain == 15 else 3.0 * sustain,
        level=0.75 * (level & 63),
        rolloff=_DECIBELS_AN_OCTAVE[scale >> 6],
        wave=wave & 3,
    )
