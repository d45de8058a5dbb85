"""The level editor's screen: a map to draw on, beside the view from its cursor."""

from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from app.editing.preview import Preview
from app.runtime.environment import Environment
from app.screens.base import BaseScreen
from app.screens.editor import commands, panels
from app.screens.editor.context import EditorContext
from app.screens.editor.map_view import MapView
from app.screens.editor.palette import palette
from app.storage.files import StorageError
from app.terminal.reports import Key, Mouse, Report
from core.geometry import Cell
from core.render.image import colours
from core.space import tiles
from levels.problems import printable
from widgets.base.picture import Diagram, Picture
from widgets.base.text_panel import TextPanel, paragraph
from widgets.base.too_small import TooSmall

KEEP_SECONDS = 0.15  # Unsaved work is written aside this often, so a crash loses no more.
LOOK_SECONDS = 0.5  # Another program's change to the file is noticed within this time.
WHEEL_CELLS = 3  # One notch of the mouse's wheel scrolls this many rows.
NOTICE_ROWS = 3  # A longer notice is cut.
SIDE_WIDTH = 28  # The side panel is taken to have this many columns until it has been laid out.


class EditorScreen(BaseScreen):
    AUTO_FOCUS = None
    SUSPENDS = False  # Here Ctrl+Z undoes.

    def __init__(self, path: Path, environment: Environment) -> None:
        super().__init__()
        self.context = EditorContext(self, path, environment)
        self._exit_messages = environment.exit_messages
        self._map_view = MapView(self.context)
        self._preview = Preview(self.context.state)
        self._map = Diagram(id="edit-map")
        self._view = Picture(id="edit-view")
        self._title = TextPanel(id="edit-title")
        self._facts = TextPanel(id="facts")
        self._notes = TextPanel(id="notes")
        self._palette = TextPanel(id="palette")
        self._key_bar = TextPanel(id="key-bar")
        self._too_small = TooSmall().add_class("floating")
        self._drawn: object = None  # This is what the last frame depended on.
        self._next_keep = 0.0
        self._next_look = 0.0
        self._is_kept = True
        self._is_dragging = False
        self._has_closed = False

    def compose(self) -> ComposeResult:
        yield self._title
        with Horizontal(id="main"):
            yield self._map
            yield Vertical(self._view, self._facts, id="edit-side")
        yield self._notes
        yield self._palette
        yield self._key_bar
        yield self._too_small

    def on_resize(self) -> None:
        self._too_small.check(self.app.size)

    def on_screen_resume(self) -> None:
        self.redraw()

    def announce(self, news: str) -> None:
        self.context.announce(news)

    # The file

    def poll(self, now: float) -> None:
        if now >= self._next_keep:
            self._next_keep = now + KEEP_SECONDS
            self.autosave()

    def advance(self, ticks: int, now: float) -> None:
        if now >= self._next_look:
            self._next_look = now + LOOK_SECONDS
            for news in (self.context.file.look(), *self.environment.take_notices()):
                if news:
                    self.announce(news)
        self.context.checker.follow(self.context.draft)

    def autosave(self) -> None:
        """Write unsaved work aside. A failure is announced once, and then shown in the title."""
        was_kept = self._is_kept
        try:
            self.context.file.keep()
        except StorageError as error:
            self._is_kept = False
            if was_kept:
                self.announce(f"Unsaved work would not survive a crash. {error}")
        else:
            self._is_kept = True

    def close(self) -> None:
        if self._has_closed:
            return
        self._has_closed = True
        message = self.context.file.close()
        if message:
            self._exit_messages.append(message)
        self.context.checker.close()
        self.context.overlay.close()

    def on_unmount(self) -> None:
        self.close()  # After a crash, nothing else calls it.

    # Drawing

    def redraw(self) -> None:
        self._drawn = None

    def draw(self) -> None:
        if self._too_small.is_showing or not self._map.place.area:
            return
        context = self.context
        trial = context.overlay.trial
        depends_on = (
            context.draft.revision,
            context.checker.result.revision,
            trial.progress if trial else None,
            self._is_kept,
        )
        if depends_on == self._drawn and not self._preview.is_due():
            return
        self._drawn = depends_on
        self._map.show(self._map_view.frame(self._map.place.size))
        self._view.show(self._preview.frame(self.environment.renderer, self._view.raster))
        self._draw_panels()

    def _draw_panels(self) -> None:
        context = self.context
        state = context.state
        width = self.app.size.width - 2  # The panels have a column of padding on each side.
        side_width = self._facts.size.width or SIDE_WIDTH
        notes = paragraph(printable(context.notice or context.overlay.legend), width, colours.CYAN)
        self._title.set_lines([panels.title(context.file, state, width, is_kept=self._is_kept)])
        self._facts.set_lines(panels.facts(state, context.checker.result, side_width))
        self._notes.set_lines(notes[:NOTICE_ROWS] or [[]])
        self._palette.set_lines(palette(state, width))
        self._key_bar.set_lines(panels.hints(state, width))

    # Keys and the mouse

    def perform(self, action: str) -> None:
        self.context.notice = ""
        self.context.attempt(commands.run, self.context, action)

    def intercept(self, report: Report) -> bool:
        if isinstance(report, Mouse):
            return self._take_mouse(report)
        if not isinstance(report, Key) or report.name == "f4":  # The shell changes the look on F4.
            return False
        if report.kind != "release" and report.name != "shift":
            self._take_key(report)
        return True

    def _take_key(self, key: Key) -> None:
        context = self.context
        state = context.state
        typed = key.text or key.name
        brush = state.brush_for(typed)
        command = commands.BY_KEY.get(key.name)
        if key.name in commands.STEPS:
            context.notice = ""
            context.attempt(state.go_by, *commands.STEPS[key.name])
        elif brush and not state.picking:
            context.notice = ""
            context.attempt(state.paint, brush)
        elif command:
            if key.kind == "press" or command.repeats:
                self.perform(command.name)
        elif len(typed) == 1 and typed.upper() in tiles.ALL and state.layer != "map":
            context.announce(f"You are painting {state.layer}. F2 leads back to the map")

    def _take_mouse(self, mouse: Mouse) -> bool:
        place = self._map.place
        if not (self._is_dragging or place.contains(mouse.x, mouse.y)):
            return False
        context = self.context
        viewport = self._map_view.viewport
        cell = viewport.cell_at(mouse.x - place.x, mouse.y - place.y)
        if mouse.kind in ("wheel-up", "wheel-down"):
            rows = WHEEL_CELLS if mouse.kind == "wheel-down" else -WHEEL_CELLS
            viewport.top = max(0, viewport.top + rows)
            context.attempt(context.state.go_by, 0, rows)
        elif mouse.kind == "down":
            self._press(cell, is_left_button=mouse.button == 1)
        elif self._is_dragging:
            context.attempt(context.state.go, cell)
            if mouse.kind == "up":
                self._is_dragging = False
                context.attempt(context.state.release)
        viewport.is_held = self._is_dragging
        return True

    def _press(self, cell: Cell, *, is_left_button: bool) -> None:
        context = self.context
        context.notice = ""
        if is_left_button:
            self._is_dragging = True
            context.attempt(context.state.press, cell)
        else:
            context.attempt(context.state.go, cell)
            self.perform("change")
