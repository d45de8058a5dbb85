"""Everything that a painter is asked to draw."""

from msgspec import Struct

from core.render.scene.camera import Camera
from core.render.scene.figure import Figure
from core.render.scene.grates import Bars
from core.render.scene.hand import Hand
from core.render.scene.layout import Layout
from core.render.scene.marks import Mark
from core.render.scene.raycast import Cast
from core.world import World


class Sight(Struct, frozen=True):
    world: World
    layout: Layout
    camera: Camera
    cast: Cast
    marks: list[Mark]
    figures: list[Figure]  # furthest first
    hand: Hand
    steady: bool  # no flashes, flicker or sway

    def in_order(self) -> list[Figure | Bars]:
        """Far to near, with each grate after the figures whose middles are behind it."""
        layers = self.cast.bars
        if not layers:
            return [*self.figures]
        behind: list[list[Figure | Bars]] = [[] for _ in range(len(layers) + 1)]
        for figure in self.figures:
            column = self.column_of(figure)
            behind[sum(bool(bars.depth[column] < figure.depth) for bars in layers)].append(figure)
        for bars, things in zip(layers, behind[1:], strict=True):
            things.append(bars)
        return [thing for things in reversed(behind) for thing in things]

    def column_of(self, figure: Figure) -> int:
        return max(0, min(self.camera.width - 1, int(figure.column)))
