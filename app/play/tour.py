"""The tour points out the AI panel's parts, while time stands still."""

from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from app.input.keymap import ACTIONS, Keymap
from app.play.debugger import Debugger
from app.storage.files import StorageError, data_folder, exists, write_atomically

Part = Literal["summary", "diagram", "details", "timeline"]


class Stop(NamedTuple):
    """One part of the panel, and what the tour says of it. `{action}` stands for its key."""

    part: Part
    title: str
    text: str

    def text_with_keys(self, keymap: Keymap) -> str:
        return self.text.format_map({action: keymap.caption(action) for action in ACTIONS})


STOPS = (
    Stop(
        "summary",
        "What it is doing",
        "Time is frozen, so read in peace. This panel shows the mind of one enemy. The top "
        "says what it is doing, and why. {next-enemy} picks another enemy.",
    ),
    Stop(
        "diagram",
        "Its state",
        "An enemy is always in one of six states, like moods. It is now in the one in "
        "[brackets]. Seeing you, hearing you or being hit moves it along an arrow.",
    ),
    Stop(
        "details",
        "Its tasks",
        "These are the things that it can do, its favourite first. It does the first that it "
        "can, marked ▶. Each ✗ says what it waits for. The tabs above hold more.",
    ),
    Stop(
        "timeline",
        "The timeline",
        "This is what has happened so far. Click a moment to go back to it. {freeze} stops and "
        "starts time, {rewind} goes back a second, and {help} explains every word.",
    ),
)


def _marker() -> Path:
    return data_folder() / "panel-toured"


def has_been_seen() -> bool:
    return exists(_marker())


class Tour:
    def __init__(self, debugger: Debugger) -> None:
        self._debugger = debugger
        self._was_frozen = False
        self.number = 0  # This counts the stops from 1, and is 0 while there is no tour.

    @property
    def stop(self) -> Stop | None:
        """Return the stop that is being shown, or None while there is no tour."""
        return STOPS[self.number - 1] if self.number else None

    def begin(self) -> None:
        """Freeze time, go to the first stop, and keep the fact that the tour has been seen."""
        self.end()
        self._was_frozen = self._debugger.frozen
        self._debugger.frozen = True
        self.number = 1
        # If this cannot be written, the tour only comes again in the next game.
        with suppress(StorageError):
            write_atomically(_marker(), b"")

    def move(self, direction: int) -> None:
        """Go to the next (1) or the previous (-1) stop. After the last, the tour ends."""
        if self.number + direction > len(STOPS):
            self.end()
        else:
            self.number = max(1, self.number + direction)

    def end(self) -> None:
        """Let time go on as it did before the tour."""
        if self.number:
            self.number = 0
            self._debugger.frozen = self._was_frozen
