"""The lines of news and advice that are written over the picture for a few seconds."""

from msgspec import Struct

from core.base.text import wrap
from core.events import Event
from core.play.pickups import PICKUPS
from core.render.image import colours
from core.render.image.frame import Frame

MOST_SHOWN = 3
# A message stays this long, and a little longer for each character, so that it can be read.
BASE_SECONDS = 2.5
SECONDS_PER_CHARACTER = 0.04
RETURNS = "Here the dead return, in green fire. You need not kill them all: press on"
REPRIEVE = "That would have killed you. There is no second reprieve on this depth"
_PLAIN_NEWS = {
    "secret": "You found a secret!",
    "switch": "Something moves",
    "rescue": "A box of ammunition turns up",
    "checkpoint": "Checkpoint",
}


class _Message(Struct, frozen=True):
    text: str
    colour: int
    until: float
    topic: str


class Messages:
    def __init__(self) -> None:
        self._now = 0.0
        self._told_of_returns = False
        self._shown: list[_Message] = []

    @property
    def texts(self) -> list[str]:
        return [message.text for message in self._shown]

    def say(self, text: str, colour: int = colours.WHITE, topic: str = "") -> None:
        """Show a message. It replaces any on the same topic, which by default is its text."""
        topic = topic or text
        until = self._now + BASE_SECONDS + SECONDS_PER_CHARACTER * len(text)
        shown = [message for message in self._shown if message.topic != topic]
        shown.append(_Message(text, colour, until, topic))
        self._shown = shown[-MOST_SHOWN:]

    def report(self, events: list[Event]) -> None:
        """Show a message for each of a tick's events that is news to the player."""
        for event in events:
            if event["kind"] == "pickup":
                self.say(PICKUPS[event["type"]].message)
            elif event["kind"] == "locked" or event["kind"] == "staged":
                self.say(event["message"], colours.AMBER)
            elif event["kind"] == "trigger" and event["message"]:
                self.say(event["message"], colours.YELLOW)
            elif event["kind"] == "respawn" and not (self._told_of_returns or "by" in event):
                # A soul stone's thread needs no words, and the stone is a better answer than these.
                self._told_of_returns = True
                self.say(RETURNS, colours.YELLOW)
            elif event["kind"] == "perk" and event["perk"] == "reprieve_seconds":
                self.say(REPRIEVE, colours.RED)
            elif event["kind"] in _PLAIN_NEWS:
                self.say(_PLAIN_NEWS[event["kind"]], colours.GREEN)

    def withdraw(self, topic: str) -> None:
        self._shown = [message for message in self._shown if message.topic != topic]

    def clear(self) -> None:
        self._shown = []

    def age(self, seconds: float) -> None:
        """Let time pass, and drop the messages that have had theirs."""
        self._now += seconds
        self._shown = [message for message in self._shown if message.until > self._now]

    def draw(self, frame: Frame, top: int) -> None:
        """Write the messages on a frame, from row `top` down."""
        for message in self._shown:
            for line in wrap(message.text, max(1, frame.columns - 2)):
                frame.write(0, top, f" {line} ", message.colour)
                top += 1
