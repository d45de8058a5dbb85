"""These fail when Textual changes a private part that widgets.base.textual_internals leans on."""

import inspect

import numpy as np
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual.app import App
from textual.strip import Strip

from core.render.image.frame import Frame, Raster
from widgets.base.textual_internals import CellStrip, OpenApp
from widgets.display.canvas import CellCanvas, Window
from widgets.display.display import Display


def strip():
    pixels = np.array([[0xFF0000, 0xFF0000, 0x00FF00], [1, 1, 2]], np.uint32)
    canvas = CellCanvas(Display(), 3, 1)
    canvas.update(Frame.over(pixels, Raster.of(3, 1)), Window((0, 0)), 1e9)
    return CellStrip(canvas, 0, 0, 3)


def test_a_strip_yields_true_segments():
    seen = [(s.text, s.style.color.triplet.hex, s.style.bgcolor.triplet.hex) for s in strip()]
    assert seen == [("▀▀", "#ff0000", "#000001"), ("▀", "#00ff00", "#000002")]
    assert Strip.join([strip(), strip()]).text == "▀" * 6


def test_textual_writes_a_strip_with_our_escape_codes():
    assert (
        strip().render(Console())
        == "\x1b[38;2;255;0;0;48;2;0;0;1m▀▀\x1b[38;2;0;255;0;48;2;0;0;2m▀\x1b[0m"
    )


def test_a_strip_divides_as_textuals_own_does():
    for cuts in ([3], [1, 3], [1, 2, 9]):
        assert [p.text for p in strip().divide(cuts)] == [
            p.text for p in Strip(strip()).divide(cuts)
        ]


def test_the_private_methods_that_we_override_are_still_called():
    source = inspect.getsource(App)
    for name in (
        "_print_error_renderables",
        "_fatal_error",
        "_close_messages_no_wait",
        "_handle_exception",
    ):
        assert f"self.{name}(" in source
    app = OpenApp()
    assert (app.crash, app._exit_renderables) == (None, [])


def test_colours_are_written_as_given_whatever_the_environment_says(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("COLORTERM")
    written = Strip([Segment("x", Style(color="#123456"))]).render(OpenApp().console)
    assert "38;2;18;52;86" in written
