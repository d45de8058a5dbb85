"""Names the frames of each modelled prop, and draws them."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from string import ascii_uppercase

from tools.myths.solids import Model, Skin
from tools.myths.sprites import png_of
from tools.props import growths, monuments, works
from tools.props.shapes import BONE, ICE, RUST, STEEL, STONE, WOOD

Builder = Callable[[Model], None]
COLUMN_HEIGHTS = (54, 40, 108)  # These are for the column, the short column and the pillar.


def _columns(build: Callable[..., None], skin: Skin) -> list[Builder]:
    return [partial(build, height=height, skin=skin) for height in COLUMN_HEIGHTS]


# Each sprite has a model for each of its frames, from A on.
MODELS: dict[str, list[Builder]] = {
    "THRN": [monuments.throne],
    "STAT": [monuments.statue],
    "ANGL": [monuments.angel],
    "GARG": [monuments.gargoyle],
    "OBEL": [monuments.obelisk],
    "SARC": [monuments.sarcophagus],
    "GRAV": [monuments.gravestone],
    "FOUN": [monuments.fountain],
    "BANR": [partial(monuments.banner, colour=colour) for colour in (0x8C1818, 0x24387C)],
    "CLST": _columns(monuments.masonry_column, STONE),
    "CLSA": _columns(monuments.masonry_column, replace(STONE, colour=0xA88458)),
    "CLMA": _columns(monuments.masonry_column, replace(STONE, colour=0x74886C)),
    "CLIC": _columns(monuments.masonry_column, ICE),
    "CLME": _columns(monuments.banded_column, STEEL),
    "CLRU": _columns(monuments.banded_column, RUST),
    "CLWO": _columns(monuments.banded_column, WOOD),
    "CLBO": _columns(monuments.spine_column, BONE),
    "VALV": [works.valve],
    "PUMP": [works.pump],
    "WNCH": [works.winch],
    "CHNS": [works.chains],
    "ANVL": [works.anvil],
    "CRUC": [works.crucible],
    "TANK": [works.tank, partial(works.tank, is_broken=True)],
    "CONS": [works.console],
    "CART": [works.cart],
    "SGNL": [works.signal],
    "BOOK": [works.books],
    "DESK": [works.desk],
    "CASK": [works.cask],
    "SBAG": [works.sandbags],
    "SILO": [works.missile],
    "BONE": [growths.bones],
    "HEAP": [growths.skull_heap],
    "RIBS": [growths.ribs],
    "TETH": [growths.teeth, growths.fangs],
    "TENT": [partial(growths.tentacle, sway=math.tau * frame / 6) for frame in range(6)],
    "EGGS": [growths.eggs],
    "MEAT": [growths.meat],
    "ICES": [growths.ice_spikes, growths.icicles],
    "BUSH": [growths.bush],
    "RUBL": [growths.rubble],
}


def lumps() -> Iterator[tuple[str, bytes]]:
    yield "S_START", b""
    for name, frames in MODELS.items():
        for frame, build in zip(ascii_uppercase, frames, strict=False):
            model = Model()
            build(model)
            yield f"{name}{frame}0", png_of(model.cloud, yaw=0)
    yield "S_END", b""
