import pytest
from rich.cells import cell_len

from core.base.text import cell_width, drawable, fitted, is_showable, wrap
from core.render.image.frame import Frame
from tests.emulator import Emulator
from widgets.display.canvas import CellCanvas, Window
from widgets.display.display import Display


def test_text_is_measured_wrapped_and_cut_in_cells():
    assert [cell_width(text) for text in ("abc", "地獄", "e\u0301", "👹")] == [3, 4, 1, 2]
    assert wrap("日本語日本語END of it", 7) == ["日本語", "日本語E", "ND of", "it"]
    assert (fitted("地獄の門", 5), fitted("ab", 3)) == ("地獄 ", "ab ")


def test_wide_text_over_a_picture_reaches_the_terminal_and_is_never_left_in_halves():
    canvas, terminal = CellCanvas(Display(), 9, 1), Emulator(9, 1)
    for writes, seen in (
        ([(0, "地獄の門!")], "地獄の門!"),
        ([(0, "地獄の門!"), (3, "ab")], "地 ab 門!"),
        ([(-1, "地獄"), (6, "鍵鍵")], " 獄   鍵 "),
    ):
        frame = Frame.blank(9, 1)
        for column, text in writes:
            frame.write(column, 0, text, 0xFFFFFF)
        terminal.feed(canvas.update(frame, Window((0, 0)), 1e9))
        assert (frame.lines(), terminal.text) == ([seen], seen)


@pytest.mark.parametrize(
    ("text", "width"),
    [
        ("Vault\xa07", 7),
        ("Halt\u202f!", 6),
        ("می\u200cرود", 5),
        ("ه\u200d.ش", 3),
        ("👩\u200d🚀", 4),
        ("שלום\u200f!", 5),
        ("東\u3000西", 6),
    ],
)
def test_joiners_and_other_spaces_are_drawn_as_wide_as_they_are_measured(text, width):
    drawn = drawable(text)
    assert drawn.replace("\u2060", "") == text
    assert drawable(drawn) == drawn
    assert cell_width(text) == cell_len(drawn) == width


def test_a_line_is_not_broken_at_a_no_break_space():
    assert wrap("Enter Vault\xa07 now", 11) == ["Enter", "Vault\xa07 now"]


@pytest.mark.parametrize("character", "\x1b\x9b\n\u2028\u202e\u2066\udcff")
def test_what_could_command_a_terminal_is_not_showable(character):
    assert not is_showable(f"a\u200cb{character}")
