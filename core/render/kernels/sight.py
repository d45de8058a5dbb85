"""Finds which of many bodies could show, so that no time goes on drawing those that are hidden."""

from core.render.compiled import Double2, Int1, Int2, helper, kernel, unsigned
from core.render.kernels.sprites import LEANING
from core.render.kernels.view import ARMS_LENGTH, NEAR, View, clamp, row_of

# A body may be drawn this much nearer than it stands, as one that reels from a blow is.
LEEWAY = LEANING + 0.3
SPARE_PIXELS = 2  # A sprite's outline and its rounding take it this far above its true top.
# The table of open rows is coarse, which keeps it quick to fill and to read.
SLICES_IN_A_CELL = 2
COLUMNS_IN_A_BAND = 4

# These are the columns of a table of bodies.
X = 0
Y = 1
BASE = 2  # It stands at this height, or on the floor if that is higher.
TOP = 3  # It reaches this far above where it stands.
HALF_WIDTH = 4


@helper
def note_open_rows(open_rows: Int2, column: int, depth: float, row: int) -> None:
    """Note that a column is open down to a row as far as a depth.

    `open_rows` is indexed by a band of columns, and then by a slice of depth.
    """
    band = unsigned(column // COLUMNS_IN_A_BAND)
    last = unsigned(min(open_rows.shape[1] - 1, int(depth * SLICES_IN_A_CELL)))
    open_rows[band, last] = max(open_rows[band, last], row)


@helper
def spread_open_rows(open_rows: Int2) -> None:
    """Finish the table: a row that is open at some depth is open at every lesser one."""
    bands, slices = open_rows.shape
    for band in range(bands):
        lowest = 0
        for number in range(slices - 1, -1, -1):
            lowest = max(lowest, open_rows[band, unsigned(number)])
            open_rows[band, unsigned(number)] = lowest


@kernel
def find_showing(view: View, open_rows: Int2, floors: Double2, bodies: Double2, found: Int1) -> int:
    """Fill `found` with the number of each body that could show, and return how many do."""
    count = 0
    for number in range(len(bodies)):
        if _could_show(view, open_rows, floors, bodies, number):
            found[count] = number
            count += 1
    return count


@helper
def _could_show(view: View, open_rows: Int2, floors: Double2, bodies: Double2, number: int) -> bool:
    x = bodies[number, X]
    y = bodies[number, Y]
    depth = (x - view.x) * view.cos + (y - view.y) * view.sin
    if not NEAR < depth < open_rows.shape[1] / SLICES_IN_A_CELL:
        return False
    right = (y - view.y) * view.cos - (x - view.x) * view.sin
    column = view.width / 2 + right * view.focal / depth
    half = bodies[number, HALF_WIDTH] * view.focal / depth
    if column + half < 0 or column - half >= view.width:
        return False
    if depth < ARMS_LENGTH:  # So near, a monster is not drawn at its true size.
        return True

    floor = floors[clamp(int(y), 0, floors.shape[0] - 1), clamp(int(x), 0, floors.shape[1] - 1)]
    top = max(floor, bodies[number, BASE]) + bodies[number, TOP]
    top_row = max(0, row_of(view, depth, top) - SPARE_PIXELS * view.samples_down)
    depth_slice = int((depth - LEEWAY) * SLICES_IN_A_CELL)
    first_band = max(0, int(column - half)) // COLUMNS_IN_A_BAND
    last_band = min(view.width - 1, int(column + half)) // COLUMNS_IN_A_BAND
    lowest_open_row = 0
    for band in range(first_band, last_band + 1):
        lowest_open_row = max(lowest_open_row, open_rows[band, depth_slice])
    return lowest_open_row > top_row
