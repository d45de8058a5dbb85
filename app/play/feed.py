"""Where a world on screen comes from: a game being played, or a recording."""

from abc import ABC, abstractmethod

from core.command import Command
from core.events import Event
from core.history.timeline import Timeline
from core.world import World


class Feed(ABC):
    is_recording = False  # so time is always in the viewer's hands, and may run fast

    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.problems: list[str] = []  # whoever shows them clears them

    @property
    def world(self) -> World:
        return self.timeline.world

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    def reveals_map(self) -> bool:
        return False

    @property
    def is_scored(self) -> bool:
        return False

    @property
    def can_go_on(self) -> bool:
        return True

    @abstractmethod
    def play(self, command: Command) -> list[Event]:
        """Move on by one tick."""

    def diverge(self, command: Command) -> list[Event]:
        """Do something new from here, even in a recording."""
        return self.play(command)

    def rejoin(self) -> bool:
        """Go back to what was recorded, if there is such a thing."""
        return False

    def seek(self, position: int) -> None:
        self.timeline.seek(position)

    def forfeit_score(self) -> None:  # noqa: B027 (only a game has one)
        """The player has had help."""
