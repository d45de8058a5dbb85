"""Renders one note whole, in the manner of an OPL2. It is an approximation, not an emulation.

Feedback cannot be followed a sample at a time in numpy. A little of it is two passes over the note,
and a lot of it, which on the chip is noise, is noise.
"""

import math

import numpy as np

from app.sound.mixer import RATE, Samples
from app.sound.music.instruments import Instrument, Operator, Voice

OVERSAMPLING = 2
STRIDE = 16  # oversampled samples to each step of an envelope
STEP_SECONDS = STRIDE / (RATE * OVERSAMPLING)
LONGEST, LONGEST_TAIL, FADE_STEPS = 10.0, 1.5, 24
SMOOTHING = RATE // 80  # samples either side; it takes out what is below about 20 Hz
INAUDIBLE = 54.0  # decibels down
# At a rate of 1: the seconds of an attack, and of a fall of 96 dB. Each rate above halves them.
ATTACK_SECONDS, FALL_SECONDS = 2.826, 39.28
MODULATION = 8 * math.pi  # radians, from a modulator at full level
STABLE_FEEDBACK, NOISY_FEEDBACK = 1.3, 3.0  # radians
_NOISE = np.random.default_rng(0).uniform(-math.pi, math.pi, 1 << 15).astype(np.float32)

Bends = tuple[tuple[float, float], ...]


def render_note(instrument: Instrument, key: int, held: float, bends: Bends) -> Samples:
    held, key = min(held, LONGEST), key if instrument.key is None else instrument.key
    parts = [_render(voice, key, held, bends) for voice in instrument.voices]
    note = np.zeros(max(map(len, parts)), np.float32)
    for part in parts:
        note[: len(part)] += part
    # FM leaves an offset that follows the envelope, and would thump: take the running mean out.
    sums = np.cumsum(np.pad(note, SMOOTHING), dtype=np.float64)
    note -= (sums[2 * SMOOTHING :] - sums[: -2 * SMOOTHING]) / (2 * SMOOTHING)
    return note


def _render(voice: Voice, key: int, held: float, bends: Bends) -> Samples:
    pitch = min(key + voice.transpose, 95 + (key + voice.transpose) % 12 - 11)
    times = np.arange(0, held + LONGEST_TAIL, STEP_SECONDS, dtype=np.float32)
    # The player sets a carrier's level from the note's loudness.
    shaping = _envelope(voice.modulator, times, held, pitch) + voice.modulator.level
    heard = _envelope(voice.carrier, times, held, pitch)
    audible = np.flatnonzero((np.minimum(heard, shaping) if voice.additive else heard) < INAUDIBLE)
    steps = int(audible[-1]) + 1 if audible.size else 1
    times = times[:steps]
    starts, semitones = np.array(bends).T
    bent = semitones[starts.searchsorted(times, "right") - 1]
    if voice.carrier.vibrato:
        bent = bent + 0.07 * np.sin(times * (math.tau * 6.1))
    hertz = 440 * 2 ** ((pitch + bent + 12 - 69) / 12)  # the instruments are set an octave down

    depth = _amplitude(shaping[:steps])
    phase = _phase(hertz * voice.modulator.multiple)
    shaper = _wave(voice.modulator.wave, phase)
    if voice.feedback:
        feedback = depth * np.float32(math.pi / 16 * 2 ** (voice.feedback - 1))
        if feedback.max() > NOISY_FEEDBACK:
            phase += np.resize(_NOISE, phase.shape) * np.clip(feedback / NOISY_FEEDBACK - 1, 0, 1)
        for _ in range(2):
            shaper = _wave(
                voice.modulator.wave, phase + np.minimum(feedback, STABLE_FEEDBACK) * shaper
            )
    shaper *= depth
    phase = _phase(hertz * voice.carrier.multiple)
    if not voice.additive:
        phase += shaper * np.float32(MODULATION)
    sound = _wave(voice.carrier.wave, phase) * _amplitude(heard[:steps])
    sound += shaper if voice.additive else 0
    sound[-FADE_STEPS:] *= np.linspace(1, 0, min(steps, FADE_STEPS), dtype=np.float32)[:, None]
    flat = sound.ravel()
    halved: Samples = (flat[0:-2:2] + flat[2::2]) * np.float32(0.25) + flat[1:-1:2] * np.float32(
        0.5
    )
    return halved


def _envelope(operator: Operator, times: Samples, held: float, pitch: float) -> Samples:
    """In decibels down."""
    haste = pitch / 24 if operator.quickens else pitch // 24 / 4

    def pace(rate: int) -> float:
        return float(2 ** min(14.0, rate + haste - 1)) if rate else 1e-6

    rise = max(STEP_SECONDS, ATTACK_SECONDS / pace(operator.attack))
    decay, release = (96 * pace(rate) / FALL_SECONDS for rate in (operator.decay, operator.release))
    down = np.minimum(times, np.float32(held))
    fallen = np.minimum(np.maximum(down - rise, 0) * decay, operator.sustain)
    if not operator.sustains:
        fallen += np.maximum(down - rise - operator.sustain / decay, 0) * release
    fallen += 96 * np.exp(-6 * (down + STEP_SECONDS) / rise) + (times - down) * release
    if operator.tremolo:
        fallen += 0.5 + 0.5 * np.sin(times * (math.tau * 3.7))
    fallen += operator.rolloff * max(0.0, pitch - 12) / 12
    return fallen


def _amplitude(decibels_down: Samples) -> Samples:
    """As a column, with a row for each step."""
    amplitude: Samples = np.exp(decibels_down * np.float32(-math.log(10) / 20))[:, None]
    return amplitude.astype(np.float32)


def _phase(hertz: Samples) -> Samples:
    """In radians, with a row for each step."""
    turns = hertz * STEP_SECONDS
    starts = ((np.cumsum(turns) - turns) % 1 * math.tau).astype(np.float32)
    within = np.arange(STRIDE, dtype=np.float32) * np.float32(math.tau / STRIDE)
    phase: Samples = starts[:, None] + turns.astype(np.float32)[:, None] * within
    return phase


def _wave(shape: int, phase: Samples) -> Samples:
    """A sine: whole, its upper half, folded up, or the rising quarters of that. Each is centred."""
    sine: Samples = np.sin(phase)
    if shape == 0:
        return sine
    if shape == 1:
        return np.maximum(sine, 0) - np.float32(1 / math.pi)
    if shape == 2:
        return np.abs(sine) - np.float32(2 / math.pi)
    return np.abs(sine) * (sine * np.cos(phase) > 0) - np.float32(1 / math.pi)
