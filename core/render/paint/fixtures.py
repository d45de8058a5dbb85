"""Makes doors, exits, switches, secret walls and lifts. Each is one cell wide."""

import numpy as np

from core.render.image import colours
from core.render.image.art import Art, luma, resize
from core.render.image.lettering import lettering
from core.render.image.pixels import Image, Mask, paint_of
from core.render.kernels.scenery import FLAT_SIZE, WALL_SIZE
from core.render.paint.grading import CELL_WIDTH, cropped, graded, or_bricks
from core.render.scene.coverings import WHOLE, Crop
from core.render.scene.fittings import LAMP, PLATE, Fittings

STEEL = 0x585E68
HAZARD = 0xD09818
EXIT_GLOW = 0xB8FFC0
BRASS = 0xD8A038
IRON = (150, 150, 160)  # Art that is missing is drawn as bricks of this colour.
# Each is a mean brightness, out of 255.
DOOR_BRIGHTNESS = 118.0
SWITCH_BRIGHTNESS = 125.0
FRAME_BRIGHTNESS = 70.0
PLATE_BRIGHTNESS = 26.0


def fixture_images(wall: Image, style: Fittings, art: Art) -> list[Image]:
    """Return the fixtures' images in the order of their surfaces, from DOOR to LIFT_SIDE."""
    door = graded(_piece(art, style.door, WALL_SIZE, CELL_WIDTH), DOOR_BRIGHTNESS)
    return [
        _framed(door, _lit(_piece(art, PLATE, WALL_SIZE, 4), BRASS)),
        *(_locked(door, style, key, art) for key in ("blue", "red", "yellow")),
        exit_image(art, seal=None),
        exit_image(art, seal=colours.WHITE),
        _switch(wall, style, art, is_on=False),
        _switch(wall, style, art, is_on=True),
        _cracked(wall),
        _lift_side(),
    ]


def lift_floor() -> Image:
    """Return a steel plate with a striped rim, which marks a lift in every theme."""
    y, x = np.mgrid[:FLAT_SIZE, :FLAT_SIZE]
    from_edge = np.minimum(np.minimum(x, y), FLAT_SIZE - 1 - np.maximum(x, y))
    tread = np.where((x + y) % 8 < 2, 1.15, 1.0) * paint_of(STEEL)
    stripes = np.where((x + y) % 32 < 16, paint_of(HAZARD), paint_of(colours.INK))
    return np.where(from_edge < 10, stripes, tread).astype(np.float32)


def _lift_side() -> Image:
    """Return steel between two bright rails. It is the same at any height, since a lift moves."""
    x = np.arange(CELL_WIDTH)
    from_edge = np.minimum(x, CELL_WIDTH - 1 - x)
    ribs = np.where(x % 8 < 2, 0.6, 1.0) * paint_of(STEEL)
    row = np.where(from_edge < 9, paint_of(HAZARD), ribs)
    return row.repeat(WALL_SIZE, axis=1).astype(np.float32)


def _piece(art: Art, name: str, height: int, width: int, crop: Crop = WHOLE) -> Image:
    return resize(cropped(or_bricks(art.wall(name), IRON), crop)[:3], height, width)


def _lit(piece: Image, colour: int) -> Image:
    """Return a piece that shines in one colour. Its shadows are lifted, to be seen from afar."""
    light = luma(piece)
    relief = np.clip((light - light.mean()) / max(1.0, light.std()), -2, 2)
    lit: Image = np.clip(paint_of(colour) * (0.8 + 0.24 * relief), 0, 255)
    return lit


def _bevelled(piece: Image) -> Image:
    """Return a piece that stands out from the wall, lit from above and from the left."""
    gain = np.ones(piece.shape[1:], np.float32)
    gain[:2] = gain[:, :2] = 1.6
    gain[-2:] = gain[:, -2:] = 0.45
    bevelled: Image = np.minimum(piece * gain, np.float32(255))
    return bevelled


def _mount(image: Image, piece: Image, top: int) -> None:
    """Put a piece in the middle of a cell of wall, with a shadow beneath it."""
    _, height, width = piece.shape
    left = (CELL_WIDTH - width) // 2
    image[:, top + height : top + height + 3, left : left + width] *= 0.5
    image[:, top : top + height, left : left + width] = piece


