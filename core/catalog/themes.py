"""Defines how each theme looks, and the props that a level may place."""

from functools import cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

Rgb = tuple[int, int, int]

LIT_WALL = "3"  # In every theme this wall is a lamp, which lights its surroundings.


class Liquid(Struct, frozen=True):
    """Says how a liquid looks. A flat is a WAD's name for the texture of a floor."""

    flat: str  # The name of each frame is this and a number, counting from 1.
    frames: int
    colour: int

    @property
    def flats(self) -> list[str]:
        return [f"{self.flat}{number + 1}" for number in range(self.frames)]


ACID = Liquid("NUKAGE", 3, 0x60F030)
LAVA = Liquid("LAVA", 4, 0xFF7018)
BLOOD = Liquid("BLOOD", 3, 0xFF2830)
WATER = Liquid("FWATER", 4, 0x3C78C8)
PAD = "GATE3"  # This flat is the floor of a teleporter.

# An area's `ground` is one of these, which it has for a floor whatever its theme.
GROUNDS = (
    "sand", "ice", "grass", "carpet", "boards", "stone", "metal", "dirt", "rock", "tiles", "snow",
    "frost", "marble", "cobbles", "gravel", "rails", "grating", "hazard", "crate", "boxes",
    "container", "wagon", "shelves", "tomb", "bones", "console", "pipes", "flesh", "hedge", "comb",
    "roof",
)  # fmt: skip


class Theme(Struct, frozen=True):
    """The textures and colours of a level or an area."""

    # These six textures, parted by spaces, are for `#` and then the tiles 1 to 5. They are the
    # main wall, two others, the lamp, the emblem and a feature. The tiles 6 to 9 repeat 1 to 4.
    walls: str
    floor: str
    ceiling: str | None  # None stands for open sky.
    wall_colour: Rgb  # These two colours stand in for the textures when there is no art.
    floor_colour: Rgb
    fog: Rgb
    sky: tuple[Rgb, Rgb] = (
        (24, 22, 52),
        (168, 96, 72),
    )  # The overhead colour precedes the horizon's.
    fittings: Literal["old", "machine", "living"] = "old"  # This styles its doors and switches.
    bolt: str = "BAL1"  # This is the sprite of a myth's bolt.
    liquid: Liquid = ACID  # This is the harmful liquid. Water is the same everywhere.
    backdrop: str = "RSKY1"  # This picture fills the sky, tinted by `sky`.
    column: str = "CLST"  # This is the sprite of its columns and pillars.
    wall_tint: int | None = None  # The main wall takes this hue, and the floor takes the next.
    floor_tint: int | None = None

    def wall_index(self, tile: str) -> int:
        """Return which of the six wall textures a tile has."""
        if not tile.isdigit():
            return 0
        return (int(tile) - 1) % 5 + 1


