"""A trigger as a level gives it: one cause, and any number of actions.

Each action says here, once, which places and tags it names and what it changes. The level reader,
the checks, the bot's guide and the editor all ask it. `core.script.actions` carries it out in play.
"""

from dataclasses import dataclass, field, fields
from typing import Annotated, Any, ClassVar

from core.base.bounds import between
from core.base.clock import ticks
from core.geometry import Cell, Point, cell_of
from core.space.relief import MAX_FLOOR

HALF = 0.5

FloorHeight = Annotated[float, between(0, MAX_FLOOR)]


@dataclass(frozen=True, slots=True)
class Cause:
    """Holds what sets a trigger off. Exactly one of the fields is set."""

    enter: str | None = field(default=None, metadata={"names": "area"})
    pickup: str | None = field(default=None, metadata={"names": "pickup"})
    dead: str | None = field(default=None, metadata={"names": "tag"})
    wounded: str | None = field(default=None, metadata={"names": "tag"})
    switch: Cell | None = None
    time: Annotated[float, between(0, 100_000)] | None = None

    @property
    def tag(self) -> str | None:
        """Return the tag of the enemies that the cause watches, if it watches any."""
        return self.dead or self.wounded

    @property
    def period(self) -> int | None:
        """Return the time in whole ticks, if the cause is a time. It is at least 1."""
        return None if self.time is None else max(1, ticks(self.time))

    @property
    def lasts(self) -> bool:
        """Say whether the cause is a state that goes on holding, rather than a single moment."""
        return bool(self.enter or self.tag)


@dataclass(frozen=True, slots=True)
class FloorMove:
    """An order for all the floors of an area to go to one height, and arrive together."""

    area: str = field(metadata={"names": "area"})
    to: FloorHeight
    seconds: Annotated[float, between(0, 600)] = 1.0
    floods: bool = False  # Its plain floor turns to water as it sets off.


@dataclass(frozen=True, slots=True)
class Change:
    """Holds what an action does to the ways through a level, and to the enemies in it.

    This is all that code which plans ahead knows of an action, so it needs no case for each one.
    """

    opens: tuple[Cell, ...] = ()  # These cells become passable.
    shuts: tuple[Cell, ...] = ()  # These cells then become impassable.
    spawns: tuple[str, ...] = ()  # The waiting enemies with these tags arrive, or come back.
    destination: Point | None = None  # The player is moved here.
    moves: tuple[FloorMove, ...] = ()  # These floors go to new heights.

    def followed_by(self, later: "Change") -> "Change":
        """Return both changes as one. If both move the player, the first does."""
        return Change(
            opens=self.opens + later.opens,
            shuts=self.shuts + later.shuts,
            spawns=self.spawns + later.spawns,
            destination=self.destination or later.destination,
            moves=self.moves + later.moves,
        )


NO_CHANGE = Change()


class Action:
    """One thing that a trigger does. It is built from the value of its field in `Trigger`."""

    key: ClassVar[str]  # This names that field, and the action in a level file.
    about: ClassVar[str] = ""  # The editor's form shows this.

    def __init__(self, value: Any) -> None:
        raise NotImplementedError

    def named_cells(self) -> tuple[Cell, ...]:
        """Return the cells that the action names. They must all be on the map."""
        return ()

    def named_tags(self) -> tuple[str, ...]:
        """Return the tags of the enemies that the action works on."""
        return ()

    def change(self) -> Change:
        """Return what the action changes."""
        return NO_CHANGE


@dataclass(frozen=True)
class Open(Action):
    """Turns walls, grates and pits into floor, and opens doors, even locked ones."""

    key = "open"
    about = "Turns these cells into floor, and opens any doors among them"
    cells: tuple[Cell, ...]

    def named_cells(self) -> tuple[Cell, ...]:
        return self.cells

    def change(self) -> Change:
        return Change(opens=self.cells)


@dataclass(frozen=True)
class Close(Action):
    """Shuts cells, each as soon as nothing stands in it."""

    key = "close"
    about = "Shuts these cells, each as soon as nothing stands in it"
    cells: tuple[Cell, ...]

    def named_cells(self) -> tuple[Cell, ...]:
        return self.cells

    def change(self) -> Change:
        return Change(shuts=self.cells)


