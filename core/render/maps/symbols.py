"""What a map's legend is made of."""

from msgspec import Struct

from core.render.image.frame import Frame


class Symbol(Struct, frozen=True):
    """One entry of a legend: a sample of what is drawn, and what that stands for."""

    sample: str
    label: str
    colour: int
    paper: int | None = None  # The sample stands on this colour, if it has one of its own.
    layer: str = ""  # This is the name of the AI map's layer that draws it, if any does.


class MapPicture(Struct, frozen=True):
    """A map, and a symbol for each kind of thing that is on it, the most telling first."""

    frame: Frame
    legend: tuple[Symbol, ...]
