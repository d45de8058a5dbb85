"""This menu follows a death. It stands to one side, so that the killer can be seen."""

from collections.abc import Sequence

from app.screens.menus.menu import FRAME_COLUMNS, Choice, Menu
from app.screens.play.endings import DEATH_COLUMNS, death_text
from core.render.image.frame import Frame, Raster
from core.render.scene.last_look import LastLook
from core.world import World


class DeathMenu(Menu):
    NARROWEST = DEATH_COLUMNS + FRAME_COLUMNS

    def __init__(self, world: World, choices: Sequence[Choice], heading: str = "You died") -> None:
        body = death_text(world, world.killer)
        super().__init__(heading, choices, body=body, behind=world, escapes=False)
        self._world = world

    def picture_behind(self, raster: Raster) -> Frame:
        """Return the view, with the killer in the middle of the part that the box leaves free."""
        box_columns = max(self.NARROWEST, self.box.outer_size.width)
        free_share = max(0.0, 1 - box_columns / raster.columns)
        look = LastLook(across=free_share / 2)
        return self.environment.renderer.view(self._world, raster, bare=True, last_look=look)
