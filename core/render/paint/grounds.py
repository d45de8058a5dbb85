"""Makes the tops and the sides of the grounds, and the falls that pour from a raised liquid."""

import numpy as np

from core.catalog.themes import Liquid
from core.render.image.art import Art, luma, resize
from core.render.image.pixels import Image, paint_of
from core.render.kernels.scenery import FLAT_SIZE, WALL_SIZE
from core.render.paint.grading import cropped, graded, or_bricks, recoloured
from core.render.paint.textures import cut_in_blocks
from core.render.scene.coverings import BOOKS, Band, Covering
from core.render.scene.looks import FALL

GREY = (90, 90, 90)  # Art that is missing is drawn as bricks of this colour.
SIDE_GAIN = 0.62  # A side of cut blocks is this share as bright as the top.
SIDE_CONTRAST = 17.0
RAIL = 0xB4B8BC
SLEEPER = 0x6A4826
SPINES = (0x8C2820, 0x2C5434, 0x9C7C44, 0x2C3C68, 0x5C3820, 0xB0A484, 0x601C2C)


def top_image(covering: Covering, art: Art) -> Image:
    flat = resize(or_bricks(art.flat(covering.flat), GREY), FLAT_SIZE, FLAT_SIZE)
    image = recoloured(flat, covering.colour, covering.contrast)
    return _with_track(image, covering.track) if covering.track else image


def side_image(covering: Covering, art: Art) -> Image:
    if not covering.side:
        return cut_in_blocks(top_image(covering._replace(track=""), art) * SIDE_GAIN)
    bands = np.concatenate([_band(band, art) for band in covering.side], axis=1)
    return bands.take(np.arange(WALL_SIZE), axis=1, mode="wrap")


def fall_image(liquid: Liquid, art: Art) -> Image:
    """Return streaks of a liquid."""
    streaks = resize(or_bricks(art.wall(FALL), GREY), WALL_SIZE, WALL_SIZE)[:3].max(axis=0)
    relief = np.clip((streaks - streaks.mean()) / max(1.0, streaks.std()), -1.8, 2.5)
    foam = np.clip(relief - 0.6, 0, None) * 44
    image: Image = np.clip(paint_of(liquid.colour) * (0.56 + 0.17 * relief) + foam, 0, 255)
    return image


def _band(band: Band, art: Art) -> Image:
    piece = cropped(or_bricks(art.wall(band.wall), GREY), band.crop)
    piece = resize(piece, band.height, band.width)
    if band.colour is None:
        piece = graded(piece, band.brightness)
    else:
        piece = recoloured(piece, band.colour, SIDE_CONTRAST)
    strip = np.tile(piece, (1, 1, WALL_SIZE // band.width))
    return _shelf(strip) if band == BOOKS else strip


def _shelf(grain: Image) -> Image:
    """Return a row of books under a board, with an upright at each cell's edge."""
    _, height, width = grain.shape
    y, x = np.mgrid[:height, :width]
    # The books are uneven, but always the same.
    book = (x + 2 * np.sin(x / 3.1)).astype(np.intp) // 5
    spines = np.concatenate([paint_of(colour) for colour in SPINES], axis=1)[:, :, 0]
    image = spines[:, (book * book // 3 + book) % len(SPINES)]
    head = 7 + book * 7 % 5
    image = np.where(y == head + 4, image * 1.5, image)
    is_gap = (y < head) | (book != np.roll(book, 1, axis=1))
    image = np.where(is_gap, image * 0.25, image)
    is_wood = (y < 5) | ((x + 2) % FLAT_SIZE < 4)
    image = np.where(is_wood, paint_of(SLEEPER), image)
    worn: Image = (image * (0.75 + luma(grain) / 300)).clip(0, 255).astype(np.float32)
    return worn


def _with_track(ballast: Image, track: str) -> Image:
    """Lay sleepers and two rails between two edges of a cell."""
    south, east = (np.mgrid[:FLAT_SIZE, :FLAT_SIZE] + 0.5) / FLAT_SIZE
    from_edge = {"n": south, "s": 1 - south, "w": east, "e": 1 - east}
    one, other = (from_edge[edge] for edge in track)
    if track in ("ns", "ew"):
        across = east if track == "ns" else south
        along = one * 3
    else:
        across = one + other
        along = (one - other) * 2
    from_middle = np.abs(across - 0.5)
    from_rail = np.abs(from_middle - 0.28)
    is_sleeper = (from_middle < 0.44) & (np.abs(along % 1 - 0.5) < 0.22)
    image = np.where(is_sleeper, paint_of(SLEEPER) * (0.6 + luma(ballast) / 200), ballast * 0.8)
    image = np.where(from_rail < 0.07, image * 0.4, image)
    return np.where(from_rail < 0.04, paint_of(RAIL), image).astype(np.float32)
