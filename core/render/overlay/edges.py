"""Marks the edges of the view that have a danger beyond them: the left, the right, and behind."""

import math

from core.base.text import cell_width, elided
from core.render.image import colours
from core.render.image.frame import Frame
from core.render.overlay.condition import clear_of_low_health
from core.render.scene.dangers import Danger, Urgency, unseen_dangers
from core.render.scene.scene import Scene
from core.world import World

BEHIND = math.radians(135)  # Anything further round than this is marked on the bottom edge.
NAME_COLUMNS = 12
ROWS_PER_ARROW = 7  # An urgent mark has one arrow for each this many rows of the view.
# Each has its sign, its ink and its paper. An enemy that is only near is named, and quietly.
MARKS = {
    Urgency.NEAR: ("", colours.WHITE, colours.INK),
    Urgency.ATTACK: ("!", colours.INK, colours.AMBER),
    Urgency.BOLT: ("●", colours.INK, colours.YELLOW),
}


def draw_edge_warnings(frame: Frame, scene: Scene) -> None:
    """Mark each edge once, in a fixed place, for the most pressing of its dangers."""
    camera = scene.camera
    half_view = math.atan(camera.width / 2 / camera.focal)
    worst: dict[str, Danger] = {}
    for danger in unseen_dangers(scene.world, scene.world.player, half_view):
        worst.setdefault(_arrow_to(danger), danger)
    for arrow, danger in worst.items():
        _draw_mark(frame, scene.world, arrow, danger)


def _arrow_to(danger: Danger) -> str:
    if abs(danger.turn) > BEHIND:
        return "▼"
    return "▶" if danger.turn > 0 else "◀"


def _draw_mark(frame: Frame, world: World, arrow: str, danger: Danger) -> None:
    sign, ink, paper = MARKS[danger.urgency]
    sign = sign or elided(danger.enemy.type.name, NAME_COLUMNS)
    spread = 0 if danger.urgency is Urgency.NEAR else frame.rows // ROWS_PER_ARROW // 2
    if arrow == "▼":
        arrows = " ▼" * (1 + 2 * spread)
        text = f"{arrows} {sign}{arrows} "
        centre = clear_of_low_health(world, frame.columns / 2, text)
        frame.write_centred(centre, frame.rows - 1, text, ink, paper)
        return
    text = f" {sign} ▶" if arrow == "▶" else f"◀ {sign} "
    column = frame.columns - cell_width(text) if arrow == "▶" else 0
    middle = frame.rows // 2
    for row in range(middle - spread, middle + spread + 1):
        frame.write(column, row, text, ink, paper)
