"""Images are read back by decoders written from the protocols, which share nothing with ours."""

import base64
import io
import re
import shutil
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from core.render.image.frame import Frame
from widgets.display.canvas import Window
from widgets.display.display import Display
from widgets.display.images.kitty import KittyCanvas
from widgets.display.images.shared_memory import Outbox
from widgets.display.images.sixel import SixelCanvas

PLENTY = 1e9


def scene(display, columns=20, rows=6):
    raster = display.raster(columns, rows)
    y, x = np.mgrid[: raster.height, : raster.width]
    rgb = np.stack([x * 255 // raster.width, y * 255 // raster.height, (x // 5 + y // 7) % 2 * 200])
    frame = Frame.over((rgb[0] << 16 | rgb[1] << 8 | rgb[2]).astype(np.uint32), raster)
    return frame, rgb.transpose(1, 2, 0)


def read_kitty(data):
    commands = re.findall(rb"\x1b_G([^;]*);([^\x1b]*)\x1b\\", data)
    assert all(len(payload) <= 4096 for _, payload in commands)
    keys = dict(pair.split("=") for pair in commands[0][0].decode().split(","))
    raw = base64.b64decode(b"".join(payload for _, payload in commands))
    raw = (
        Path("/dev/shm" + raw.decode()).read_bytes()
        if keys.get("t") == "s"
        else zlib.decompress(raw)
    )
    return keys, np.frombuffer(raw, np.uint8).reshape(int(keys["v"]), int(keys["s"]), 4)


def read_sixel(data):
    width, height, body = re.search(rb'\x1bP0;1q"1;1;(\d+);(\d+)([^\x1b]*)\x1b\\', data).groups()
    image, palette = np.full((int(height), int(width), 3), -1.0), {}
    x = top = 0
    for register, rgb, count, mark in re.findall(
        rb"#(\d+)(;2(?:;\d+){3})?|(?:!(\d+))?([?-~$-])", body
    ):
        if rgb:
            palette[register] = [int(part) * 2.55 for part in rgb.split(b";")[2:]]
        elif register:
            colour = palette[register]
        elif mark in b"$-":
            x, top = 0, top + 6 * (mark == b"-")
        else:
            end = x + int(count or 1)
            assert end <= image.shape[1]
            for bit in (bit for bit in range(6) if mark[0] - 63 >> bit & 1):
                image[top + bit, x:end] = colour
            x = end
    return image


@pytest.mark.parametrize("kind", ["kitty", "kitty-shared"][: 1 + (sys.platform == "linux")])
def test_kitty_gets_the_pixels_with_a_hole_for_text_under_one_id(kind):
    display, outbox = Display(pixels=kind), Outbox()
    canvas, (frame, rgb) = KittyCanvas(display, 20, 6, 0, outbox), scene(display)
    first, image = read_kitty(canvas.update(frame, Window((0, 0)), PLENTY))
    assert np.abs(image[..., :3] - rgb).max() <= (3 if kind == "kitty" else 0)
    assert canvas.update(frame, Window((0, 0)), PLENTY) == b""
    frame.write(2, 1, "hi", 0xFFFFFF)
    data = canvas.update(frame, Window((0, 0)), PLENTY)
    second, image = read_kitty(data)
    assert np.argwhere(image[..., 3] == 0)[[0, -1]].tolist() == [[16, 16], [31, 31]]
    assert (b"hi" in data, second["i"], second["c"], second["r"]) == (True, first["i"], "20", "6")
    assert f"a=d,d=I,i={first['i']}".encode() in canvas.remove()
    outbox.clear()


@pytest.mark.parametrize("cell_size", [(8, 16), (7, 15), (20, 41)])
def test_sixel_fills_its_cells_but_for_text_and_comes_near_the_pixels(cell_size):
    display = Display(pixels="sixel", cell_size=cell_size)
    (frame, rgb), (width, height) = scene(display), cell_size
    frame.write(0, 0, "hi", 0xFFFFFF)
    image = read_sixel(SixelCanvas(display, 20, 6).update(frame, Window((0, 0), None, 5), PLENTY))
    wanted = np.asarray(Image.fromarray(rgb.astype(np.uint8)).resize(image.shape[1::-1], 0))
    assert image.shape[:2] == (6 * height, 20 * width)
    assert (image[:height, : 2 * width] == -1).all() and (image[height + 6 :] >= 0).all()
    assert np.median(np.abs(image - wanted)) < 8


def convert_reads_sixel():
    """Other programs are called `convert` too, as on Windows."""
    formats = ["convert", "-list", "format"]
    return (
        shutil.which("convert") and b"SIXEL" in subprocess.run(formats, capture_output=True).stdout
    )


def test_imagemagick_reads_the_same_sixel():
    if not convert_reads_sixel():
        pytest.skip("needs ImageMagick")
    display = Display(pixels="sixel")
    data = SixelCanvas(display, 20, 6).update(scene(display)[0], Window((0, 0), None, 5), PLENTY)
    sixel = data[data.index(b"\x1bP") :]
    png = subprocess.run(["convert", "sixel:-", "png:-"], input=sixel, capture_output=True).stdout
    assert (
        np.abs(np.asarray(Image.open(io.BytesIO(png)).convert("RGB")) - read_sixel(data)).max() <= 1
    )


@pytest.mark.parametrize("rows_below", [0, 1])
def test_sixel_keeps_off_the_last_row_which_would_scroll(rows_below):
    display = Display(pixels="sixel", cell_size=(7, 15))
    window = Window((0, 0), None, rows_below)
    height = len(
        read_sixel(SixelCanvas(display, 20, 7).update(scene(display, 20, 7)[0], window, PLENTY))
    )
    assert -(-height // 6) * 6 <= (6 + rows_below) * 15 < height + 6


def test_on_a_slow_link_an_image_steps_down_and_is_sharpened_once_it_is_still():
    display = Display(pixels="kitty")
    canvas, (frame, rgb) = KittyCanvas(display, 20, 6, 0, Outbox()), scene(display)
    widths = [int(read_kitty(canvas.update(frame, Window((0, 0)), 5000))[0]["s"]) for _ in range(2)]
    assert widths[0] < widths[1] == rgb.shape[1]
    assert not canvas.unfinished


def test_a_dark_picture_keeps_its_shades_in_sixel():
    display = Display(pixels="sixel")
    frame, rgb = scene(display)
    frame.pixels = (frame.pixels >> 3) & 0x1F1F1F
    image = read_sixel(SixelCanvas(display, 20, 6).update(frame, Window((0, 0), None, 5), PLENTY))
    assert np.abs(image[::2, ::2] - rgb // 8).mean() < 2


def test_a_sixel_palette_follows_the_view_into_another_room():
    display = Display(pixels="sixel", sixel_colours=64)
    canvas = SixelCanvas(display, 20, 6)
    for shift in (0, 8, 16):
        frame, _ = scene(display)
        frame.pixels = ((frame.pixels >> 16) << shift) | (frame.pixels & 0xFF00) << 8 >> shift
        image = read_sixel(canvas.update(frame, Window((0, 0), None, 5), PLENTY))
        wanted = np.dstack([frame.pixels >> bits & 255 for bits in (16, 8, 0)])
        assert np.abs(image[::2, ::2] - wanted).mean() < 10