# fmt: off
THEMES = {
    "stone": Theme("ZZWOLF1 BIGBRIK2 BRICK8 BRICKLIT MARBFAC2 STONE5", "SLIME16", "CEIL3_5",
                   (140, 140, 146), (104, 86, 68), (14, 15, 22)),
    "base": Theme("STARGR1 AQMETL13 SHAWN2 LITESTON SILVER2 COMPSTA1", "FLOOR4_8", "FLAT2",
                  (112, 146, 176), (74, 76, 80), (10, 16, 22), backdrop="RSKY2", column="CLME",
                  fittings="machine", wall_tint=0x84A4C4),
    "sewer": Theme("A-MOSRK2 BRICK10 PIPES METAL6 SLADPOIS SFALL1", "SLIME15", "MFLR8_1",
                   (98, 128, 84), (66, 72, 62), (8, 20, 12), column="CLRU", fittings="machine",
                   wall_tint=0x7C986C),
    "library": Theme("PANEL4 PANBOOK WOOD12 BRICKLIT PANRED PANBLACK", "DEM1_6", "AQF075",
                     (158, 112, 66), (62, 84, 66), (20, 13, 10), column="CLWO",
                     floor_tint=0x58785C),
    "yard": Theme("BRICK11 CRATE1 CEMENT1 LITESTON GRAYPOIS AQMETL14", "FLOOR6_2", None,
                  (164, 104, 84), (84, 82, 78), (74, 58, 54), backdrop="RSKY2", column="CLRU",
                  fittings="machine", wall_tint=0xA87058),
    "crypt": Theme("BSTONE1 SKULWALL STONE2 BSTONE3 MARBFAC4 SP_FACE1", "FLAT5_7", "RROCK13",
                   (156, 148, 122), (76, 68, 80), (10, 10, 24), wall_tint=0xB0A488,
                   floor_tint=0x746878),
    "lab": Theme("AQPANL07 STARGR1 SILVER1 LITE3 SILVER2 COMPSTA2", "FLAT3", "FLAT17",
                 (176, 182, 186), (62, 90, 82), (8, 14, 28), backdrop="SKY4", column="CLME",
                 fittings="machine", floor_tint=0x608478),
    "foundry": Theme("METAL2 BRICK11 SUPPORT2 DBRAIN1 SP_DUDE8 CRACKLE2", "FLOOR4_8", "RROCK05",
                     (140, 102, 72), (72, 68, 66), (32, 10, 6), liquid=LAVA, backdrop="RSKY3",
                     column="CLME", fittings="machine", wall_tint=0xA07850),
    "flesh": Theme("SKSNAKE2 SKINMET1 SKSPINE1 FIRELAVA SKINCUT BFALL1", "SFLR6_1", "SFLR6_4",
                   (168, 100, 100), (88, 68, 58), (26, 6, 10), liquid=BLOOD, backdrop="RSKY3",
                   column="CLBO", fittings="living", wall_tint=0xB86C6C, floor_tint=0x887060),
    "hell": Theme("ROCK1 SP_HOT1 ROCK4 FIRELAVA SP_DUDE7 ROCKRED1", "RROCK04", None,
                  (122, 98, 126), (96, 66, 52), (70, 20, 12),
                  sky=((30, 4, 10), (214, 74, 26)), liquid=LAVA, backdrop="SKY3A", column="CLBO",
                  fittings="living", wall_tint=0x88708C, floor_tint=0x946450),
    "garden": Theme("GRAYVINE ZIMMER1 GSTVINE1 BSTONE3 GSTLION GSTFONT1", "GRASS1", None,
                    (138, 146, 122), (62, 90, 52), (52, 66, 86),
                    sky=((14, 24, 62), (104, 138, 170)), bolt="APLS",
                    backdrop="SKY1", column="CLMA"),
    "temple": Theme("MARBLE1 MARBGRAY GSTONE1 BSTONE3 MARBFAC3 GSTSATYR", "SLIME16", "DEM1_6",
                    (106, 140, 100), (112, 94, 76), (10, 20, 20), bolt="BAL2",
                    liquid=LAVA, backdrop="SKY4", column="CLMA"),
    "labyrinth": Theme("BRICK12 STUCCO3 BSTONE2 BRICKLIT PANBLACK TEKBRON1", "RROCK12", None,
                       (186, 148, 112), (100, 82, 58), (122, 104, 92),
                       sky=((38, 78, 140), (226, 190, 140)), liquid=LAVA,
                       backdrop="SKY1", column="CLSA"),
    "frost": Theme("SP_ROCK1 STONE4 ZZWOLF1 LITE3 PANBLUE ZZWOLF5", "FLAT18", None,
                   (164, 176, 196), (120, 128, 142), (96, 116, 140),
                   sky=((10, 30, 60), (130, 200, 196)), bolt="PLSS",
                   backdrop="SKY1", column="CLIC"),
    "desert": Theme("TANROCK8 STONE7 SKSNAKE1 BSTONE3 TEKBRON1 STUCCO1", "FLOOR3_3", None,
                    (182, 138, 84), (150, 120, 92), (110, 70, 76),
                    sky=((44, 20, 78), (240, 140, 84)), bolt="APLS", liquid=LAVA,
                    backdrop="SKY2A", column="CLSA"),
    "fort": Theme("ZZWOLF11 CEMENT7 STONE3 BRICKLIT ZZWOLF12 ZZWOLF13", "FLAT1_1", None,
                  (160, 84, 72), (92, 78, 60), (104, 92, 98),
                  sky=((36, 52, 104), (244, 176, 128)), backdrop="SKY1", column="CLWO"),
    "hive": Theme("SKSNAKE1 ZIMMER5 SKULWALL FIRELAVA SKINBORD SLOPPY1", "RROCK17", "RROCK04",
                  (188, 128, 76), (70, 64, 44), (24, 14, 4), backdrop="RSKY3",
                  column="CLBO", fittings="living"),
    "graveyard": Theme("STONE3 ROCK2 MARBGRAY BSTONE3 MARBFACE SKULWALL", "RROCK19", None,
                       (122, 126, 130), (64, 82, 52), (34, 50, 48),
                       sky=((6, 16, 24), (84, 140, 112)), backdrop="SKY1"),
    "arsenal": Theme("CEMENT1 BRONZE1 CRATE1 LITE96 CEMPOIS TEKWALL4", "SLIME14", "CEIL3_4",
                     (176, 172, 160), (76, 74, 76), (18, 14, 10), liquid=LAVA, backdrop="RSKY2",
                     column="CLME", fittings="machine"),
    "core": Theme("COMPOHSO TEKWALL5 SUPPORT2 LITE3 COMPTILE COMPUTE1", "FLOOR4_8", "CEIL4_3",
                  (92, 100, 168), (70, 72, 80), (6, 8, 26), backdrop="SKY4", column="CLME",
                  fittings="machine"),
}
# fmt: on


