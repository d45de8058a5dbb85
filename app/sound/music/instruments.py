"""Reads GENMIDI, which holds the settings of a Yamaha OPL2 chip for each instrument and drum."""

import struct
from typing import NamedTuple

from app.art.wad import LumpError

# The table has General MIDI's melodic instruments, and then a drum for each key from FIRST_DRUM.
MELODIC = 128
DRUMS = 47
FIRST_DRUM = 35

_MAGIC = b"#OPL_II#"
_INSTRUMENT = struct.Struct("<HBB16s16s")
_VOICE = struct.Struct("<6sB6sxh")
# These are bits of an instrument's flags.
_FIXED_PITCH = 1
_TWO_VOICES = 4
_WIDEST_TRANSPOSE = 48
# The chip stores these two settings as indices.
_MULTIPLES = (0.5, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 12, 12, 15, 15)
_DECIBELS_AN_OCTAVE = (0.0, 3.0, 1.5, 6.0)


class Operator(NamedTuple):
    """An oscillator with its envelope."""

    # It runs at this multiple of the note's frequency.
    multiple: float
    tremolo: bool
    vibrato: bool
    # It holds its sustain level while the key is down, and does not go on to its release.
    sustains: bool
    # Its envelope runs faster on higher notes.
    quickens: bool
    # These three are rates, from 0, which never moves, to 15.
    attack: int
    decay: int
    release: int
    # These three are in decibels below full level. The rolloff is for each octave up.
    sustain: float
    level: float
    rolloff: float
    wave: int


class Voice(NamedTuple):
    """Two operators. The modulator bends the phase of the carrier, which is the one heard."""

    modulator: Operator
    carrier: Operator
    feedback: int
    # In an additive voice both operators are heard, and neither bends the other.
    additive: bool
    # This is in semitones.
    transpose: float


class Instrument(NamedTuple):
    voices: tuple[Voice, ...]
    # If this is set, the instrument always plays this key, as most drums do.
    key: int | None


def read_instruments(data: bytes) -> list[Instrument]:
    """Return the melodic instruments and then the drums, or raise `LumpError`."""
    end = len(_MAGIC) + (MELODIC + DRUMS) * _INSTRUMENT.size
    if not data.startswith(_MAGIC) or len(data) < end:
        raise LumpError("it is not a table of OPL instruments")
    instruments = []
    for flags, tuning, key, first, second in _INSTRUMENT.iter_unpack(data[len(_MAGIC) : end]):
        fixed_pitch = bool(flags & _FIXED_PITCH)
        voices = [_voice(first, 0, fixed_pitch)]
        if flags & _TWO_VOICES:
            detune = (tuning - 128) / 64
            voices.append(_voice(second, detune, fixed_pitch))
        instruments.append(Instrument(tuple(voices), key if fixed_pitch else None))
    return instruments


def _voice(data: bytes, detune: float, fixed_pitch: bool) -> Voice:
    modulator, connection, carrier, offset = _VOICE.unpack(data)
    transpose = detune
    if not fixed_pitch:
        transpose += max(-_WIDEST_TRANSPOSE, min(_WIDEST_TRANSPOSE, offset))
    return Voice(
        modulator=_operator(modulator),
        carrier=_operator(carrier),
        feedback=(connection >> 1) & 7,
        additive=bool(connection & 1),
        transpose=transpose,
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
        # The chip's lowest sustain level is silence, and not one more step of 3 dB.
        sustain=93.0 if sustain == 15 else 3.0 * sustain,
        level=0.75 * (level & 63),
        rolloff=_DECIBELS_AN_OCTAVE[scale >> 6],
        wave=wave & 3,
    )
