"""The base of every screen: the hooks that the shell calls, and the upkeep of its pictures."""

from textual.geometry import NULL_REGION
from textual.widget import Widget

from app.terminal.reports import Report
from widgets.base.picture import Picture
from widgets.base.textual_internals import SettlingScreen


class LiveScreen(SettlingScreen, inherit_bindings=False):
    """A screen that the shell advances and draws on every beat, and that sees raw input first."""

    # This says whether Ctrl+Z suspends the game. None leaves it to the screen beneath.
    SUSPENDS: bool | None = None

    def __init__(self) -> None:
        super().__init__()
        self.ready = False
        self._pictures: list[Picture] = []
        self._floating: list[Widget] = []
        # These escape codes delete the terminal's images of pictures that have moved or gone.
        # They are sent with the next frame.
        self._image_deletions = b""

    def on_mount(self) -> None:
        self._pictures = list(self.query(Picture))
        self._floating = list(self.query(".floating"))
        for slot, picture in enumerate(self._pictures):
            picture.slot = slot
        self.ready = True
        self.rearranged()

    def rearranged(self) -> None:
        """Tell each picture where the new layout has put it."""
        for picture in self._pictures:
            place = self.places.get(picture, NULL_REGION)
            if place != picture.place:
                self._image_deletions += picture.reset()
                picture.place = place
        if self.ready:
            self.redraw()

    def reset_pictures(self) -> None:
        """Make the pictures forget what the terminal shows, so that they are painted afresh."""
        for picture in self._pictures:
            self._image_deletions += picture.reset()
            picture.refresh()
        self.redraw()

    def withdraw_images(self) -> bytes:
        """Return the escape codes that take all of this screen's images off the terminal."""
        data = self._take_image_deletions()
        for picture in self._pictures:
            data += picture.withdraw()
        return data

    def picture_changes(self, budget: float) -> bytes:
        """Return the bytes that bring the terminal's pictures up to date.

        The pictures that have changed share the `budget`, in bytes, by their areas.
        """
        data = self._take_image_deletions()
        pending = [picture for picture in self._pictures if picture.pending]
        covered = [self.places[widget] for widget in self._floating if widget in self.places]
        total_area = sum(picture.place.area for picture in pending)
        window = self.outer_size.region
        for picture in pending:
            share = budget * picture.place.area / total_area
            data += picture.changes(share, window, covered)
        return data

    def _take_image_deletions(self) -> bytes:
        deletions = self._image_deletions
        self._image_deletions = b""
        return deletions

    # Each screen overrides those of the hooks below that it needs.

    @property
    def track(self) -> str | None:
        """Return the screen's own music, if any.

        That of the lowest screen which has some is played.
        """
        return None

    def poll(self, now: float) -> None:
        """Do background work. This is called ten times a second, even under another screen."""

    def advance(self, ticks: int, now: float) -> None:
        """Let time pass. This is called on every beat while the screen is on top."""

    def draw(self) -> None:
        """Give the pictures and panels what they should show now."""

    def redraw(self) -> None:
        """Note that what was drawn is out of date, though no time may have passed."""

    def announce(self, news: str) -> None:
        """Show the player a line of news, if this screen has a place for it."""

    def intercept(self, report: Report) -> bool:
        """Handle input before Textual does. Return True if Textual need not see it."""
        return False

    def autosave(self) -> None:
        """Store unsaved work, because the game is being suspended and may never be resumed."""

    def close(self) -> None:
        """Store unsaved work and free resources, because the player is leaving the screen."""
