"""Composes what the player sees on arriving: the length of a hall, with its lock at the end."""

from core.base.rng import Rng
from core.geometry import Cell
from levels.descent.patches import (
    Patch,
    ahead_of,
    broad,
    cells_of,
    gap_squared,
    grown,
    middle_of,
    moved,
    patch_of,
    rim,
    shrunk,
)
from levels.descent.site import Site
from levels.descent.walking import line_between

FOREGROUND = 9  # Nothing tall stands in the first view within this many cells.
BACKGROUND = 30
STARTS_TRIED = 6
LOCK_MERIT = 30  # Having the lock in view is worth as much as this many cells of floor.
# These are the cosines of 0, 15, 30 and so on to 90 degrees, in thousandths. Platforms may differ
# in the last digit of their own.
_COSINES = (1000, 966, 866, 707, 500, 259, 0)


def choose_start(rng: Rng, room: Patch) -> Cell:
    """Return a cell at one end of a room, from where no near wall hides the rest."""
    middle = middle_of(room)
    cells = cells_of(rim(shrunk(broad(room, 6))))
    cells.sort(key=lambda cell: -gap_squared(cell, middle))
    tried = [rng.choice(cells[: len(cells) // 3]) for _ in range(STARTS_TRIED)]
    return max(tried, key=lambda cell: _merit(room, cell, moved(middle, cell, -1)))


def face_the_view(site: Site) -> None:
    """Turn the player to the best view, and keep it clear."""
    room = site.first_room
    start = site.start
    goal = next(site.doorways_of(room)).middle

    def merit(degrees: int) -> int:
        shows_lock = bool(ahead_of(patch_of([goal]), start, _way(degrees), 0, BACKGROUND))
        return _merit(room.patch, start, _way(degrees)) + LOCK_MERIT * shows_lock

    site.facing = max(range(0, 360, 15), key=merit)
    way = _way(site.facing)
    ahead = (start[0] + way[0] * 2 * FOREGROUND // 1000, start[1] + way[1] * 2 * FOREGROUND // 1000)
    sight_lines = patch_of(line_between(start, ahead) + line_between(start, goal))
    room.view |= grown(sight_lines) | ahead_of(room.patch, start, way, 1, FOREGROUND)


def _merit(room: Patch, eye: Cell, way: Cell) -> int:
    """Return how much floor is ahead. What is near counts most, as a wall there fills the view."""
    near = ahead_of(room, eye, way, 1, FOREGROUND).bit_count()
    return 4 * near + ahead_of(room, eye, way, 1, BACKGROUND).bit_count()


def _way(degrees: int) -> Cell:
    quarters, step = divmod(degrees // 15, 6)
    x, y = _COSINES[step], _COSINES[6 - step]
    for _ in range(quarters):
        x, y = -y, x
    return x, y