class Prop(Struct, frozen=True):
    """Says how a prop looks, or anything else that is not an enemy, such as a pickup or a bolt."""

    sprite: str
    frames: str
    height: float
    colour: int  # The glyph renderer draws the glyph in this xterm colour.
    glyph: str
    light: float = 0.0  # It lights the level for this many cells around.
    hangs: bool = False  # It hangs from the ceiling.
    tint: int | None = None
    brightness: float = 160.0  # Its sprite is exposed toward this mean, out of 255.
    has_stem: bool = True  # In glyphs, a tall one that gives light is a flame on a pole.


def _scenery(
    sprite: str,
    frames: str,
    height: float,
    colour: int,
    glyph: str,
    *,
    light: float = 0.0,
    hangs: bool = False,
    tint: int | None = None,
) -> Prop:
    """Return a prop that is dimmer than any monster or pickup, and so is not taken for one."""
    return Prop(sprite, frames, height, colour, glyph, light, hangs, tint, 130.0, has_stem=False)


# Each theme has one of these sprites for its columns. This gives its colour as a glyph.
COLUMN_COLOURS = {
    "CLST": 246, "CLSA": 180, "CLMA": 71, "CLIC": 153,
    "CLME": 109, "CLRU": 130, "CLWO": 137, "CLBO": 174,
}  # fmt: skip
STONE_TINT = 249


