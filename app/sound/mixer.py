"""Mixes sounds into stereo, by distance and direction."""

import math
import threading
from collections import deque
from typing import cast

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from core.geometry import Point, bearing

Samples = NDArray[np.float32]

RATE = 22_050
MOST_VOICES = 12
FULL_VOLUME_DISTANCE, SILENT_DISTANCE = 2.0, 22.0
WIDEST_PAN = 0.8  # so that nothing is lost to one ear
HEADROOM = 0.55
FADE_FRAMES = RATE // 20


def stereo_gains(listener: Point, angle: float, source: Point | None) -> tuple[float, float]:
    loudness, pan = 1.0, 0.0
    if source is not None and source != listener:
        beyond = max(0.0, math.dist(listener, source) - FULL_VOLUME_DISTANCE)
        loudness = max(0.0, 1 - beyond / (SILENT_DISTANCE - FULL_VOLUME_DISTANCE)) ** 2
        pan = WIDEST_PAN * math.sin(bearing(listener, source) - angle)
    return loudness * math.sqrt((1 - pan) / 2), loudness * math.sqrt((1 + pan) / 2)


class _Voice(Struct):
    samples: Samples
    gains: Samples
    position: int = 0


class Mixer:
    """The game calls `play`, the band's thread `queue_music`, and the device's thread `mix`."""

    def __init__(self) -> None:
        self.volume = self.music_volume = 1.0
        self.music_queued = 0  # frames
        self._music: deque[Samples] = deque()
        self._voices: list[_Voice] = []
        self._lock = threading.Lock()

    def play(self, samples: Samples, gains: tuple[float, float]) -> None:
        if max(gains) <= 0:
            return
        with self._lock:
            # The same sound started twice at once would only be louder.
            if not any(voice.samples is samples and voice.position == 0 for voice in self._voices):
                voice = _Voice(samples, np.array(gains, np.float32))
                self._voices = [*self._voices[1 - MOST_VOICES :], voice]

    def queue_music(self, block: Samples, unless: threading.Event) -> None:
        with self._lock:
            if not unless.is_set():
                self._music.append(block.T)
                self.music_queued += len(block.T)

    def end_music(self) -> None:
        """With a short fade, since a cut would click."""
        with self._lock:
            tail = (
                self._take_music(FADE_FRAMES)
                * np.linspace(1, 0, FADE_FRAMES, dtype=np.float32)[:, None]
            )
            self._music, self.music_queued = deque([tail]), len(tail)

    def _take_music(self, frames: int) -> Samples:
        music, filled = np.zeros((frames, 2), np.float32), 0
        while self._music and filled < frames:
            block = self._music.popleft()
            part = block[: frames - filled]
            music[filled : filled + len(part)] = part
            filled += len(part)
            self._music.extendleft([block[len(part) :]] if len(part) < len(block) else [])
        self.music_queued -= filled
        return music

    def mix(self, frames: int) -> NDArray[np.int16]:
        """The next frames, as left and right columns."""
        with self._lock:
            mixed = self._take_music(frames) * np.float32(self.music_volume)
            for voice in self._voices:
                part = voice.samples[voice.position : voice.position + frames]
                mixed[: len(part)] += part[:, None] * (voice.gains * self.volume)
                voice.position += frames
            self._voices = [voice for voice in self._voices if voice.position < len(voice.samples)]
        return cast(NDArray[np.int16], (np.tanh(mixed * HEADROOM) * 32767).astype(np.int16))
