"""Chooses the piece of track for each cell of rails, so that it joins its neighbours."""

from core.render.compiled import Long2
from core.render.kernels.terrain import FIRST_COVERING
from core.render.scene.coverings import MATERIALS
from core.render.scene.panels import Sides

PIECES = {
    covering.track: material
    for material, covering in enumerate(MATERIALS, FIRST_COVERING)
    if covering.track
}


def join_tracks(materials: Long2) -> None:
    """Turn the rails, which are all laid from east to west at first.

    A bend is cut straight across its cell, so a staircase of cells makes a diagonal line.
    """
    rails = materials == PIECES["ew"]
    west, east, north, south = Sides.of(rails)
    turned = rails & ~(west & east)
    # A later piece replaces an earlier one, so a line runs straight through a junction.
    for piece, fits in (
        ("ns", north | south),
        ("ne", north & east),
        ("nw", north & west),
        ("se", south & east),
        ("sw", south & west),
        ("ns", north & south),
    ):
        materials[turned & fits] = PIECES[piece]
