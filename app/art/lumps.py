"""Decodes picture and sound lumps. One that cannot be used raises `LumpError`."""

import io
import struct

import numpy as np
from numpy.typing import NDArray

from app.art.wad import LumpError
from core.render.image.art import Sprite
from core.render.image.pixels import Image

MAX_SIDE = 1024
# A post is a run of pixels down one column of a picture.
MAX_POSTS = 100_000
MAX_SOUND_SECONDS = 60
PALETTE_BYTES = 768
# A sound has so many samples at each end, which Doom's own driver never plays.
SOUND_PADDING = 16
# This extra palette index is given to the pixels that a picture leaves out.
CLEAR = 256

_PNG = b"\x89PNG\r\n\x1a\n"
_JPEG_OR_GIF = (b"\xff\xd8\xff", b"GIF8")
_PICTURE_HEADER = struct.Struct("<hhhh")
_END_OF_COLUMN = 0xFF
_WIDEST_OFFSET = 2**15
# A flat has no header, so its side follows from its length.
_FLAT_SIDES = {side * side: side for side in (64, 128, 256, 512, 1024)}
_USUAL_FLAT_SIDE = 64
_SOUND_HEADER = struct.Struct("<HHI")
_DIGITAL_SOUND = 3
_LOWEST_SOUND_RATE = 4000


def decode_picture(data: bytes, palette: Image) -> Sprite:
    """Decode a picture that is in Doom's own format or is a PNG."""
    if data.startswith(_PNG):
        return _decode_png(data)
    try:
        width, height, left, top = _PICTURE_HEADER.unpack_from(data)
        if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
            raise LumpError(f"it is not a Doom or PNG picture of up to {MAX_SIDE} pixels a side")
        indices = _decode_columns(data, width, height)
    except (struct.error, IndexError) as error:
        raise LumpError("it is damaged") from error
    return Sprite(palette.take(indices, axis=1), left, top)


def _decode_columns(data: bytes, width: int, height: int) -> NDArray[np.uint16]:
    """Return a Doom picture's palette indices, by row and column.

    Each column is a list of posts. A post is a byte for its row, a byte for its length, and its
    pixels between two bytes of padding.
    """
    pixels = bytearray(width * height)
    drawn = bytearray(width * height)
    posts = 0
    column_starts = struct.unpack_from(f"<{width}I", data, _PICTURE_HEADER.size)
    for x, at in enumerate(column_starts):
        y = -1
        while data[at] != _END_OF_COLUMN:
            row = data[at]
            length = data[at + 1]
            # A byte cannot count past 254, so in a tall picture a step back means a step on.
            y = y + row if row <= y else row
            visible = max(0, min(length, height - y))
            run = data[at + 3 : at + 3 + visible]
            start = x * height + y
            pixels[start : start + len(run)] = run
            drawn[start : start + len(run)] = b"\1" * len(run)
            at += length + 4
            posts += 1
            if posts > MAX_POSTS:
                raise LumpError(f"it is over the limit of {MAX_POSTS:,} runs of pixels")
    indices = np.frombuffer(pixels, np.uint8).astype(np.uint16)
    indices[np.frombuffer(drawn, np.uint8) == 0] = CLEAR
    return indices.reshape(width, height).T


def _decode_png(data: bytes) -> Sprite:
    # Pillow is slow to import, and only add-ons need it.
    from PIL import PngImagePlugin

    try:
        with PngImagePlugin.PngImageFile(io.BytesIO(data)) as png:
            if max(png.size) > MAX_SIDE:
                raise LumpError(f"it is over the limit of {MAX_SIDE} pixels a side")
            chunks = {chunk[0]: chunk[1] for chunk in png.private_chunks}
            pixels = np.asarray(png.convert("RGBA"), np.float32)
    except (OSError, SyntaxError, ValueError, EOFError, struct.error) as error:
        raise LumpError("it is a damaged PNG") from error
    image = pixels.transpose(2, 0, 1).copy()
    # The game's images have an alpha from 0 to 1, and colours already multiplied by it.
    image[3] /= 255
    image[:3] *= image[3]
    _, height, width = image.shape
    # Doom's editors store a picture's origin in this chunk. Without it, it stands on its middle.
    origin = chunks.get(b"grAb", b"")
    if len(origin) != 8:
        return Sprite(image, width // 2, height)
    left, top = struct.unpack(">ii", origin)
    return Sprite(image, _limited(left), _limited(top))


def _limited(offset: int) -> int:
    return max(-_WIDEST_OFFSET, min(_WIDEST_OFFSET, offset))


def decode_flat(data: bytes, palette: Image) -> Image:
    """Decode the texture of a floor or a ceiling: a square of palette indices, or a PNG."""
    if data.startswith(_PNG):
        return _decode_png(data).image
    side = _FLAT_SIDES.get(len(data), _USUAL_FLAT_SIDE)
    if len(data) < side * side or data.startswith(_JPEG_OR_GIF):
        raise LumpError("it is not a Doom or PNG flat")
    indices = np.frombuffer(data, np.uint8, side * side).reshape(side, side)
    return palette.take(indices, axis=1)


def decode_palette(data: bytes) -> Image:
    """Return rows of red, green, blue and alpha, with a column for each index and for `CLEAR`."""
    if len(data) < PALETTE_BYTES or data.startswith(_PNG):
        raise LumpError("it is not a Doom palette")
    palette = np.zeros((4, CLEAR + 1), np.float32)
    palette[:3, :CLEAR] = np.frombuffer(data, np.uint8, PALETTE_BYTES).reshape(CLEAR, 3).T
    palette[3, :CLEAR] = 1
    return palette


def decode_sound(data: bytes, rate: int) -> NDArray[np.float32]:
    """Return a sound's mono samples, from -1 to 1, at `rate` samples a second."""
    header = data[: _SOUND_HEADER.size].ljust(_SOUND_HEADER.size, b"\0")
    kind, own_rate, stated_count = _SOUND_HEADER.unpack(header)
    count = min(stated_count, len(data) - _SOUND_HEADER.size) - 2 * SOUND_PADDING
    if kind != _DIGITAL_SOUND or own_rate < _LOWEST_SOUND_RATE or count < 2:
        raise LumpError("it is not a sound in Doom's own format")
    if count > own_rate * MAX_SOUND_SECONDS:
        raise LumpError(f"it is over the limit of {MAX_SOUND_SECONDS} s")
    unsigned = np.frombuffer(data, np.uint8, count, _SOUND_HEADER.size + SOUND_PADDING)
    samples = unsigned / 128 - 1
    positions = np.arange(0, count - 1, own_rate / rate)
    return np.interp(positions, np.arange(count), samples).astype(np.float32)
