"""What the shell asks of the screen on top: a beat, raw input, and its pictures' changes."""

from textual.geometry import NULL_REGION
from textual.widget import Widget

from app.terminal.reports import Report
from widgets.base.picture import Picture
from widgets.base.textual_internals import SettlingScreen


class LiveScreen(SettlingScreen, inherit_bindings=False):
    SUSPENDS: bool | None = None  # on Ctrl+Z; None leaves it to the screen beneath

    def __init__(self) -> None:
        super().__init__()
        self.ready = False
        self._pictures: list[Picture] = []
        self._floating: list[Widget] = []
        self._farewells = b""  # to images whose pictures have moved or gone

    def on_mount(self) -> None:
        self._pictures, self._floating = list(self.query(Picture)), list(self.query(".floating"))
        for slot, picture in enumerate(self._pictures):
            picture.slot = slot
        self.ready = True
        self.rearranged()

    def rearranged(self) -> None:
        for picture in self._pictures:
            if (place := self.places.get(picture, NULL_REGION)) != picture.place:
                self._farewells += picture.reset()
                picture.place = place
        if self.ready:
            self.redraw()

    def reset_pictures(self) -> None:
        """They are painted afresh, from nothing."""
        for picture in self._pictures:
            self._farewells += picture.reset()
            picture.refresh()
        self.redraw()

    def withdraw_images(self) -> bytes:
        farewells, self._farewells = self._farewells, b""
        return farewells + b"".join(picture.withdraw() for picture in self._pictures)

    def redraw(self) -> None:
        """What was drawn is out of date, though no time may have passed."""

    def announce(self, news: str) -> None:
        """Tell the player, where this screen has a place for that."""

    def advance(self, ticks: int, now: float) -> None:
        """Time has passed."""

    def poll(self, now: float) -> None:
        """Time has passed, whether or not this screen is on top."""

    def draw(self) -> None:
        """Give the pictures and panels what they should show now."""

    def picture_changes(self, budget: float) -> bytes:
        data, self._farewells = self._farewells, b""
        pending = [picture for picture in self._pictures if picture.pending]
        covered = [self.places[widget] for widget in self._floating if widget in self.places]
        whole = sum(picture.place.area for picture in pending)
        for picture in pending:
            data += picture.changes(budget * picture.place.area / whole, self.size.region, covered)
        return data

    def intercept(self, report: Report) -> bool:
        """True if it has been dealt with."""
        return False

    @property
    def track(self) -> str | None:
        """Its music, if it has its own. The lowest screen that has some is heard."""
        return None

    def autosave(self) -> None:
        """The game is being suspended, and may never be resumed."""

    def close(self) -> None:
        """The player is leaving this screen, or the game: keep what should be kept."""
