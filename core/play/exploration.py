"""Fills in the player's map."""

import numpy as np

from core.world import World

_ANGLES = np.linspace(0, 2 * np.pi, 160, endpoint=False) + 0.01
_STEPS = np.arange(0, 12, 0.3)
_DX, _DY = np.outer(np.cos(_ANGLES), _STEPS), np.outer(np.sin(_ANGLES), _STEPS)


def explore(world: World) -> None:
    """Mark every cell in sight, all round, up to and including the first wall."""
    walls, (x, y) = world.grid.walls, world.player.at
    columns = np.clip(_DX + x, 0, walls.width - 1).astype(np.intp)
    rows = np.clip(_DY + y, 0, walls.height - 1).astype(np.intp)
    cells = rows * walls.width + columns
    behind_wall = np.logical_or.accumulate(walls.mask.ravel()[cells], axis=1)
    np.frombuffer(world.explored, np.uint8)[cells[:, 1:][~behind_wall[:, :-1]]] = 1
