"""What the editor's commands work on, and how they speak to the user."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from app.editing.checker import Checker
from app.editing.level_file import LevelFile
from app.editing.overlays import Overlay
from app.editing.state import EditorState
from app.model.errors import UsageError
from app.runtime.environment import Environment
from app.screens.base import BaseScreen
from app.screens.menus.menu import Choice, Menu
from app.screens.menus.search_menu import SearchMenu
from app.scripting.mods import read_mod
from app.storage.files import StorageError
from levels.editing.draft import EditError
from levels.problems import printable
from widgets.base.text_panel import paragraph

MENU_TEXT_WIDTH = 44  # This many columns fit inside the narrowest menu.


class EditorContext:
    def __init__(self, screen: BaseScreen, path: Path, environment: Environment) -> None:
        self.screen = screen
        self.file = LevelFile(path, environment.repertoire)
        self.notice = self.file.recover() or "Type a map character to paint it. F1 lists the keys"
        self.draft = self.file.draft
        self.state = EditorState(self.draft)
        self.mods = tuple(map(read_mod, environment.mod_files))
        self.checker = Checker(self.mods)
        self.overlay = Overlay()
        self.difficulty = "normal"  # The draft is played and tried on this.
        self.last_placed: dict[str, str] = {}  # This is the type last placed, by its list's name.

    def announce(self, notice: str) -> None:
        """Show a line under the map until the next key."""
        self.notice = notice
        self.screen.redraw()

    def attempt(self, act: Callable[..., object], *arguments: object) -> None:
        """Call a function, and announce the reason if it refuses."""
        self.screen.redraw()
        try:
            act(*arguments)
        except (EditError, StorageError, UsageError) as error:
            reason = str(error)
            self.announce(reason[:1].upper() + reason[1:])

    def show(self, screen: BaseScreen) -> None:
        """Open a screen over the editor."""
        self.screen.app.push_screen(screen)

    def ask(self, heading: str, choices: Iterable[Choice], explanation: str = "") -> None:
        """Open a menu of a few things that the user could do."""
        body = paragraph(explanation, MENU_TEXT_WIDTH)
        self.show(Menu(printable(heading), self._guarded(choices), body=body))

    def offer_list(self, heading: str, choices: Iterable[Choice], first: int = 0) -> None:
        """Open a list that finds as the user types."""
        self.show(SearchMenu(heading, self._guarded(choices), first=first))

    def _guarded(self, choices: Iterable[Choice]) -> list[Choice]:
        """Make each choice's label safe to show, and have its refusal announced."""
        return [
            Choice(printable(choice.label), partial(self.attempt, choice.act), choice.note)
            for choice in choices
        ]
