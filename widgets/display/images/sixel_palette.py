"""A palette that follows what is on screen, and changes seldom, so that nothing shimmers."""

import numpy as np
from numpy.typing import NDArray

from core.render.image.pixels import Pixels

SAMPLE = 6000  # pixels that a palette is chosen from
SPARE_SHARE = 0.25  # of the entries are left for what comes into view later
POOR_MATCH = 14.0  # a colour this far from every entry gets one of its own, while they last
WORN_OUT = 0.02  # with this share of a picture poorly matched, the palette is chosen again
_KEYS = 1 << 18  # six bits a channel
_WEIGHTS = np.array([0.9, 1.2, 0.7], np.float32)

Keys = NDArray[np.integer]
Floats = NDArray[np.float32]


def _colours(keys: Keys) -> Floats:
    return np.stack([keys >> 12, keys >> 6 & 63, keys & 63], axis=1).astype(np.float32) * (255 / 63)


class Palette:
    def __init__(self, size: int) -> None:
        self._size, self._tolerated = size, WORN_OUT
        self.entries: Floats = np.zeros((0, 3), np.float32)
        self._index = np.full(_KEYS, -1, np.int16)  # worked out only for colours that are met
        self._poor = np.zeros(_KEYS, np.bool_)

    def indices(self, pixels: Pixels) -> NDArray[np.int16]:
        keys = pixels >> 6 & 0x3F000 | pixels >> 4 & 0xFC0 | pixels >> 2 & 0x3F
        sample = keys.ravel()[:: max(1, keys.size // SAMPLE) | 1]
        if not len(self.entries) or self._poor.take(sample).mean() > self._tolerated:
            self._choose(sample)
        if ((found := self._index.take(keys)) < 0).any():
            self._learn(np.unique(keys[found < 0]))
            found = self._index.take(keys)
        return found

    def _choose(self, sample: Keys) -> None:
        from PIL import Image  # slow to import

        image = Image.fromarray(_colours(sample).round().astype(np.uint8)[None])
        count = int(self._size * (1 - SPARE_SHARE))
        chosen = image.quantize(count, Image.Quantize.MAXCOVERAGE, kmeans=1)
        used = np.unique(np.asarray(chosen))
        self.entries = np.array(chosen.getpalette(), np.float32).reshape(-1, 3)[used]
        self._index[:], self._poor[:] = -1, False
        self._learn(np.unique(sample))
        self._tolerated = WORN_OUT + 2 * float(self._poor.take(sample).mean())

    def _learn(self, keys: Keys) -> None:
        wanted, entries = _colours(keys) * _WEIGHTS, self.entries * _WEIGHTS
        nearest = ((entries * entries).sum(axis=1) - 2 * wanted @ entries.T).argmin(axis=1)
        errors = np.linalg.norm(wanted - entries[nearest], axis=1)
        while len(self.entries) < self._size and errors[worst := errors.argmax()] > POOR_MATCH:
            fresh = np.linalg.norm(wanted - wanted[worst], axis=1)
            nearest[fresh < errors] = len(self.entries)
            errors = np.minimum(errors, fresh)
            self.entries = np.vstack([self.entries, wanted[worst] / _WEIGHTS])
        self._index[keys], self._poor[keys] = nearest, errors > POOR_MATCH
