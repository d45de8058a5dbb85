import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.catalog import CATALOG
from core.catalog.themes import PROPS
from core.render.compiled import KERNELS
from core.render.image.colours import XTERM
from core.render.image.frame import Frame, Raster
from core.render.image.pixels import FOCUS
from core.render.scene.looks import GUNS, PICKUPS
from tests.drawn import draw, hall, run
from tests.emulator import Emulator
from tests.looking import differing, renderer
from widgets.display.canvas import CellCanvas, Window
from widgets.display.cells.ascii import to_ascii
from widgets.display.cells.encoder import encode
from widgets.display.cells.palette_256 import number_in_256
from widgets.display.display import MOST_UNCOMPILED_PIXELS, Display

FAST = float("inf")


def random_frame(dice, columns=23, rows=5):
    colours = dice.integers(2**24, size=4, dtype=np.uint32)
    glyphs = np.array([ord(c) for c in "▀▀\U0001cd00 aé×"], np.uint32)
    return Frame(*(dice.choice(values, (rows, columns)) for values in (glyphs, colours, colours)))


def turning(columns, rows, count):
    world, view = draw(hall(9, 9, (4, 4)), theme="base"), renderer("sprites").renderer.view
    for _ in range(count):
        run(world, 2, turn=1)
        yield view(world, Raster.of(columns, rows))


@settings(max_examples=30)
@given(seed=st.integers(0, 10**6), colors=st.sampled_from(["truecolor", "256"]))
def test_the_terminal_ends_up_showing_what_the_canvas_believes(seed, colors):
    dice, terminal = np.random.default_rng(seed), Emulator(40, 12)
    canvas = CellCanvas(Display(colors), 23, 5)
    terminal.feed(encode(canvas.shown, np.ones((5, 23), bool), colors, (7, 3)))
    for _ in range(3):
        terminal.feed(canvas.update(random_frame(dice), Window((7, 3)), FAST))
    shown, table = canvas.shown, XTERM if colors == "256" else range(2**24)
    for (row, column), glyph in np.ndenumerate(shown.glyph):
        cell = terminal.cell(column + 7, row + 3)
        assert (cell.data, cell.bg) == (chr(glyph), f"{table[shown.bg[row, column]]:06x}")
        assert cell.data == " " or cell.fg == f"{table[shown.fg[row, column]]:06x}"


@pytest.mark.parametrize(
    ("colors", "allowed"),
    [("truecolor", r"[34]8;2;\d+;\d+;\d+"), ("256", r"[34]8;5;\d+"), ("16", r"(?:[349]|10)[0-7]")],
)
def test_each_depth_uses_only_its_own_codes(colors, allowed):
    data = CellCanvas(Display(colors), 23, 5).update(
        random_frame(np.random.default_rng(1)), Window((0, 0)), FAST
    )
    codes = re.findall(r"\x1b\[([\d;]*)m", data.decode())
    assert len(codes) > 5
    assert all(re.fullmatch(rf"0|{allowed}(?:;{allowed})?", code) for code in codes)


def test_a_colour_is_not_repeated():
    frame = Frame.blank(30, 2, 0x102030)
    assert encode(frame, np.ones((2, 30), bool), "truecolor", (0, 0)).count(b"16;32;48") == 1


def test_a_still_picture_sends_nothing():
    canvas, (frame,) = CellCanvas(Display(), 80, 22), turning(80, 22, 1)
    assert canvas.update(frame, Window((0, 0)), FAST)
    assert canvas.update(frame, Window((0, 0)), FAST) == b""


def test_a_slow_link_gets_small_frames_then_sharpens_a_row_at_a_time():
    canvas, frames = CellCanvas(Display(), 172, 49), list(turning(172, 49, 8))
    sizes = [len(canvas.update(frame, Window((0, 0)), 15_000)) for frame in frames]
    assert max(sizes) < 28_000
    for _ in range(49):
        before = canvas.shown
        canvas.update(frames[-1], Window((0, 0)), 15_000)
        assert differing(before, canvas.shown).any(axis=1).sum() <= 1
    assert not canvas.unfinished
    assert not differing(canvas.shown, Display().fit(frames[-1])).any()


def test_detail_comes_back_when_the_link_clears():
    canvas, frames = CellCanvas(Display(), 80, 22), list(turning(80, 22, 24))
    for number, frame in enumerate(frames):
        canvas.update(frame, Window((0, 0)), 3000 if number < 4 else FAST)
    assert not differing(canvas.shown, Display().fit(frames[-1])).any()


def test_solid_cells_use_no_half_blocks():
    (frame,) = turning(80, 22, 1)
    assert "▀" not in "".join(Display(cells="solid").fit(frame).lines())


def test_the_256_keep_hues_and_greys_apart():
    wanted = (0xFF0000, 0x6C6C6C, 0x208020, 0x8A5A32)
    red, grey, green, brown = (XTERM[number_in_256(colour)] for colour in wanted)
    assert (red, grey) == (0xFF0000, 0x6C6C6C)
    assert green >> 8 & 255 > green >> 16
    assert brown >> 16 > brown >> 8 & 255


