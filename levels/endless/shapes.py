"""Room shapes, each drawn as its south-east quarter and mirrored both ways.

The top left character is the room's centre. `#` is the room's own wall, digits are the theme's,
and `k` is a keg.
The far end of the top row and of the left column is floor, since that is where ways come in.
"""

from collections.abc import Iterator

from core.geometry import Cell

Shape = tuple[str, ...]
KEG_MARK = "k"

# fmt: off
PORCH: Shape = (  # so small that nothing can spawn in it
    "...",
    "...",
    "...",
)
CLOSET: Shape = (
    "..",
    "..",
)
ARENA: Shape = (  # the outer ring is clear for a patrol of 10 by 10
    "........",
    "........",
    "..3.....",
    "........",
    "........",
    "........",
    "........",
    ".......#",
)
ROOMS: tuple[Shape, ...] = (
    (".....",  # a nave between colonnades
     ".....",
     ".#.#.",
     "....."),
    (".....",  # an octagon
     ".....",
     "..3..",
     "....#",
     "...##"),
    (".....",  # a cross
     ".....",
     "..###",
     "..###",
     "..###"),
    ("55...",  # a cloister round a monument
     "53...",
     ".....",
     "....#"),
    (".....",  # a court within four corner walls
     ".....",
     "...#.",
     "..##.",
     "....."),
    ("...#.",  # baffles that hide the ways in
     "...#.",
     ".....",
     "....."),
    (".....",  # side chapels
     ".....",
     "..#..",
     "..#.."),
    ("4...",  # a rotunda
     "....",
     "...#",
     "..##"),
    (".....",  # a cross of bridges
     ".___.",
     ".___.",
     ".___.",
     "....."),
    (".....",  # four vats
     ".....",
     "..~~.",
     "..~~.",
     "....."),
    ("4,,...",  # a fountain
     ",,,...",
     ",,..#.",
     "......"),
    (".....",  # a store of kegs
     ".....",
     "..#k.",
     ".....",
     "....."),
    ("......",  # fenced yards
     "..==..",
     "..=...",
     "......"),
)
# fmt: on


def turned(shape: Shape) -> Shape:
    return tuple("".join(column) for column in zip(*shape, strict=True))


def reach_of(shape: Shape) -> Cell:
    """How many cells it runs from its centre, east and south."""
    return len(shape[0]) - 1, len(shape) - 1


def cells_of(shape: Shape) -> Iterator[tuple[Cell, str]]:
    """Every cell of the whole room, as an offset from its centre."""
    across, down = reach_of(shape)
    for dy in range(-down, down + 1):
        for dx in range(-across, across + 1):
            yield (dx, dy), shape[abs(dy)][abs(dx)]
