"""Renders one note whole, in the manner of an OPL2. It is an approximation, not an emulation.

A note is cut into short steps, within which its pitch and its envelopes stand still. The arrays of
phases and waves have a row for each step, and a column for each sample in it.
"""

import math

import numpy as np

from app.sound.mixer import RATE, Samples
from app.sound.music.instruments import Instrument, Operator, Voice

# A note is made at twice the mixer's rate and then halved, so that less of it aliases.
OVERSAMPLING = 2
SAMPLES_PER_STEP = 16
STEP_SECONDS = SAMPLES_PER_STEP / (RATE * OVERSAMPLING)
# A note is released after the first of these at the latest, and cut off after the second.
LONGEST_HELD_SECONDS = 10.0
LONGEST_TAIL_SECONDS = 1.5
# A note ends once it is this far below full level, and fades over its last steps.
INAUDIBLE_DECIBELS = 54.0
FADE_STEPS = 24
# A running mean over so many samples on each side is taken out: all below about 20 Hz.
SMOOTHING_SAMPLES = RATE // 80
# The chip's envelopes span this range.
FULL_RANGE_DECIBELS = 96
# At a rate of 1, an attack and a fall through the full range take this long. Each rate above
# halves them.
ATTACK_SECONDS = 2.826
FALL_SECONDS = 39.28
# A modulator at full level moves the carrier's phase this far.
MODULATION_RADIANS = 8 * math.pi
# Feedback is followed up to the first depth. Above the second, the chip makes noise.
STABLE_FEEDBACK_RADIANS = 1.3
NOISY_FEEDBACK_RADIANS = 3.0
VIBRATO_SEMITONES = 0.07
VIBRATO_HERTZ = 6.1
TREMOLO_HERTZ = 3.7
# The chip has no octave above the one that starts at this key, so higher notes drop into it.
TOP_OCTAVE_KEY = 84
# GENMIDI's instruments are set an octave down, so this key is 440 Hz, and not MIDI's 69.
CONCERT_A_KEY = 57
_NOISE = np.random.default_rng(0).uniform(-math.pi, math.pi, 1 << 15).astype(np.float32)

# Each bend is a time into the note, in seconds, and a number of semitones. The first is at 0.
Bends = tuple[tuple[float, float], ...]


def render_note(instrument: Instrument, key: int, held: float, bends: Bends) -> Samples:
    """Return the mono samples of a note whose key is down for `held` seconds, with its tail."""
    held = min(held, LONGEST_HELD_SECONDS)
    if instrument.key is not None:
        key = instrument.key
    parts = [_render_voice(voice, key, held, bends) for voice in instrument.voices]
    note = np.zeros(max(len(part) for part in parts), np.float32)
    for part in parts:
        note[: len(part)] += part
    # FM leaves an offset that follows the envelope, and would thump.
    window = 2 * SMOOTHING_SAMPLES
    sums = np.cumsum(np.pad(note, SMOOTHING_SAMPLES), dtype=np.float64)
    note -= (sums[window:] - sums[:-window]) / window
    return note


def _render_voice(voice: Voice, key: int, held: float, bends: Bends) -> Samples:
    pitch = key + voice.transpose
    pitch = min(pitch, TOP_OCTAVE_KEY + pitch % 12)
    times = np.arange(0, held + LONGEST_TAIL_SECONDS, STEP_SECONDS, dtype=np.float32)
    modulator_envelope = _envelope(voice.modulator, times, held, pitch) + voice.modulator.level
    # The carrier's own level is not used, because the note's loudness takes its place.
    carrier_envelope = _envelope(voice.carrier, times, held, pitch)
    if voice.additive:
        steps = _audible_steps(np.minimum(carrier_envelope, modulator_envelope))
    else:
        steps = _audible_steps(carrier_envelope)

    hertz = _frequencies(voice, pitch, times[:steps], bends)
    modulation = _modulator_output(voice, hertz, _amplitude(modulator_envelope[:steps]))
    phase = _phase(hertz * voice.carrier.multiple)
    if not voice.additive:
        phase += modulation * np.float32(MODULATION_RADIANS)
    sound = _wave(voice.carrier.wave, phase) * _amplitude(carrier_envelope[:steps])
    if voice.additive:
        sound += modulation
    fade = np.linspace(1, 0, min(steps, FADE_STEPS), dtype=np.float32)
    sound[-FADE_STEPS:] *= fade[:, None]
    return _halve_rate(sound.ravel())


def _audible_steps(decibels_down: Samples) -> int:
    """Return the number of steps up to the last that can be heard, and at least one."""
    audible = np.flatnonzero(decibels_down < INAUDIBLE_DECIBELS)
    return int(audible[-1]) + 1 if audible.size else 1


