"""Says how each ground looks: from above, and from the side where it is raised."""

from typing import NamedTuple

from core.catalog.themes import GROUNDS

Crop = tuple[int, int, int, int]  # These are the left, top, right and bottom, out of 64.
WHOLE: Crop = (0, 0, 64, 64)
TOP_HALF: Crop = (0, 0, 64, 32)


class Band(NamedTuple):
    """A strip of a wall texture, repeated along a block's side."""

    wall: str
    height: int  # A rise of 0.4, which is the tallest step, is 32 texels.
    crop: Crop = WHOLE
    width: int = 64  # A cell is 64 texels.
    colour: int | None = None  # If this is given, the texture lends only its relief.
    brightness: float = 74.0  # Otherwise it is exposed toward this mean, out of 255.


class Covering(NamedTuple):
    """Describes a floor that has a flat's relief, in a colour of its own."""

    flat: str
    colour: int
    # The bands hang from the block's top edge, and repeat. With none, its side is cut blocks.
    side: tuple[Band, ...] = ()
    glyph: str = "░"  # The glyph renderer fills the side with this.
    contrast: float = 11.0
    track: str = ""  # Rails join these two edges of the cell, such as "ns".


def _rough(wall: str, colour: int) -> Band:
    return Band(wall, 128, width=128, colour=colour)


_EARTH = Band("ASHWALL4", 120, colour=0x40301E)
_CRATE = Band("CRLWDL6", 64, TOP_HALF, brightness=88)
_BALLAST = Covering("MFLR8_4", 0x4C4844)
BOOKS = Band("PANBOOK", 32)  # Its books are too pale to be seen from afar, so they are painted.

# There is one for each ground that an area may name.
COVERINGS = {
    "sand": Covering("RROCK09", 0xB09462, (_rough("ROCK5", 0x604C2E),)),
    "ice": Covering("FLAT5_3", 0x84AECC, (_rough("SP_ROCK1", 0x3C5C7C),), "\\"),
    "grass": Covering("GRASS1", 0x48662E, (Band("ZIMMER1", 8, colour=0x344C22), _EARTH)),
    "carpet": Covering("FLOOR6_1", 0x7A1C20),
    "boards": Covering("FLAT5_2", 0x725032, (_rough("WOOD1", 0x4A3420),), "|"),
    "stone": Covering("FLAT1_1", 0x646466),
    "metal": Covering("FLOOR0_7", 0x5C6470, (Band("METAL2", 128, colour=0x3A4048),)),
    "dirt": Covering("FLAT10", 0x5A422A, (_EARTH,)),
    "rock": Covering("RROCK16", 0x5C544C, (_rough("A-DROCK1", 0x403A34),)),
    "tiles": Covering("FLAT20", 0x84847C),
    "snow": Covering("FLAT19", 0xB8C2D0, (_rough("A-CONCTE", 0x647490),)),
    "frost": Covering(
        "AQF051",
        0x8CA0B0,
        (Band("SP_ROCK1", 10, colour=0xB0C8DC), Band("AQMETL13", 118, width=128, colour=0x485C70)),
    ),
    "marble": Covering("DEM1_6", 0x94907E),
    "cobbles": Covering("RROCK12", 0x6C645A, contrast=15),
    "gravel": _BALLAST,
    "rails": _BALLAST._replace(colour=0x544C44, track="ew"),
    "grating": Covering(
        "AQF073",
        0x565A5E,
        (Band("AQTRIM07", 8, (0, 0, 32, 4), brightness=110), Band("AQMETL15", 120, brightness=36)),
        "#",
        contrast=26,
    ),
    "hazard": Covering("AQF018", 0x8C7024, (Band("AQTRIM07", 128, width=128),), "\\", contrast=26),
    "crate": Covering("CRATOP2", 0x94703E, (_CRATE,), "+"),
    "boxes": Covering("CRATOP2", 0x8C7A58, (Band("CRATE1", 32, TOP_HALF, 32),), "="),
    "container": Covering("AQF016", 0x40606C, (_rough("AQMETL13", 0x284050),), "|"),
    "wagon": Covering(
        "AQF031",
        0x7A4430,
        (
            Band("SLIME1", 64, width=128, colour=0x5C3022),
            Band("TYWHEEL1", 32, (0, 0, 32, 64), brightness=60),
        ),
        "o",
    ),
    "shelves": Covering("CEIL1_1", 0x60401E, (BOOKS,), "║"),
    "tomb": Covering(
        "AQF052",
        0x8A8A80,
        (
            Band("MARBGRAY", 9, (0, 0, 64, 5), colour=0x8A8A80),
            Band("MARBGRAY", 3, (0, 0, 64, 2), colour=0x1C1C1A),
            Band("MARBFAC4", 52, (0, 4, 64, 36)),
        ),
        "†",
    ),
    "bones": Covering(
        "FLAT5_6", 0x847458, (Band("SKULWALL", 128, (8, 0, 56, 64), 128),), "∩", contrast=26
    ),
    "console": Covering(
        "CONS1_1",
        0x56606A,
        (Band("COMPSTA2", 32, (0, 0, 64, 18), 128), Band("COMPWERD", 96, brightness=50)),
        "≡",
        contrast=22,
    ),
    "pipes": Covering("AQF005", 0x5C6858, (Band("PIPES", 128),), "║", contrast=18),
    "flesh": Covering("SFLR6_4", 0x8C4440, (Band("SKSNAKE2", 128, brightness=66),), "%", 16),
    "hedge": Covering("RROCK20", 0x3E6A2C, (_rough("A-CAMO4", 0x284C1E),), "♣", contrast=16),
    "comb": Covering("FLOOR5_2", 0xA07830, (_rough("CGRATE1", 0x583A14),), "o", contrast=15),
    "roof": Covering("AQF046", 0x4C5460, (Band("STONE2", 128, width=128),)),
}

# These are in the order of the floors' materials. After the grounds come the rails' other pieces.
MATERIALS = (
    *(COVERINGS[name] for name in GROUNDS),
    *(COVERINGS["rails"]._replace(track=track) for track in ("ns", "ne", "nw", "se", "sw")),
)
