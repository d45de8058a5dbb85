"""Mixes the music and the sound effects into stereo, placing effects by distance and direction."""

import math
import threading
from collections import deque
from typing import cast

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from core.geometry import Point, bearing, turn_between

Samples = NDArray[np.float32]

# This is the number of frames a second. A frame is a left and a right sample.
RATE = 22_050
# When more effects than this are playing, the oldest is cut off.
MOST_VOICES = 12
MOST_REPEATS = 3  # One sound has at most this many of them.
# An effect fades out between these distances, in cells.
FULL_VOLUME_DISTANCE = 2.0
SILENT_DISTANCE = 22.0
# A pan of 1 would leave a sound in one ear only.
WIDEST_PAN = 0.8
# A sound from further round than this is behind the listener. Two speakers cannot place it there,
# so it is dulled and lowered, much as the ear's own shape dulls it.
BEHIND = math.radians(105)
BEHIND_PITCH = 0.92
DULLING_SAMPLES = 15  # A window of this length leaves little above 2 kHz.
# The mix is scaled by this before it is softly clipped, so that a few sounds at once stay clean.
HEADROOM = 0.55
# Music that is ended fades out over so many frames, since a cut would click.
FADE_FRAMES = RATE // 20


def stereo_gains(listener: Point, angle: float, source: Point | None) -> tuple[float, float]:
    """Return the left and right gains of a sound. One with no source is the listener's own."""
    loudness = 1.0
    pan = 0.0
    if source is not None and source != listener:
        beyond = max(0.0, math.dist(listener, source) - FULL_VOLUME_DISTANCE)
        faded = beyond / (SILENT_DISTANCE - FULL_VOLUME_DISTANCE)
        loudness = max(0.0, 1 - faded) ** 2
        pan = WIDEST_PAN * math.sin(bearing(listener, source) - angle)
    left = math.sqrt((1 - pan) / 2)
    right = math.sqrt((1 + pan) / 2)
    return loudness * left, loudness * right


def is_behind(listener: Point, angle: float, source: Point | None) -> bool:
    if source is None or source == listener:
        return False
    return abs(turn_between(angle, bearing(listener, source))) > BEHIND


def at_pitch(samples: Samples, pitch: float) -> Samples:
    """Return a sound as it is when played this many times as fast."""
    if pitch == 1 or not len(samples):
        return samples
    places = np.arange(0, len(samples), pitch)
    played: Samples = np.interp(places, np.arange(len(samples)), samples).astype(np.float32)
    return played


def from_behind(samples: Samples) -> Samples:
    """Return a sound as it is heard from behind."""
    if not len(samples):
        return samples
    window = np.hanning(DULLING_SAMPLES)
    return np.convolve(at_pitch(samples, BEHIND_PITCH), window / window.sum()).astype(np.float32)


class _Voice(Struct):
    """An effect that is playing, and how many of its samples have been played."""

    samples: Samples
    gains: Samples
    position: int = 0


class Mixer:
    """The game calls `play`, the music's thread `queue_music`, and the device's thread `mix`."""

    def __init__(self) -> None:
        self.volume = 1.0
        self.music_volume = 1.0
        # This counts the frames of music that are waiting to be played.
        self.music_queued = 0
        self._music: deque[Samples] = deque()
        self._voices: list[_Voice] = []
        self._lock = threading.Lock()

    def play(self, samples: Samples, gains: tuple[float, float]) -> None:
        """Start a mono effect, with its left and right gains."""
        if max(gains) <= 0:
            return
        with self._lock:
            # The same sound started twice at once would only be louder.
            if any(voice.samples is samples and voice.position == 0 for voice in self._voices):
                return
            # A rapid gun would otherwise take every voice, and cut off the monsters.
            repeats = [voice for voice in self._voices if voice.samples is samples]
            if len(repeats) >= MOST_REPEATS:
                self._voices = [voice for voice in self._voices if voice is not repeats[0]]
            self._voices.append(_Voice(samples, np.array(gains, np.float32)))
            self._voices = self._voices[-MOST_VOICES:]

    def queue_music(self, block: Samples, unless: threading.Event) -> None:
        """Queue a block with a left and a right row, unless its track has been stopped."""
        frames = block.T
        with self._lock:
            if not unless.is_set():
                self._music.append(frames)
                self.music_queued += len(frames)

    def end_music(self) -> None:
        """Fade the queued music out quickly, and drop the rest of it."""
        fade = np.linspace(1, 0, FADE_FRAMES, dtype=np.float32)
        with self._lock:
            tail = self._take_music(FADE_FRAMES) * fade[:, None]
            self._music = deque([tail])
            self.music_queued = len(tail)

    def _take_music(self, frames: int) -> Samples:
        """Take the next frames of music off the queue. What it lacks is silence."""
        music = np.zeros((frames, 2), np.float32)
        filled = 0
        while self._music and filled < frames:
            block = self._music.popleft()
            count = min(len(block), frames - filled)
            music[filled : filled + count] = block[:count]
            filled += count
            if count < len(block):
                self._music.appendleft(block[count:])
        self.music_queued -= filled
        return music

    def mix(self, frames: int) -> NDArray[np.int16]:
        """Return the next frames for the device, with a left and a right column."""
        with self._lock:
            mixed = self._take_music(frames) * np.float32(self.music_volume)
            for voice in self._voices:
                part = voice.samples[voice.position : voice.position + frames]
                mixed[: len(part)] += part[:, None] * (voice.gains * self.volume)
                voice.position += frames
            self._voices = [voice for voice in self._voices if voice.position < len(voice.samples)]
        clipped = np.tanh(mixed * HEADROOM)
        return cast(NDArray[np.int16], (clipped * 32767).astype(np.int16))
