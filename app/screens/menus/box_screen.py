"""What all the screens that lay a box over a picture have in common."""

from textual.app import ComposeResult
from textual.containers import Vertical

from app.screens.base import BaseScreen
from widgets.base.picture import Picture
from widgets.base.too_small import TooSmall


class BoxScreen(BaseScreen):
    """A box over a picture. A subclass makes the box, and fills it in `rebuild`."""

    box: Vertical

    def __init__(self) -> None:
        super().__init__()
        self.backdrop = Picture(id="backdrop")
        self._too_small = TooSmall().add_class("floating")

    def rebuild(self) -> None:
        """Fill the box again, and fit it to the window."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield self.backdrop
        yield self.box
        yield self._too_small

    def on_mount(self) -> None:
        self.rebuild()

    def on_resize(self) -> None:
        self.call_after_refresh(self.rebuild)

    def on_screen_resume(self) -> None:
        self.rebuild()

    def redraw(self) -> None:
        self.backdrop.frame = None
