"""The level editor: a map to draw on, beside the view from its cursor."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from app.editing import overlays
from app.editing.checker import Checker
from app.editing.heat_trial import HeatTrial
from app.editing.level_file import LevelFile
from app.editing.state import EditorState
from app.model.choosing import entering_at
from app.model.errors import UsageError
from app.model.run import new_run
from app.play.places import Game
from app.play.session import Session
from app.runtime.environment import Environment
from app.screens.base import BaseScreen
from app.screens.editor import keys, panels
from app.screens.editor.commands import Commands
from app.screens.editor.views import EditorViews
from app.screens.menus.menu import Choice, Menu
from app.scripting.source import read_source
from app.storage.files import StorageError
from app.terminal.reports import Key, Mouse, Report
from core.geometry import centre_of
from core.level import Level
from core.render.image import colours
from core.space import tiles
from levels.editing.draft import EditError
from levels.packs.pack import named
from levels.problems import BadFileError, printable
from levels.reader import playable
from widgets.base.picture import Picture
from widgets.base.text_panel import TextPanel, paragraph
from widgets.base.too_small import TooSmall

KEEP_SECONDS, LOOK_SECONDS = 0.15, 0.5  # between writes of unsaved work; between looks at the file
TURN = math.radians(22.5)
WHEEL_CELLS = 3
_REPEATING = ("undo", "redo", "turn-left", "turn-right")
_DESK_ACTIONS = ("pencil", "select", "room", "fill", "copy", "paste", "move")


class EditorScreen(BaseScreen):
    AUTO_FOCUS, SUSPENDS = None, False

    def __init__(self, path: Path, environment: Environment) -> None:
        super().__init__()
        self.file = LevelFile(path, environment.repertoire)
        self._news = self.file.recover() or "Type a map character to paint it. F1 lists the keys"
        self._mods = tuple(map(read_source, environment.mod_files))
        self.state, self.checker = EditorState(self.file.draft), Checker(self._mods)
        self.views, self.commands = EditorViews(self.state), Commands(self)
        self.plan, self.view = Picture(id="plan"), Picture(id="edit-view")
        self._title, self._facts, self._notes, self._palette, self._key_bar = (
            TextPanel(id=name) for name in ("edit-title", "facts", "notes", "palette", "key-bar")
        )
        self._too_small = TooSmall().add_class("floating")
        self._drawn: object = None
        self._keep_at = self._look_at = 0.0
        self._dragging = False

    def compose(self) -> ComposeResult:
        yield self._title
        yield Horizontal(self.plan, Vertical(self.view, self._facts, id="edit-side"), id="main")
        yield from (self._notes, self._palette, self._key_bar, self._too_small)

    def on_resize(self) -> None:
        self._too_small.check(self.app.size)

    def on_screen_resume(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        self._drawn = None

    def announce(self, news: str) -> None:
        self._news = news
        self.redraw()

    def poll(self, now: float) -> None:
        if now >= self._keep_at:
            self._keep_at = now + KEEP_SECONDS
            self.autosave()

    def advance(self, ticks: int, now: float) -> None:
        if now >= self._look_at:
            self._look_at = now + LOOK_SECONDS
            for news in filter(None, (self.file.look(), *self.environment.take_notices())):
                self.announce(news)
        self.checker.follow(self.state.draft)

    def autosave(self) -> None:
        try:
            self.file.keep()
        except StorageError as error:
            self.announce(f"Unsaved work would not survive a crash. {error}")

    def close(self) -> None:
        self.autosave()
        self.checker.close()
        if self.views.heat:
            self.views.heat.close()
        if self.file.has_changes:
            said = f"{self.file.path} is not saved. Your changes come back when you edit it again"
            self.environment.exit_messages.append(said)

    def depart(self) -> None:
        self.close()
        self.leave() if len(self.app.screen_stack) > 2 else self.shell.save_and_quit()

    def draw(self) -> None:
        state, views, result = self.state, self.views, self.checker.result
        showing = state.draft.revision, result.revision, views.heat and views.heat.done
        if (
            self._too_small.display
            or not self.plan.place.area
            or (showing == self._drawn and not views.is_behind)
        ):
            return
        self._drawn, width = showing, self.app.size.width - 2
        self.plan.show(views.plan(result, self.plan.place.size))
        self.view.show(views.view(self.environment.renderer, self.view.raster))
        self._title.set_lines([panels.title(self.file, state, width)])
        self._facts.set_lines(panels.facts(state, result, self._facts.size.width or 28))
        notes = paragraph(printable(self._news) or views.legend, width, colours.CYAN)
        self._notes.set_lines(notes[:2] or [[]])
        self._palette.set_lines(panels.palette(state, width))
        self._key_bar.set_lines(panels.hints(state, width))

    def attempt(self, act: Callable[..., object], *arguments: object) -> None:
        self.redraw()
        try:
            act(*arguments)
        except (EditError, StorageError, UsageError) as error:
            self.announce(str(error)[:1].upper() + str(error)[1:])

    def intercept(self, report: Report) -> bool:
        if isinstance(report, Mouse):
            return self._mouse(report)
        if not isinstance(report, Key) or report.name == "f4":
            return False
        if report.kind == "release" or report.name == "shift":
            return True
        typed, (x, y) = (report.text or report.name).upper(), self.state.cursor
        self._news = ""
        if step := keys.STEPS.get(report.name):
            self.attempt(self.state.go, (x + step[0], y + step[1]))
        elif len(typed) == 1 and typed in tiles.ALL and not self.state.picking:
            self.attempt(self.state.paint, typed)
        elif (action := keys.ACTIONS.get(report.name)) and (
            report.kind == "press" or action in _REPEATING
        ):
            self.perform(action)
        return True

    def _mouse(self, mouse: Mouse) -> bool:
        place, state = self.plan.place, self.state
        if not (self._dragging or place.contains(mouse.x, mouse.y)):
            return False
        cell = self.views.window.cell_at(mouse.x - place.x, mouse.y - place.y)
        if mouse.kind.startswith("wheel"):
            way = WHEEL_CELLS if mouse.kind == "wheel-down" else -WHEEL_CELLS
            self.views.window.top = max(0, self.views.window.top + way)
            self.attempt(state.go, (state.cursor[0], state.cursor[1] + way))
        elif mouse.kind == "down" and mouse.button == 1:
            self._dragging, self._news = True, ""
            self.attempt(state.press, cell)
        elif mouse.kind == "down":
            self.attempt(state.go, cell)
            self.perform("change")
        elif self._dragging:
            self._dragging = mouse.kind == "move"
            self.attempt(state.go, cell)
            if not self._dragging:
                self.attempt(state.release)
        self.views.window.is_held = self._dragging
        return True

    def perform(self, action: str) -> None:
        self.attempt(self._perform, *action.partition(" ")[::2])

    def _perform(self, action: str, argument: str) -> None:
        state = self.state
        if action == "pencil" and state.picking:
            state.pick()
        elif action in _DESK_ACTIONS:
            getattr(state, action)()
        elif action in ("undo", "redo"):
            state.cancel()
            self._news = "" if getattr(state.draft, action)() else f"There is nothing to {action}"
        elif action.startswith("turn"):
            state.facing += TURN if action == "turn-right" else -TURN
        elif action == "brush":
            state.brush, state.tool = (
                argument,
                "pencil" if state.tool in ("select", "move", "room") else state.tool,
            )
        elif action == "tool":
            state.tool = argument
        elif action == "problem":
            self.commands.go_to_problem(int(argument))
        elif action == "overlay":
            self._next_overlay()
        elif action == "play":
            self._play()
        elif action == "help":
            self.app.push_screen(
                EditorHelp("The editor", [Choice("Back", lambda: None)], body=keys.help_page())
            )
        elif action != "menu" or not state.cancel():
            if state.pen_down:
                state.cancel()
            getattr(self.commands, action)()

    def _playable(self) -> Level:
        draft = self.state.draft
        try:
            return named(
                playable(draft.document, draft.repertoire, draft.catalog), self.file.path.name
            )
        except BadFileError as error:
            raise EditError(f"First mend this: {error.problems[0].message}") from error

    def _next_overlay(self) -> None:
        views, names = self.views, overlays.NAMES
        views.overlay = names[(names.index(views.overlay) + 1) % len(names)]
        if views.heat:
            views.heat.close()
            views.heat = None
        with suppress(EditError):
            views.heat = (
                HeatTrial(self._playable(), self._mods) if views.overlay == "heat" else None
            )

    def _play(self) -> None:
        level = entering_at(self._playable(), centre_of(self.state.cursor))
        level = replace(level, facing=math.degrees(self.state.facing) % 360)
        run = new_run("practice", level, full_map=True)
        self.shell.visit(
            Game(Session.starting(run, level, self.state.draft.repertoire), from_editor=True)
        )


class EditorHelp(Menu):
    NARROWEST = keys.HELP_WIDTH + 4
