"""Writes animated WebP and GIF files a piece at a time.

Pillow compresses each frame. Its own animation writers keep a whole film in memory, and cannot be
shared among processes, so the few bytes that join the frames are written here.
"""

import io
import struct
from collections.abc import Iterable, Sequence
from typing import Protocol

import numpy as np
from PIL import GifImagePlugin, Image, ImageChops

from app.films.picture.inks import FLAT_COLOURS
from app.model.errors import UsageError
from core.base.clock import TICKS_PER_SECOND

# This is a frame's picture, and the two ticks of the film between which it is shown.
Frame = tuple[Image.Image, tuple[int, int]]
Bounds = tuple[int, int, int, int]


class Format(Protocol):
    tail: bytes

    def head(self, size: tuple[int, int], frame_bytes: int) -> bytes:
        """Return what comes before this many bytes of frames. Its own length never varies."""

    def encode(self, frames: Iterable[Frame]) -> bytes:
        """Return a run of frames. The first is whole, so the run may follow any other."""


class WebP:
    """Follows the WebP Container Specification's extended format."""

    tail = b""
    QUALITY = 70
    EFFORT = 2  # This runs from 0 to 6. More takes twice as long, and saves little.
    MOST_BYTES = 2**32 - 10  # The container allows no more than this.
    _STILL_HEAD_BYTES = 12
    _IS_ANIMATED = 0x02
    _DO_NOT_BLEND = 0x02

    def head(self, size: tuple[int, int], frame_bytes: int) -> bytes:
        width, height = size
        canvas = struct.pack("<I", self._IS_ANIMATED) + _three_bytes_each(width - 1, height - 1)
        black_and_for_ever = struct.pack("<4BH", 0, 0, 0, 255, 0)
        body = b"WEBP" + _chunk(b"VP8X", canvas) + _chunk(b"ANIM", black_and_for_ever)
        length = len(body) + frame_bytes
        if length > self.MOST_BYTES:
            raise UsageError("a WebP file cannot pass 4 GB; film a shorter part, or a smaller size")
        return b"RIFF" + struct.pack("<I", length) + body

    def encode(self, frames: Iterable[Frame]) -> bytes:
        chunks = []
        before = None
        for image, shown in frames:
            left, top, right, bottom = _changed(before, image)
            before = image
            # A frame's corner is stored halved, so it must be even.
            part = image.crop((left - left % 2, top - top % 2, right, bottom))
            still = io.BytesIO()
            part.save(still, "WEBP", quality=self.QUALITY, method=self.EFFORT)
            place = _three_bytes_each(left // 2, top // 2, part.width - 1, part.height - 1)
            timing = _three_bytes_each(_duration(shown, 1000)) + bytes([self._DO_NOT_BLEND])
            bitstream = still.getvalue()[self._STILL_HEAD_BYTES :]
            chunks.append(_chunk(b"ANMF", place + timing + bitstream))
        return b"".join(chunks)


class Gif:
    """Follows the GIF89a specification. Each run of frames has a palette of its own."""

    tail = b";"
    _CLEAR = 255  # A pixel with this index keeps the colour that it had in the frame before.
    _LEAVE_IN_PLACE = 1
    _LOOP_FOR_EVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
    _SAMPLE_GAP = 6  # The palette is fitted to one pixel in this many, across and down.

    def head(self, size: tuple[int, int], frame_bytes: int) -> bytes:
        eight_bits_and_no_palette = 0x70
        screen = struct.pack("<HHBBB", *size, eight_bits_and_no_palette, 0, 0)
        return b"GIF89a" + screen + self._LOOP_FOR_EVER

    def encode(self, frames: Iterable[Frame]) -> bytes:
        frames = list(frames)
        palette = self._palette([image for image, _ in frames])
        colours = palette.getpalette() or []
        colours += [0] * (3 * 256 - len(colours))
        pieces = []
        before = None
        for image, shown in frames:
            # Dithering would crawl from frame to frame, and double the file.
            indices = np.asarray(image.quantize(palette=palette, dither=Image.Dither.NONE))
            changes = indices
            if before is not None:
                changes = np.where(indices == before, np.uint8(self._CLEAR), indices)
            before = indices
            part = Image.fromarray(changes)
            part.putpalette(colours)
            pieces += GifImagePlugin.getdata(
                part,
                duration=10 * _duration(shown, 100),
                disposal=self._LEAVE_IN_PLACE,
                transparency=self._CLEAR,
                include_color_table=True,
            )
        return b"".join(pieces)

    def _palette(self, images: Sequence[Image.Image]) -> Image.Image:
        """Return the colours of the map and the words, and then the best for the rest."""
        gap = self._SAMPLE_GAP
        size = max(1, images[0].width // gap), max(1, images[0].height // gap)
        samples = [np.asarray(image.resize(size, Image.Resampling.NEAREST)) for image in images]
        fitted = Image.fromarray(np.concatenate(samples)).quantize(
            self._CLEAR - len(FLAT_COLOURS), Image.Quantize.MEDIANCUT
        )
        # Pillow ignores a channel's two lowest bits when it matches a colour. Without them these
        # always match exactly, and so do not flicker from one palette to the next.
        flat = [channel & ~3 for colour in FLAT_COLOURS for channel in colour]
        palette = Image.new("P", (1, 1))
        palette.putpalette(flat + (fitted.getpalette() or []))
        return palette


FORMATS: dict[str, Format] = {".webp": WebP(), ".gif": Gif()}


def _changed(before: Image.Image | None, image: Image.Image) -> Bounds:
    """Return a box round all that differs from the frame before. It is never empty."""
    if before is None:
        return 0, 0, image.width, image.height
    return ImageChops.difference(before, image).getbbox() or (0, 0, 1, 1)


def _duration(shown: tuple[int, int], per_second: int) -> int:
    """Return a frame's length. Its ends are rounded, and not that, so that no error builds up."""
    start, end = (round(tick * per_second / TICKS_PER_SECOND) for tick in shown)
    return end - start


def _chunk(name: bytes, data: bytes) -> bytes:
    padding = bytes(len(data) % 2)
    return name + struct.pack("<I", len(data)) + data + padding


def _three_bytes_each(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)
