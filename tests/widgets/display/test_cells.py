import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.catalog import CATALOG
from core.catalog.themes import PROPS
from core.render.image.colours import XTERM
from core.render.image.frame import Frame, Raster
from core.render.scene.looks import GUNS, PICKUPS
from tests.drawn import draw, hall, run
from tests.emulator import Emulator
from tests.looking import differing, renderer
from widgets.display.canvas import CellCanvas, Window
from widgets.display.cells.ascii import to_ascii
from widgets.display.cells.encoder import encode
from widgets.display.cells.palette import palette_indices
from widgets.display.display import Display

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
    wanted = np.array([0xFF0000, 0x6C6C6C, 0x208020, 0x8A5A32], np.uint32)
    red, grey, green, brown = (XTERM[index] for index in palette_indices(wanted, "256"))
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
