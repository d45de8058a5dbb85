from pathlib import Path

import pytest
from rich.segment import Segment
from textual.strip import Strip

from app.runtime import environment
from core.render.image.frame import CLEAR, Frame
from core.render.renderer import Renderer
from tests.reference.art import SampleArt
from widgets.base.picture import Picture

SCREENS = Path(__file__).parent / "screens"
MASK = "∙"  # In a snapshot, this stands for one cell of a picture.


@pytest.fixture
def sample_art(monkeypatch):
    """Make the app draw with the tests' own art, whether or not Freedoom is installed."""
    monkeypatch.setattr(environment, "open_wads", lambda *paths: ["a stand-in for a WAD"])
    monkeypatch.setattr(environment, "Library", lambda wads: SampleArt())


@pytest.fixture
def masked_pictures(sample_art, monkeypatch):
    """Show each picture as a plain mask, under whatever text the screen writes over it."""

    def masked_frame(renderer, subject, raster, **options):
        frame = Frame.blank(raster.columns, raster.rows)
        frame.glyph[:] = ord(MASK)
        return frame

    def masked_lines(picture, crop):
        if not picture.fits():
            return [Strip.blank(crop.width)] * crop.height
        return [_masked_row(picture.frame, y).crop(crop.x, crop.right) for y in crop.line_range]

    monkeypatch.setattr(Renderer, "view", masked_frame)
    monkeypatch.setattr(Renderer, "portrait", masked_frame)
    monkeypatch.setattr(Picture, "render_lines", masked_lines)


def _masked_row(frame, row):
    codes = frame.glyph[row].tolist()
    text = "".join(MASK if code == CLEAR else frame.text_of(code) for code in codes)
    return Strip([Segment(text)])


@pytest.fixture
def snapshot(masked_pictures, retake, tmp_path, monkeypatch):
    """Return a coroutine function that compares what is on screen with `screens/NAME.txt`."""
    # Folders are named on some screens, so they must be the same on every machine.
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HELLCAST_HOME", "home")

    async def compare(game, name):
        await game.wait()
        # Panels are refreshed only every few ticks, so all of them are brought to this one.
        # What they then hold may change the layout, which calls for a second pass.
        for _ in range(2):
            game.screen.redraw()
            game.screen.draw()
            await game.pilot.pause()
        shown = "".join(f"{line.rstrip()}\n" for line in game.lines)
        path = SCREENS / f"{name}.txt"
        if retake:
            path.write_text(shown, "utf-8", newline="\n")
        assert shown == path.read_text("utf-8"), f"{path.name}: if this is meant, use --retake"

    return compare
