"""The source of a world on screen, which is a game being played or a recording."""

from abc import ABC, abstractmethod

from core.command import Command
from core.events import Event
from core.history.timeline import Timeline
from core.world import World


class Feed(ABC):
    # In a recording, time is always in the user's hands, and it may run fast.
    is_recording = False

    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        # These are lines for the player. Whoever shows them clears them.
        self.problems: list[str] = []

    @property
    def world(self) -> World:
        return self.timeline.world

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    def stand_in(self) -> str:
        """Return "bot" or "agent" if one plays in the user's place, or else an empty string."""
        return ""

    @property
    def reveals_map(self) -> bool:
        """Say whether the map shows cells that have not been explored."""
        return False

    @property
    def is_scored(self) -> bool:
        """Say whether finishing the level would record a best time."""
        return False

    @property
    def can_go_on(self) -> bool:
        """Say whether there is a next tick to play."""
        return True

    @abstractmethod
    def play(self, command: Command) -> list[Event]:
        """Move on by one tick, and return its events."""

    def diverge(self, command: Command) -> list[Event]:
        """Play a tick with this command, even in a recording, which then branches."""
        return self.play(command)

    def rejoin(self) -> bool:
        """Leave a branch and go back to what was recorded. Return False if nothing was."""
        return False

    def seek(self, position: int) -> None:
        self.timeline.seek(position)

    def forfeit_score(self) -> None:  # noqa: B027 (only a game has a score)
        """Note that the player has had help, so that this attempt sets no score."""