@dataclass(frozen=True)
class Spawn(Action):
    """Brings in the waiting enemies that have a tag, or brings them back if they have died."""

    key = "spawn"
    about = "Brings in the waiting enemies that have this tag"
    tag: str

    def named_tags(self) -> tuple[str, ...]:
        return (self.tag,)

    def change(self) -> Change:
        return Change(spawns=(self.tag,))


@dataclass(frozen=True)
class Wake(Action):
    """Sets the living enemies that have a tag on the player."""

    key = "wake"
    about = "Sets those with this tag on the player"
    tag: str

    def named_tags(self) -> tuple[str, ...]:
        return (self.tag,)


@dataclass(frozen=True)
class Teleport(Action):
    """Moves the player to a point, or to the nearest free place."""

    key = "teleport"
    about = "Moves the player to this point"
    to: Point

    def named_cells(self) -> tuple[Cell, ...]:
        return (cell_of(self.to),)

    def change(self) -> Change:
        return Change(destination=self.to)


@dataclass(frozen=True)
class Move(Action):
    """Moves the floors of an area to a height, with whatever stands on them."""

    key = "move"
    about = "Moves an area's floors to a height"
    order: FloorMove

    def change(self) -> Change:
        return Change(moves=(self.order,))


@dataclass(frozen=True)
class Rest(Action):
    """Ends the return of the dead that have a tag or, given True, of them all."""

    key = "rest"
    about = "The dead with this tag return no more; true means all of them"
    whom: str | bool

    def named_tags(self) -> tuple[str, ...]:
        return (self.whom,) if isinstance(self.whom, str) else ()

    def covers(self, tag: str | None) -> bool:
        """Return whether the action works on the enemies that have this tag, or have none."""
        return self.whom is True or self.whom == tag


@dataclass(frozen=True)
class Secret(Action):
    """Counts as a secret found, for a hidden place that has no secret wall."""

    key = "secret"
    about = "Counts as a secret found"
    wanted: bool


@dataclass(frozen=True)
class Checkpoint(Action):
    """Marks the moment that a retry goes back to. It changes nothing in the world."""

    key = "checkpoint"
    about = "Saves the game, and a retry then starts from here"
    wanted: bool


# A trigger's actions are carried out in this order.
ACTIONS: dict[str, type[Action]] = {
    action.key: action
    for action in (Open, Close, Move, Spawn, Wake, Rest, Teleport, Secret, Checkpoint)
}


@dataclass(frozen=True, slots=True)
class Trigger:
    """The stored form of a trigger. Only this module reads the fields that are actions."""

    when: Cause
    spawn: str | None = field(default=None, metadata={"names": "tag"})
    wake: str | None = field(default=None, metadata={"names": "tag"})
    open: tuple[Cell, ...] = ()
    close: tuple[Cell, ...] = ()
    teleport: Point | None = None
    message: str = ""
    repeat: bool = False
    move: FloorMove | None = None
    rest: str | bool | None = field(default=None, metadata={"names": "tag"})
    secret: bool = False
    checkpoint: bool = False
    # It goes off this many seconds after its cause.
    delay: Annotated[float, between(0, 600)] = 0.0
    # A `wounded` cause holds once its enemies are down to this share of their HP.
    below: Annotated[float, between(0, 1)] = HALF

    def actions(self) -> list[Action]:
        """Return the actions that the trigger has, in the order in which they are carried out."""
        return [kind(getattr(self, key)) for key, kind in ACTIONS.items() if getattr(self, key)]

    def named_cells(self) -> list[Cell]:
        """Return the cells that any of its actions names."""
        return [cell for action in self.actions() for cell in action.named_cells()]

    def named_tags(self) -> list[str]:
        """Return the tags that any of its actions names."""
        return [tag for action in self.actions() for tag in action.named_tags()]

    def change(self) -> Change:
        """Return what all of its actions change, together."""
        change = NO_CHANGE
        for action in self.actions():
            change = change.followed_by(action.change())
        return change

    @property
    def is_teleporter(self) -> bool:
        """Say whether stepping into an area moves the player."""
        return bool(self.when.enter and self.change().destination)


# These are the keys of the actions, in the order in which a form or a message lists them.
ACTION_KEYS = tuple(one.name for one in fields(Trigger) if one.name in ACTIONS)
