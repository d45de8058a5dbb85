"""What the shell asks of the screen on top: a beat, raw input, and its pictures' changes."""

from textual.screen import Screen
from textual.widget import Widget

from app.terminal.reports import Report
from widgets.base.picture import Picture


class BeatingScreen(Screen[None], inherit_bindings=False):
    def __init__(self) -> None:
        super().__init__()
        self.ready = False
        self._pictures: list[Picture] = []
        self._floating: list[Widget] = []

    def on_mount(self) -> None:
        self._pictures, self._floating = list(self.query(Picture)), list(self.query(".floating"))
        self.ready = True

    def advance(self, ticks: int, now: float) -> None:
        """Time has passed."""

    def draw(self) -> None:
        """Give the pictures and panels what they should show now."""

    def picture_changes(self, budget: float) -> bytes:
        pending = [picture for picture in self._pictures if picture.pending]
        covered = [widget.region for widget in self._floating if pending and widget.display]
        return b"".join(picture.changes(budget, covered) for picture in pending)

    def intercept(self, report: Report) -> bool:
        """True if it has been dealt with."""
        return False

    def keep(self) -> None:
        """The game is being suspended, and may never be resumed."""

    def close(self) -> None:
        """The player is leaving this screen, or the game: keep what should be kept."""