def _frequencies(voice: Voice, pitch: float, times: Samples, bends: Bends) -> Samples:
    """Return the note's frequency in hertz at each step."""
    starts, semitones = np.array(bends).T
    bend = semitones[starts.searchsorted(times, "right") - 1]
    if voice.carrier.vibrato:
        bend = bend + VIBRATO_SEMITONES * np.sin(times * (math.tau * VIBRATO_HERTZ))
    hertz: Samples = 440 * 2 ** ((pitch + bend - CONCERT_A_KEY) / 12)
    return hertz


def _modulator_output(voice: Voice, hertz: Samples, amplitude: Samples) -> Samples:
    """Return the modulator's wave, which feedback may bend by its own output.

    numpy cannot follow feedback a sample at a time. A little of it is two passes over the note,
    and a lot of it, which on the chip is noise, is noise.
    """
    shape = voice.modulator.wave
    phase = _phase(hertz * voice.modulator.multiple)
    output = _wave(shape, phase)
    if voice.feedback:
        depth = amplitude * np.float32(math.pi / 16 * 2 ** (voice.feedback - 1))
        if depth.max() > NOISY_FEEDBACK_RADIANS:
            noisiness = np.clip(depth / NOISY_FEEDBACK_RADIANS - 1, 0, 1)
            phase += np.resize(_NOISE, phase.shape) * noisiness
        stable_depth = np.minimum(depth, STABLE_FEEDBACK_RADIANS)
        for _ in range(2):
            output = _wave(shape, phase + stable_depth * output)
    output *= amplitude
    return output


def _halve_rate(samples: Samples) -> Samples:
    """Keep every other sample, blended with its two neighbours."""
    neighbours = samples[0:-2:2] + samples[2::2]
    halved: Samples = neighbours * np.float32(0.25) + samples[1:-1:2] * np.float32(0.5)
    return halved


def _envelope(operator: Operator, times: Samples, held: float, pitch: float) -> Samples:
    """Return how many decibels below full level an operator is at each time."""
    extra_rate = pitch / 24 if operator.quickens else pitch // 24 / 4
    attack_seconds = max(STEP_SECONDS, ATTACK_SECONDS / _speed(operator.attack, extra_rate))
    # These two are in decibels a second.
    decay = FULL_RANGE_DECIBELS * _speed(operator.decay, extra_rate) / FALL_SECONDS
    release = FULL_RANGE_DECIBELS * _speed(operator.release, extra_rate) / FALL_SECONDS

    time_down = np.minimum(times, np.float32(held))
    time_up = times - time_down
    since_peak = time_down - attack_seconds
    fallen = np.minimum(np.maximum(since_peak, 0) * decay, operator.sustain)
    if not operator.sustains:
        since_decay = since_peak - operator.sustain / decay
        fallen += np.maximum(since_decay, 0) * release
    still_to_rise = FULL_RANGE_DECIBELS * np.exp(-6 * (time_down + STEP_SECONDS) / attack_seconds)
    fallen += still_to_rise + time_up * release
    if operator.tremolo:
        fallen += 0.5 + 0.5 * np.sin(times * (math.tau * TREMOLO_HERTZ))
    fallen += operator.rolloff * max(0.0, pitch - 12) / 12
    return fallen


def _speed(rate: int, extra_rate: float) -> float:
    """Return how many times as fast as at a rate of 1 an envelope moves. At 0 it all but stops."""
    if rate == 0:
        return 1e-6
    return float(2 ** min(14.0, rate + extra_rate - 1))


def _amplitude(decibels_down: Samples) -> Samples:
    """Return an envelope's amplitudes as a column, with a row for each step."""
    amplitude: Samples = np.exp(decibels_down * np.float32(-math.log(10) / 20))
    return amplitude[:, None].astype(np.float32)


def _phase(hertz: Samples) -> Samples:
    """Return the phase in radians of each sample, given each step's frequency."""
    turns = hertz * STEP_SECONDS
    turns_before = np.cumsum(turns) - turns
    starts = (turns_before % 1 * math.tau).astype(np.float32)
    within = np.arange(SAMPLES_PER_STEP, dtype=np.float32) * np.float32(math.tau / SAMPLES_PER_STEP)
    phase: Samples = starts[:, None] + turns.astype(np.float32)[:, None] * within
    return phase


def _wave(shape: int, phase: Samples) -> Samples:
    """Return one of the chip's four waves, shifted so that its mean is zero.

    They are a sine, its upper half, its absolute value, and the rising quarters of that.
    """
    sine: Samples = np.sin(phase)
    if shape == 0:
        return sine
    if shape == 1:
        return np.maximum(sine, 0) - np.float32(1 / math.pi)
    if shape == 2:
        return np.abs(sine) - np.float32(2 / math.pi)
    is_rising = sine * np.cos(phase) > 0
    return np.where(is_rising, np.abs(sine), np.float32(0)) - np.float32(1 / math.pi)
