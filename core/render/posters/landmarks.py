"""On an episode's map, a landmark that suits its theme stands for each level."""

from typing import NamedTuple

from core.catalog.themes import THEMES
from core.render.image import colours
from core.render.image.pixels import Pixels
from core.render.posters.poster import drawing

SIDE = 7  # A landmark is this many dots each way.
SHADOW = 0x14101A


class Shape(NamedTuple):
    dots: str  # `#` is a lit wall, `+` a shaded one, `o` an opening, and `*` a light.
    text: tuple[str, str]  # These two lines stand in for it where there are no pixels.


# fmt: off
CASTLE = Shape("#.#.#.+ ###.##+ #*#.#*+ ######+ ##ooo#+ ##ooo#+ ##ooo#+", ("n_n_n", "|_∩_|"))
DEPOT = Shape("....*.. ....+.. .####+. ######+ #*#*#*+ ######+ ##oo##+", (" _|_ ", "|o_o|"))
TANK = Shape("..##+.. .####+. ######+ +++++++ #*o#*o+ #*o#*o+ #**#**+", ("(===)", "|~~~|"))
HALL = Shape("...#... ..##+.. .##*#+. ######+ .*#o#*. .*#o#*. .##o#+.", (" /^\\ ", "|≡≡≡|"))
CRANE = Shape("******* .*...o. .*...o. .*..##+ .*..... .*.##++ ***##++", ("T--, ", "|[][]"))
TOMB = Shape("...#... ..###.. ...#... ..##+.. .####+. .#o*o+. ##ooo#+", ("  †  ", "/_∩_\\"))
FURNACE = Shape(".*...*. .#...#. .#+..#+ .#+..#+ ######+ #***##+ #***##+", ("|| ||", "[_^_]"))
MAW = Shape(".####+. #*###*+ ######+ #*o*o*+ #ooooo+ #o*o*o+ ######+", ("/vvv\\", "\\^^^/"))
VOLCANO = Shape("..*.*.. ...*... ..#*+.. ..#*+.. .##*++. .#*##+. ##*##++", (" \\^/ ", " /▲\\ "))
TREES = Shape("..*.... .***... .***.*. ******* ..o.*** ..o..o. #######", (" ♣ ♣ ", "♣|♣|♣"))
TEMPLE = Shape("...#... .####+. ######+ .#o#o+. .#o*o+. .#o#o+. ######+", ("/===\\", "|||||"))
MAZE = Shape("####### #ooooo+ #o###o+ #o#*oo+ #o####+ #ooooo+ ###o##+", ("┌─┬─┐", "└ ┘└┘"))
PEAKS = Shape("..*.... ..**... .***.*. .##++** .##+##+ ###+##+ ##+###+", (" /\\  ", "/  \\^"))
PYRAMID = Shape("....... ...*... ..##+.. ..##+.. .###++. .###++. ###o+++", ("  ▲  ", "/___\\"))
HIVE = Shape("..##+.. .#*##+. .+++++. ##*#*#+ +++++++ #*#o#*+ .##o#+.", (" (o) ", "(ooo)"))
LENS = Shape(".####+. #o***o+ #**o**+ #o***o+ .####+. ..#+... .####+.", ("((Θ))", " _|_ "))
# fmt: on


class Landmark(NamedTuple):
    shape: Shape
    light: int
    land: int  # The country round it has this colour.


LAMPLIGHT = 0xFFD860
LANDMARKS = {
    "stone": Landmark(CASTLE, LAMPLIGHT, 0x4C6A3A),
    "base": Landmark(DEPOT, 0xB0F4FF, 0x4A6670),
    "sewer": Landmark(TANK, 0x58B0F0, 0x34604C),
    "library": Landmark(HALL, LAMPLIGHT, 0x566034),
    "yard": Landmark(CRANE, 0xF0B828, 0x6A5C48),
    "crypt": Landmark(TOMB, 0x90F080, 0x4C4660),
    "lab": Landmark(DEPOT, 0x70FF70, 0x386058),
    "foundry": Landmark(FURNACE, 0xFF8020, 0x54423A),
    "flesh": Landmark(MAW, 0xFFF4D8, 0x642C34),
    "hell": Landmark(VOLCANO, 0xFF6018, 0x5C2418),
    "garden": Landmark(TREES, 0x68C858, 0x284C38),
    "temple": Landmark(TEMPLE, LAMPLIGHT, 0x505C38),
    "labyrinth": Landmark(MAZE, 0xFF5040, 0x74603C),
    "frost": Landmark(PEAKS, 0xFFFFFF, 0x5C7490),
    "desert": Landmark(PYRAMID, LAMPLIGHT, 0x86683C),
    "fort": Landmark(CASTLE, LAMPLIGHT, 0x646038),
    "hive": Landmark(HIVE, 0xFFE040, 0x50441E),
    "graveyard": Landmark(TOMB, 0x90F080, 0x34503C),
    "arsenal": Landmark(DEPOT, 0xFF7040, 0x54544C),
    "core": Landmark(LENS, 0x70E8FF, 0x30345C),
}


def landmark_of(theme: str) -> Landmark:
    return LANDMARKS.get(theme, LANDMARKS["stone"])


def wall_colour(theme: str) -> int:
    """Return the colour of a landmark's walls, which is lighter than any land."""
    return colours.mix(colours.from_channels(THEMES[theme].wall_colour), colours.WHITE, 0.3)


def landmark_dots(theme: str, scale: int, brightness: float) -> Pixels:
    landmark = landmark_of(theme)
    wall = wall_colour(theme)
    paints = {"#": wall, "+": colours.dim(wall, 0.62), "o": SHADOW, "*": landmark.light}
    lit = {letter: colours.dim(paint, brightness) for letter, paint in paints.items()}
    return drawing(landmark.shape.dots, lit, scale)
