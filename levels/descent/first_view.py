"""Composes what the player sees on arriving."""

from core.geometry import Cell
from levels.descent.patches import grown, middle_of, patch_of
from levels.descent.site import Site
from levels.descent.walking import ahead_of, line_between

FOREGROUND = 9  # Nothing tall stands in the first view within this many cells.
# These are the cosines of 0, 15, 30 and so on to 90 degrees, in thousandths.
_COSINES = (1000, 966, 866, 707, 500, 259, 0)


def face_the_view(site: Site) -> None:
    """Turn the player between the middle of the first room and its lock, and keep that clear."""
    room = site.first_room
    middle = middle_of(room.patch)
    goal = next(site.doorways_of(room)).middle
    target = ((2 * middle[0] + goal[0]) // 3, (2 * middle[1] + goal[1]) // 3)
    site.facing = _degrees(site.start, target)
    sight_lines = patch_of(line_between(site.start, target) + line_between(site.start, goal))
    way = (target[0] - site.start[0], target[1] - site.start[1])
    foreground = ahead_of(room, site.start, way, 1, FOREGROUND)
    room.view |= grown(sight_lines) | foreground


def _degrees(start: Cell, end: Cell) -> int:
    """Return the bearing to the nearest 15 degrees. No platform's own arctangent is asked."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    step = max(range(7), key=lambda i: abs(dx) * _COSINES[i] + abs(dy) * _COSINES[6 - i])
    degrees = 15 * step if dx >= 0 else 180 - 15 * step
    return degrees if dy >= 0 else (360 - degrees) % 360
