"""Decodes Doom's picture and sound lumps. One that is damaged decodes to None."""

import struct

import numpy as np
from numpy.typing import NDArray

MAX_SIDE = 1024
MAX_POSTS = 30_000
MAX_SOUND_SECONDS = 6
PALETTE_BYTES = 768
CLEAR = 256  # the palette index given to pixels that a picture leaves out

Indexed = NDArray[np.uint16]


def decode_picture(data: bytes) -> tuple[Indexed, int, int] | None:
    """Palette indices, and the picture's left and top offsets."""
    try:
        width, height, left, top = struct.unpack_from("<hhhh", data)
        if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
            return None
        pixels, drawn = bytearray(width * height), bytearray(width * height)
        posts = 0
        for x, at in enumerate(struct.unpack_from(f"<{width}I", data, 8)):
            while (y := data[at]) != 0xFF:
                run = data[at + 3 : at + 3 + max(0, min(data[at + 1], height - y))]
                start = x * height + y
                pixels[start : start + len(run)] = run
                drawn[start : start + len(run)] = b"\1" * len(run)
                at += data[at + 1] + 4
                if (posts := posts + 1) > MAX_POSTS:
                    return None
    except (struct.error, IndexError):
        return None
    indices = np.frombuffer(pixels, np.uint8).astype(np.uint16)
    indices[np.frombuffer(drawn, np.uint8) == 0] = CLEAR
    return indices.reshape(width, height).T, left, top


def decode_flat(data: bytes) -> Indexed | None:
    if len(data) < 64 * 64:
        return None
    return np.frombuffer(data, np.uint8, 64 * 64).astype(np.uint16).reshape(64, 64)


def decode_palette(data: bytes) -> NDArray[np.float32] | None:
    """Red, green, blue and alpha for each index, and for `CLEAR`."""
    if len(data) < PALETTE_BYTES:
        return None
    palette = np.zeros((4, CLEAR + 1), np.float32)
    palette[:3, :CLEAR] = np.frombuffer(data, np.uint8, PALETTE_BYTES).reshape(CLEAR, 3).T
    palette[3, :CLEAR] = 1
    return palette


def decode_sound(data: bytes, rate: int) -> NDArray[np.float32] | None:
    """Mono samples from -1 to 1, at the given rate."""
    kind, own_rate, count = struct.unpack("<HHI", data[:8].ljust(8, b"\0"))
    count = min(count, len(data) - 8, own_rate * MAX_SOUND_SECONDS)
    if kind != 3 or own_rate < 4000 or count < 2:
        return None
    samples = np.frombuffer(data, np.uint8, count, 8) / 128 - 1
    positions = np.arange(0, count - 1, own_rate / rate)
    return np.interp(positions, np.arange(count), samples).astype(np.float32)