def test_everything_drawn_has_an_ascii_stand_in():
    drawn = [glyph for kind in CATALOG.values() for glyph in (*kind.faces, *kind.glyphs)]
    drawn += [look.glyph for look in (*PICKUPS.values(), *PROPS.values())]
    drawn += [line for gun in GUNS.values() for line in gun.drawing]
    plain = to_ascii("".join(drawn))
    assert plain.isascii()
    assert "?" not in plain


def noise(raster, seed):
    shape = (raster.height, raster.width)
    return np.random.default_rng(seed).integers(2**24, size=shape, dtype=np.uint32)


def with_enemy(pixels):
    """Mark the middle third of a picture as an enemy."""
    third = pixels.shape[1] // 3
    pixels[:, third : 2 * third] |= FOCUS
    return pixels


def test_a_terminal_that_keeps_up_never_gets_an_enemy_in_blocks():
    """No smoothing can fit noise into the usual budget, so this finds the coarsest level used."""
    raster = Raster.of(120, 40)
    canvas = CellCanvas(Display(), 120, 40)
    for seed in range(25):
        frame = Frame.over(with_enemy(noise(raster, seed)), raster)
        canvas.update(frame, Window((0, 0)), FAST)
    shown = canvas.shown
    upper = np.where(shown.glyph == ord("▀"), shown.fg, shown.bg)
    error = upper.view(np.uint8).astype(int) - (frame.pixels[::2] & 0xFFFFFF).view(np.uint8)
    by_cell = np.abs(error).reshape(40, 120, 4).max(axis=2)
    assert by_cell[:, 40:80].max() <= 8
    assert by_cell[:, :40].max() > 8


def test_smoothing_leaves_the_colours_of_a_label_alone():
    raster = Raster.of(20, 1)
    frame = Frame.over(np.full((2, 20), 0x202020, np.uint32), raster)
    frame.write(5, 0, "a", 0xF0F0F0, 0x222222)
    frame.write(6, 0, "b", 0xF2F2F2, 0x242424)
    cells = Display().fit(frame, detail=15)
    assert cells.fg[0, 5:7].tolist() == [0xF0F0F0, 0xF2F2F2]
    assert cells.bg[0, 4:8].tolist() == [0x202020, 0x222222, 0x242424, 0x202020]


def test_cells_far_from_the_corner_are_reached():
    wanted = np.zeros((1, 1200), bool)
    wanted[0, [0, 1100]] = True
    data = encode(Frame.blank(1200, 1), wanted, "none", (255, 999))
    assert data == b"\x1b[1000;256H \x1b[1099C "


@pytest.fixture
def uncompile(monkeypatch):
    def take_machine_code_away():
        for kernel in KERNELS:
            monkeypatch.setattr(kernel, "machine_code", None)

    return take_machine_code_away


@pytest.mark.parametrize(
    "display",
    [
        Display(),
        Display(lower_halves=True),
        Display(cells="sextant"),
        Display(cells="octant"),
        Display(cells="solid", colors="256"),
        Display(colors="256"),
        Display(colors="16"),
        Display(colors="none", ascii=True),
    ],
)
@pytest.mark.parametrize("budget", [FAST, 300])
def test_kernels_give_the_same_bytes_as_python(display, budget, uncompile):
    raster = display.raster(9, 2)

    def sent():
        canvas = CellCanvas(display, 9, 2)
        frames = [Frame.over(with_enemy(noise(raster, seed)), raster) for seed in range(3)]
        frames[1].write(1, 1, "é界", 0xFFFFFF, None)
        return [canvas.update(frame, Window((0, 0)), budget) for frame in frames]

    compiled = sent()
    uncompile()
    assert sent() == compiled


@pytest.mark.parametrize("display", [Display(cells="octant"), Display(pixels="kitty")])
def test_without_machine_code_a_picture_is_small_and_still_fills_its_cells(display, uncompile):
    uncompile()
    assert display.raster(80, 22) == Raster.of(80, 22)
    raster = display.raster(172, 49)
    assert raster.width * raster.height <= MOST_UNCOMPILED_PIXELS
    pixels = np.zeros((raster.height, raster.width), np.uint32)
    pixels[:, raster.width // 2 :] = 0xFF0000
    cells = display.fit(Frame.over(pixels, raster))
    assert cells.bg.tolist() == [[0] * 86 + [0xFF0000] * 86] * 49


def test_a_small_change_to_a_small_picture_reaches_all_its_cells_on_a_slow_link():
    raster = Raster(60, 20, 15, 10)
    canvas = CellCanvas(Display(), 60, 20)
    canvas.update(Frame.over(noise(raster, 1), raster), Window((0, 0)), 5000)
    pixels = noise(raster, 1)
    pixels[-1, -1] = 0x00FF00
    canvas.update(Frame.over(pixels, raster), Window((0, 0)), 5000)
    assert (canvas.shown.bg[-2:, -4:] == 0x00FF00).all()
