"""This screen shows the roll call of the monsters, after the last level."""

from textual import events
from textual.app import ComposeResult

from app.play.cinema.roll_call import RollCall
from app.screens.base import BaseScreen, Handler
from app.terminal.key_names import MODIFIERS
from app.terminal.reports import Key, Report
from core.render.image import colours
from core.render.posters.poster import Area, Poster
from core.render.scene.camera import Camera
from widgets.base.picture import Picture

CAPTION_ROWS = 3
HINT = "Any key: the next monster   Enter: skip them all"


class RollCallScreen(BaseScreen):
    def __init__(self, roll_call: RollCall, afterwards: Handler) -> None:
        super().__init__()
        self._roll_call = roll_call
        self._afterwards = afterwards
        self._picture = Picture(id="backdrop")

    def compose(self) -> ComposeResult:
        yield self._picture

    def advance(self, ticks: int, now: float) -> None:
        for sound in self._roll_call.advance(ticks):
            self.environment.speaker.play_sound(sound)
        if self._roll_call.is_over:
            self._finish()

    def _finish(self) -> None:
        if self.app.screen is self:
            self.leave()
            self._afterwards()

    def intercept(self, report: Report) -> bool:
        if not isinstance(report, Key) or report.kind != "press" or report.name in MODIFIERS:
            return False
        if report.name in ("enter", "escape"):
            self._finish()
            return True
        self._roll_call.call_next()
        return False

    def on_click(self, event: events.Click) -> None:
        self._roll_call.call_next()

    def draw(self) -> None:
        if self._picture.place.height <= 1 + CAPTION_ROWS or not self._picture.place.area:
            return
        page = Poster.page(self._picture.raster)
        view = Area(0, 1, page.frame.columns, page.frame.rows - 1 - CAPTION_ROWS)
        raster = page.raster_of(view)
        world = self._roll_call.world
        figures = self._roll_call.figures(Camera.of(world, raster, self.environment.settings.fov))
        page.paste(self.environment.renderer.view(world, raster, bare=True, extras=figures), view)

        page.caption(view, -1, "The roll call", colours.AMBER)
        if performer := self._roll_call.performer:
            page.caption(view, view.rows, performer.kind.name.upper(), colours.YELLOW)
            page.caption(view, view.rows + 1, f"first seen in {performer.debut}", colours.WHITE)
        page.caption(view, view.rows + 2, HINT, colours.GREY)
        self._picture.show(page.frame)