PROPS = {
    "torch": Prop("TRED", "ABCD", 1.15, 208, "♠", light=4.5),
    "blue_torch": Prop("TBLU", "ABCD", 1.15, 69, "♠", light=4.5),
    "green_torch": Prop("TGRN", "ABCD", 1.15, 77, "♠", light=4.5),
    "brazier": Prop("FCAN", "ABC", 0.8, 214, "♠", light=5.0),
    "lamp": Prop("TLMP", "A", 1.15, 195, "♦", light=5.0),
    "candelabra": Prop("CBRA", "A", 0.95, 222, "Ψ", light=3.5),
    "candle": Prop("CAND", "A", 0.25, 229, "i", light=2.0),
    "barrel": Prop("BAR1", "A", 0.55, 244, "▓"),
    "column": _scenery("CLST", "A", 0.8, 246, "║"),
    "red_column": Prop("COL6", "A", 0.8, 160, "║", brightness=70.0),
    "tree": Prop("SMIT", "A", 1.45, 64, "♣"),
    "dead_tree": Prop("TRE2", "A", 1.5, 95, "¥"),
    "rock": Prop("SMT2", "A", 0.55, 245, "▲"),
    "skulls": Prop("POL3", "AB", 0.55, 216, "∩", light=2.0),
    "blood": Prop("POL5", "A", 0.1, 124, "~"),
    "keg": Prop("BAR1", "AB", 0.8, 202, "Ø", tint=202),
    "short_torch": Prop("SMRT", "ABCD", 0.8, 208, "♠", light=3.5),
    "short_blue_torch": Prop("SMBT", "ABCD", 0.8, 69, "♠", light=3.5),
    "short_green_torch": Prop("SMGT", "ABCD", 0.8, 77, "♠", light=3.5),
    "floor_lamp": Prop("COLU", "A", 0.75, 229, "♦", light=4.0),
    "short_lamp": Prop("TLP2", "A", 0.85, 195, "♦", light=4.0),
    "fire": Prop("FIRE", "ABCB", 0.9, 214, "^", light=5.5),
    "eye": Prop("CEYE", "ABCB", 0.9, 160, "Θ", light=2.5),
    "idol": Prop("FSKU", "ABC", 0.8, 142, "Ω", light=2.5),
    "pylon": Prop("ELEC", "A", 1.6, 67, "╫"),
    "tall_red_column": Prop("COL3", "A", 1.0, 160, "║", brightness=60.0),
    "short_column": _scenery("CLST", "B", 0.6, 246, "║"),
    "altar": Prop("COL5", "AB", 0.75, 246, "╥"),
    "stump": Prop("TRE1", "A", 1.0, 95, "╨"),
    "stake": Prop("POL1", "A", 1.1, 124, "†"),
    "skull_pole": Prop("POL2", "A", 1.1, 216, "¡"),
    "hanged": Prop("GOR1", "ABCB", 1.0, 131, "¦", hangs=True),
    "carcass": Prop("GOR5", "A", 0.85, 174, "¦", hangs=True),
    "pillar": _scenery("CLST", "C", 1.6, 246, "║"),
    "throne": _scenery("THRN", "A", 2.1, 124, "Ω"),
    "statue": _scenery("STAT", "A", 1.5, 250, "Ω"),
    "angel": _scenery("ANGL", "A", 1.5, 250, "Ψ"),
    "gargoyle": _scenery("GARG", "A", 1.15, 245, "Ψ"),
    "demon_statue": _scenery("BOSS", "A", 1.5, 245, "Ω", tint=STONE_TINT),
    "minotaur_statue": _scenery("MINO", "A", 1.6, 245, "Ω", tint=STONE_TINT),
    "gorgon_statue": _scenery("MDSA", "A", 1.2, 245, "Ω", tint=STONE_TINT),
    "soldier_statue": _scenery("PLAY", "G", 0.9, 245, "Ω", tint=STONE_TINT),
    "obelisk": _scenery("OBEL", "A", 1.9, 248, "▲"),
    "sarcophagus": _scenery("SARC", "A", 0.65, 248, "†"),
    "gravestone": _scenery("GRAV", "A", 0.65, 248, "†"),
    "fountain": _scenery("FOUN", "A", 1.1, 74, "╥"),
    "banner": _scenery("BANR", "A", 1.2, 124, "▓", hangs=True),
    "blue_banner": _scenery("BANR", "B", 1.2, 26, "▓", hangs=True),
    "valve": _scenery("VALV", "A", 0.8, 160, "Θ"),
    "pump": _scenery("PUMP", "A", 1.05, 65, "╫"),
    "winch": _scenery("WNCH", "A", 0.95, 137, "Θ"),
    "chains": _scenery("CHNS", "A", 1.05, 245, "¦", hangs=True),
    "anvil": _scenery("ANVL", "A", 0.55, 244, "╥"),
    "crucible": _scenery("CRUC", "A", 1.15, 208, "▄", light=5.0),
    "tank": _scenery("TANK", "A", 1.4, 77, "▓", light=3.0),
    "broken_tank": _scenery("TANK", "B", 1.4, 66, "░"),
    "console": _scenery("CONS", "A", 0.8, 71, "≡"),
    "cart": _scenery("CART", "A", 0.7, 130, "▄"),
    "signal": _scenery("SGNL", "A", 1.5, 196, "¡", light=2.5),
    "books": _scenery("BOOK", "A", 0.42, 131, "≡"),
    "desk": _scenery("DESK", "A", 0.78, 179, "╥", light=3.0),
    "cask": _scenery("CASK", "A", 0.6, 137, "▓"),
    "sandbags": _scenery("SBAG", "A", 0.45, 144, "▄"),
    "missile": _scenery("SILO", "A", 2.4, 250, "▲"),
    "bones": _scenery("BONE", "A", 0.24, 187, "~"),
    "skull_heap": _scenery("HEAP", "A", 0.7, 187, "∩"),
    "ribs": _scenery("RIBS", "A", 1.5, 187, "∩"),
    "teeth": _scenery("TETH", "A", 0.9, 230, "▲"),
    "fangs": _scenery("TETH", "B", 0.7, 230, "▼", hangs=True),
    "tentacle": _scenery("TENT", "ABCDEF", 1.15, 167, "¥"),
    "eggs": _scenery("EGGS", "A", 0.55, 143, "o"),
    "brain": _scenery("BBRN", "A", 1.9, 175, "Θ"),
    "meat": _scenery("MEAT", "A", 1.1, 174, "¦", hangs=True),
    "flayed": _scenery("HDB1", "A", 1.2, 131, "¦", hangs=True),
    "specimen": _scenery("KEEN", "A", 0.9, 167, "▓"),
    "corpse": _scenery("PLAY", "N", 0.22, 65, "~"),
    "ice_spikes": _scenery("ICES", "A", 0.95, 153, "▲"),
    "icicles": _scenery("ICES", "B", 0.55, 153, "▼", hangs=True),
    "bush": _scenery("BUSH", "A", 0.65, 64, "♣"),
    "rubble": _scenery("RUBL", "A", 0.35, 245, "▲"),
}


@cache
def prop_in(name: str, column: str) -> Prop:
    """Return how a prop looks in a theme whose columns have this sprite."""
    prop = PROPS[name]
    if prop.sprite not in COLUMN_COLOURS:
        return prop
    return replace(prop, sprite=column, colour=COLUMN_COLOURS[column])
