"""The plots: which rooms a level has, and the order in which the player comes through them.

Each plot shows a lock in a hall, leads away through a wing to whatever opens it, and comes back
into the hall by another way.
"""

from dataclasses import dataclass
from typing import Literal

# These are the rooms' sizes, in cells.
CLOSET = 16
PASSAGE = 56
SMALL = 85
MEDIUM = 130
LARGE = 200
HALL = 330
ARENA = 520

Link = Literal["open", "lock", "drop", "postern", "window", "secret"]


@dataclass(frozen=True)
class Part:
    """One room of a plot."""

    name: str
    size: int
    after: str = ""  # The player comes to it from this room.
    by: Link = "open"
    back_to: str = ""  # It also touches this earlier room.
    back_by: Link = "drop"
    opens: str = ""  # It holds the key or the switch for the lock on this room.
    ambush: bool = False
    stock: tuple[str, ...] = ()  # It has these pickups, besides its share of the level's.
    is_optional: bool = False  # The way does not lead through it, and it is left out if need be.


Plot = tuple[Part, ...]


def _side_room(after: str, back_to: str) -> Part:
    stock = ("ammo", "heart")
    return Part("side", SMALL, after, "open", back_to, "open", stock=stock, is_optional=True)


# One long wing climbs round the hall, and ends above it.
CIRCUIT = (
    Part("hall", HALL),
    Part("gate", MEDIUM, "hall", by="lock"),
    Part("first", MEDIUM, "hall"),
    Part("bend", PASSAGE, "first"),
    Part("second", LARGE, "bend", ambush=True),
    Part("third", SMALL, "second"),
    Part("loft", MEDIUM, "third", back_to="hall", opens="gate"),
    Part("last", LARGE, "gate"),
    Part("exit", CLOSET, "last"),
    _side_room("first", "second"),
)

# The first wing opens the second, and the second opens the way on.
TWO_WINGS = (
    Part("hall", HALL),
    Part("last", LARGE, "hall", by="lock"),
    Part("first", MEDIUM, "hall"),
    Part("cellar", MEDIUM, "first", back_to="hall", back_by="postern", opens="second"),
    Part("second", MEDIUM, "hall", by="lock"),
    Part("third", LARGE, "second", ambush=True),
    Part("loft", SMALL, "third", back_to="hall", opens="last"),
    Part("exit", CLOSET, "last"),
)

# A forecourt and a passage come before the hall.
APPROACH = (
    Part("court", HALL * 4 // 5),
    Part("bend", PASSAGE, "court"),
    Part("first", MEDIUM, "bend"),
    Part("hall", HALL * 4 // 5, "first", back_to="court", back_by="window"),
    Part("second", MEDIUM, "hall"),
    Part("third", MEDIUM, "second"),
    Part("loft", SMALL, "third", back_to="hall", opens="last"),
    Part("last", LARGE, "hall", by="lock", ambush=True),
    Part("exit", CLOSET, "last"),
)

# Two halls have a loop each.
FIGURE_EIGHT = (
    Part("court", HALL * 4 // 5),
    Part("hall", HALL * 4 // 5, "court", by="lock"),
    Part("first", MEDIUM, "court"),
    Part("bend", PASSAGE, "first"),
    Part("loft", SMALL, "bend", back_to="court", opens="hall"),
    Part("exit", CLOSET, "hall", by="lock"),
    Part("second", LARGE, "hall", ambush=True),
    Part("third", SMALL, "second"),
    Part("cellar", MEDIUM, "third", back_to="hall", back_by="postern", opens="exit"),
)

# The wing goes down beneath the hall, and comes up behind its bars.
UNDERCROFT = (
    Part("hall", HALL),
    Part("bend", PASSAGE, "hall", by="lock"),
    Part("gate", MEDIUM, "bend"),
    Part("first", SMALL, "hall"),
    Part("second", LARGE, "first"),
    Part("third", MEDIUM, "second"),
    Part("cellar", MEDIUM, "third", back_to="hall", back_by="postern", opens="bend"),
    Part("last", LARGE, "gate", by="drop", ambush=True),
    Part("exit", CLOSET, "last"),
    _side_room("second", "third"),
)

PLOTS = (CIRCUIT, TWO_WINGS, APPROACH, FIGURE_EIGHT, UNDERCROFT)

# The arena is seen from the first hall, and entered by a drop that has no way back.
FINALE = (
    Part("hall", HALL * 4 // 5),
    Part("first", MEDIUM, "hall"),
    Part("second", MEDIUM, "first"),
    Part("armoury", SMALL, "second", stock=("ammo", "ammo", "soulsphere", "armor")),
    Part("arena", ARENA, "armoury", by="drop", back_to="hall", back_by="window"),
    Part("exit", CLOSET, "arena"),
)
