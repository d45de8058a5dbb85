"""Decodes picture and sound lumps. One that cannot be used raises `LumpError`."""

import io
import struct

import numpy as np
from numpy.typing import NDArray

from app.art.wad import LumpError
from core.render.image.art import Sprite
from core.render.image.pixels import Image

MAX_SIDE = 1024
MAX_POSTS = 100_000
MAX_SOUND_SECONDS = 60
PALETTE_BYTES = 768
SOUND_PADDING = 16  # samples at each end, which Doom's own driver never plays
CLEAR = 256  # the palette index given to pixels that a picture leaves out

_PNG = b"\x89PNG\r\n\x1a\n"
_OTHER_PICTURES = (b"\xff\xd8\xff", b"GIF8")
_FLAT_SIDES = {side * side: side for side in (64, 128, 256, 512, 1024)}


def decode_picture(data: bytes, palette: Image) -> Sprite:
    if data.startswith(_PNG):
        return _decode_png(data)
    try:
        width, height, left, top = struct.unpack_from("<hhhh", data)
        if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
            raise LumpError(f"it is not a Doom or PNG picture of up to {MAX_SIDE} pixels a side")
        indices = _decode_columns(data, width, height)
    except (struct.error, IndexError) as error:
        raise LumpError("it is damaged") from error
    return Sprite(palette.take(indices, axis=1), left, top)


def _decode_columns(data: bytes, width: int, height: int) -> NDArray[np.uint16]:
    pixels, drawn = bytearray(width * height), bytearray(width * height)
    posts = 0
    for x, at in enumerate(struct.unpack_from(f"<{width}I", data, 8)):
        y = -1
        while (offset := data[at]) != 0xFF:
            # A byte cannot count past 254, so in a tall picture a step back means a step on.
            y = y + offset if offset <= y else offset
            run = data[at + 3 : at + 3 + max(0, min(data[at + 1], height - y))]
            start = x * height + y
            pixels[start : start + len(run)] = run
            drawn[start : start + len(run)] = b"\1" * len(run)
            at += data[at + 1] + 4
            if (posts := posts + 1) > MAX_POSTS:
                raise LumpError(f"it is over the limit of {MAX_POSTS:,} runs of pixels")
    indices = np.frombuffer(pixels, np.uint8).astype(np.uint16)
    indices[np.frombuffer(drawn, np.uint8) == 0] = CLEAR
    return indices.reshape(width, height).T


def _decode_png(data: bytes) -> Sprite:
    from PIL import PngImagePlugin  # slow to import, and only add-ons need it

    try:
        with PngImagePlugin.PngImageFile(io.BytesIO(data)) as png:
            if max(png.size) > MAX_SIDE:
                raise LumpError(f"it is over the limit of {MAX_SIDE} pixels a side")
            grab = {chunk[0]: chunk[1] for chunk in png.private_chunks}.get(b"grAb", b"")
            image = np.asarray(png.convert("RGBA"), np.float32).transpose(2, 0, 1).copy()
    except (OSError, SyntaxError, ValueError, EOFError, struct.error) as error:
        raise LumpError("it is a damaged PNG") from error
    image[3] /= 255
    image[:3] *= image[3]
    _, height, width = image.shape
    left, top = struct.unpack(">ii", grab) if len(grab) == 8 else (width // 2, height)
    return Sprite(image, *(max(-(2**15), min(2**15, offset)) for offset in (left, top)))


def decode_flat(data: bytes, palette: Image) -> Image:
    if data.startswith(_PNG):
        return _decode_png(data).image
    side = _FLAT_SIDES.get(len(data), 64)
    if len(data) < side * side or data.startswith(_OTHER_PICTURES):
        raise LumpError("it is not a Doom or PNG flat")
    return palette.take(np.frombuffer(data, np.uint8, side * side).reshape(side, side), axis=1)


def decode_palette(data: bytes) -> Image:
    """Red, green, blue and alpha for each index, and for `CLEAR`."""
    if len(data) < PALETTE_BYTES or data.startswith(_PNG):
        raise LumpError("it is not a Doom palette")
    palette = np.zeros((4, CLEAR + 1), np.float32)
    palette[:3, :CLEAR] = np.frombuffer(data, np.uint8, PALETTE_BYTES).reshape(CLEAR, 3).T
    palette[3, :CLEAR] = 1
    return palette


def decode_sound(data: bytes, rate: int) -> NDArray[np.float32]:
    """Mono samples from -1 to 1, at the given rate."""
    kind, own_rate, count = struct.unpack("<HHI", data[:8].ljust(8, b"\0"))
    count = min(count, len(data) - 8) - 2 * SOUND_PADDING
    if kind != 3 or own_rate < 4000 or count < 2:
        raise LumpError("it is not a sound in Doom's own format")
    if count > own_rate * MAX_SOUND_SECONDS:
        raise LumpError(f"it is over the limit of {MAX_SOUND_SECONDS} s")
    samples = np.frombuffer(data, np.uint8, count, 8 + SOUND_PADDING) / 128 - 1
    positions = np.arange(0, count - 1, own_rate / rate)
    return np.interp(positions, np.arange(count), samples).astype(np.float32)
