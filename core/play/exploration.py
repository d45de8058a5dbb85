"""Fills in the player's map."""

import numpy as np

from core.world import World

RAYS = 160  # This many rays go out from the player, all the way round.
RAY_LENGTH = 12  # Each is this many cells long.
SAMPLE_GAP = 0.3  # It is sampled at intervals of this many cells.

# The small turn keeps rays from running exactly along the edges of cells, or through their corners.
_ANGLES = np.linspace(0, 2 * np.pi, RAYS, endpoint=False) + 0.01
_DISTANCES = np.arange(0, RAY_LENGTH, SAMPLE_GAP)
# These arrays have a row for each ray, and a column for each sample along it.
_DX = np.outer(np.cos(_ANGLES), _DISTANCES)
_DY = np.outer(np.sin(_ANGLES), _DISTANCES)


def explore(world: World) -> None:
    """Mark every cell in sight, all round, up to and including the first wall."""
    walls = world.grid.walls
    x, y = world.player.at
    columns = np.clip(_DX + x, 0, walls.width - 1).astype(np.intp)
    rows = np.clip(_DY + y, 0, walls.height - 1).astype(np.intp)
    cells = rows * walls.width + columns
    has_met_wall = np.logical_or.accumulate(walls.mask.ravel()[cells], axis=1)
    # A sample is seen if the ray had met no wall by the sample before it.
    seen = cells[:, 1:][~has_met_wall[:, :-1]]
    np.frombuffer(world.explored, np.uint8)[seen] = 1