def _sign(art: Art, letters: Mask, size: tuple[int, int], colour: int) -> Image:
    """Return an iron plate, with raised letters that shine."""
    plate = _piece(art, PLATE, *size)
    spare = np.subtract(size, letters.shape)
    letters = np.pad(letters, [(gap // 2, gap - gap // 2) for gap in spare])
    # The edges that face the light are brighter, and the others are darker.
    above, below = (np.roll(letters, step, axis=(0, 1)) for step in (1, -1))
    relief = 1.1 + 0.35 * ~above - 0.4 * ~below
    shining = 0.5 * (_lit(plate, colour) + paint_of(colour)) * relief
    sign = np.where(letters, shining, _bevelled(graded(plate, PLATE_BRIGHTNESS)))
    clipped: Image = np.minimum(sign, 255).astype(np.float32)
    return clipped


def _framed(door: Image, trim: Image) -> Image:
    """Return a door with a trim down each edge, and along its top."""
    width = trim.shape[2]
    image = door.copy()
    image[:, :width] = trim[:, :CELL_WIDTH].transpose(0, 2, 1)
    image[:, :, :width] = trim
    image[:, :, -width:] = trim[:, :, ::-1]
    return image


def _locked(door: Image, style: Fittings, key: str, art: Art) -> Image:
    """Return a door that is trimmed in its key's colour, and bears its initial."""
    colour = colours.KEY_COLOURS[key]
    image = _framed(door * 0.75, _lit(_piece(art, style.trim, WALL_SIZE, 9), colour))
    # The letter is drawn tall, since across a room a door is only eight pixels wide.
    initial = lettering(key[0].upper(), 8)[np.arange(60) * 2 // 3]
    _mount(image, _sign(art, initial, (72, 46), colours.mix(colour, colours.WHITE, 0.35)), 34)
    return image


def exit_image(art: Art, *, seal: int | None) -> Image:
    """Return a stair that climbs into the light or, with a `seal`, bars of that colour."""
    iron = _piece(art, PLATE, WALL_SIZE, CELL_WIDTH)
    image = _bevelled(graded(iron, FRAME_BRIGHTNESS))
    y, x = np.mgrid[:86, :48]
    if seal is None:
        # The treads grow shallower and brighter as they climb, between walls that draw in.
        climbed = np.clip((86 - y) / 46, 0, 1)
        is_riser = (climbed < 1) & ((climbed + 0.6) ** 2 * 3 % 1 < 0.55)
        is_wall = np.abs(x - 23.5) > 24 - 9 * climbed
        light = (0.6 + 0.45 * climbed) * np.where(is_wall, 0.55, np.where(is_riser, 0.66, 1))
        way = paint_of(EXIT_GLOW) * light
    else:
        is_bar = ((x + 7) % 11 < 5) | (y % 26 < 4)
        bars = _lit(iron[:, :86, :48], colours.dim(seal, 0.8))
        way = np.where(is_bar, bars, paint_of(colours.INK))
    _mount(image, np.minimum(way, 255).astype(np.float32), 42)
    colour = colours.mix(seal or colours.GREEN, colours.WHITE, 0.3)
    _mount(image, _sign(art, lettering("EXIT", 3), (27, CELL_WIDTH), colour), 12)
    return image


def _switch(wall: Image, style: Fittings, art: Art, *, is_on: bool) -> Image:
    """Return a switch on a brass plate. Its lamp is red and below it, or green and above it."""
    colour = colours.GREEN if is_on else colours.RED
    lamp_top = 30 if is_on else 92
    y, x = np.mgrid[:WALL_SIZE, :CELL_WIDTH]
    spill = np.clip(1 - np.hypot((x - CELL_WIDTH / 2) / 34, (y - lamp_top - 7) / 30), 0, 1)
    image = np.minimum(wall + paint_of(colour) * spill, 255).astype(np.float32)
    _mount(image, _bevelled(_lit(_piece(art, PLATE, 52, 52), BRASS)), 42)
    face = _piece(art, style.switch_wall(is_on=is_on), 42, 42, style.switch_crop)
    _mount(image, graded(face, SWITCH_BRIGHTNESS), 47)
    _mount(image, _bevelled(_lit(_piece(art, LAMP, 14, 40, (0, 0, 64, 12)), colour)), lamp_top)
    finished: Image = image
    return finished


def _cracked(wall: Image) -> Image:
    y, x = np.mgrid[:WALL_SIZE, :CELL_WIDTH]
    middle = CELL_WIDTH / 2 + 9 * np.sin(y / 13) + 4 * np.sin(y / 4.3)
    crack = (np.abs(x - middle) < 1.9) & (y > 14)
    cracked: Image = np.where(crack, wall * 0.25, wall * 0.93)
    return cracked
