"""Mixes sounds into stereo, by distance and direction."""

import math
import threading
from dataclasses import dataclass
from typing import cast

import numpy as np
from numpy.typing import NDArray

from core.geometry import Point, bearing

Samples = NDArray[np.float32]

RATE = 22_050
MOST_VOICES = 12
FULL_VOLUME_DISTANCE, SILENT_DISTANCE = 2.0, 22.0
WIDEST_PAN = 0.8  # so that nothing is lost to one ear
HEADROOM = 0.55


def stereo_gains(listener: Point, angle: float, source: Point | None) -> tuple[float, float]:
    loudness, pan = 1.0, 0.0
    if source is not None and source != listener:
        beyond = max(0.0, math.dist(listener, source) - FULL_VOLUME_DISTANCE)
        loudness = max(0.0, 1 - beyond / (SILENT_DISTANCE - FULL_VOLUME_DISTANCE)) ** 2
        pan = WIDEST_PAN * math.sin(bearing(listener, source) - angle)
    return loudness * math.sqrt((1 - pan) / 2), loudness * math.sqrt((1 + pan) / 2)


@dataclass
class _Voice:
    samples: Samples
    gains: Samples
    position: int = 0


class Mixer:
    """`play` is called by the game, and `mix` by the device's thread."""

    def __init__(self) -> None:
        self.volume = 1.0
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

    def mix(self, frames: int) -> NDArray[np.int16]:
        """The next frames, as left and right columns."""
        mixed = np.zeros((frames, 2), np.float32)
        with self._lock:
            for voice in self._voices:
                part = voice.samples[voice.position : voice.position + frames]
                mixed[: len(part)] += part[:, None] * voice.gains
                voice.position += frames
            self._voices = [voice for voice in self._voices if voice.position < len(voice.samples)]
        return cast(
            NDArray[np.int16], (np.tanh(mixed * HEADROOM) * (self.volume * 32767)).astype(np.int16)
        )
