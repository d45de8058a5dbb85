"""An ending plays as a scene with subtitles. Its whole text, and the way on, then follow."""

from collections.abc import Sequence

from app.play.cinema.cutscene import Cutscene
from app.screens.menus.animated import AnimatedMenu
from app.screens.menus.menu import Choice
from core.base.text import wrap
from core.render.image import colours
from core.render.image.frame import Frame, Raster
from core.render.overlay.backdrops import dimmed
from core.render.posters.poster import Area, Poster
from widgets.base.text_panel import Line, paragraph

SUBTITLE_ROWS = 3
SUBTITLE_COLUMNS = 76


class EndingScene(AnimatedMenu):
    NARROWEST = 80

    def __init__(self, heading: str, scene: Cutscene, choices: Sequence[Choice]) -> None:
        super().__init__(heading, choices, escapes=False)
        self._heading = heading
        self._scene = scene
        self.length = scene.length
        self.box.display = False

    def body(self, width: int) -> Sequence[Line]:
        return paragraph(self._scene.text, width)

    def play_to(self, tick: int, *, is_hurried: bool) -> None:
        events = self._scene.play_to(tick)
        if not is_hurried:
            self.environment.speaker.play(self._scene.world, events)
        super().play_to(tick, is_hurried=is_hurried)
        if not self.is_playing:
            self.box.display = True
            self.options.focus()

    def picture_behind(self, raster: Raster) -> Frame:
        """Return the view, between the heading and the subtitles."""
        page = Poster.page(raster)
        view = Area(0, 1, raster.columns, raster.rows - 1 - SUBTITLE_ROWS)
        if view.rows < 1:
            return page.frame
        picture = self.environment.renderer.view(self._scene.world, page.raster_of(view), bare=True)
        page.paste(dimmed(picture, 1 - self._scene.light), view)
        if self.is_playing:
            page.caption(view, -1, self._heading, colours.AMBER)
            lines = wrap(self._scene.subtitle, min(SUBTITLE_COLUMNS, raster.columns))
            # A very long sentence starts higher up, over the view.
            first_row = view.rows + min(1, SUBTITLE_ROWS - len(lines))
            for row, line in enumerate(lines, first_row):
                page.caption(view, row, line, colours.WHITE)
        return page.frame
