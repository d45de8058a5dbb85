"""This menu lists the user's levels and packs, to play or to edit."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from app.editing.level_file import LevelFile
from app.model.choosing import open_pack, read_own_level
from app.model.errors import UsageError
from app.model.run import new_run
from app.play.places import Editor
from app.play.session import Session
from app.play.watch import LevelWatch
from app.screens.menus.menu import Choice
from app.screens.menus.search_menu import SearchMenu
from app.storage.files import exists
from app.storage.own_levels import levels_folder, own_levels
from core.behaviour import Repertoire
from core.render.image import colours
from core.world import World
from levels.packs.files import is_pack
from levels.problems import BadFileError, printable, shorten
from widgets.base.text_panel import Line, paragraph

SessionFactory = Callable[[str, int], Session]  # It is given a difficulty and a seed.
LEVEL_NAME = re.compile(r"\w[\w .-]*")


class OwnLevelsMenu(SearchMenu):
    NARROWEST = 64

    def __init__(
        self, behind: World | None, start: Callable[[SessionFactory], None] | None
    ) -> None:
        """Hand the chosen level to `start`, to be played. If that is None, open the editor."""
        super().__init__("Your levels" if start else "Level editor", behind=behind)
        self._start = start

    def body(self, width: int) -> Sequence[Line]:
        folder = printable(str(levels_folder()))
        where = paragraph(f"From this folder, and from {folder}", width, colours.GREY)
        return [*where, *super().body(width)]

    def all_choices(self) -> Sequence[Choice]:
        new_level = Choice("A new level…", self._ask_name, stays=True)
        if self._start:
            playable = [self._file_choice(path, self._play) for path in own_levels()]
            return [*playable, new_level]
        editable = [path for path in own_levels() if not is_pack(path)]
        return [new_level, *(self._file_choice(path, self._edit) for path in editable)]

    def _file_choice(self, path: Path, act: Callable[[Path], None]) -> Choice:
        label = printable(shorten(path.name))
        note = "pack" if is_pack(path) else ""
        return Choice(label, partial(self._attempt, act, path), note, stays=True)

    def _attempt(self, act: Callable[[Path], None], path: Path) -> None:
        """Play or edit a file. If it cannot be opened, say why in this menu."""
        try:
            act(path)
        except (BadFileError, UsageError) as error:
            self.notices = [str(error).splitlines()[0]]

    def _ask_name(self) -> None:
        # Textual's text box is slow to import, so the title screen does not wait for it.
        from app.screens.menus.prompt import Prompt

        def create(name: str) -> None:
            self._attempt(self._edit, _path_for(name))

        self.app.push_screen(Prompt("A new level", "What is its file called?", _name_error, create))

    def _edit(self, path: Path) -> None:
        # Opening the file here raises any error before the editor's screen is built.
        LevelFile(path, self.environment.repertoire)
        self.shell.visit(Editor(path))

    def _play(self, path: Path) -> None:
        repertoire = self.environment.repertoire
        if is_pack(path):
            new_session = _pack_factory(path, repertoire)
        else:
            new_session = _level_factory(path, repertoire)
        self.leave()
        if self._start:
            self._start(new_session)


def _pack_factory(path: Path, repertoire: Repertoire) -> SessionFactory:
    """Read a pack now, and return a function that starts a game on its first level."""
    pack = open_pack(path, repertoire)
    level = pack.level(1, repertoire)

    def new_session(difficulty: str, seed: int) -> Session:
        run = new_run("pack", level, seed=seed, difficulty=difficulty, pack=pack)
        return Session.starting(run, level, repertoire)

    return new_session


def _level_factory(path: Path, repertoire: Repertoire) -> SessionFactory:
    """Read a level now, and return a function that starts a game which watches its file."""
    level = read_own_level(path, repertoire)

    def new_session(difficulty: str, seed: int) -> Session:
        run = new_run("custom", level, seed=seed, difficulty=difficulty)
        session = Session.starting(run, level, repertoire)
        session.watch = LevelWatch(path, repertoire)
        return session

    return new_session


def _path_for(name: str) -> Path:
    return levels_folder() / f"{name.removesuffix('.toml')}.toml"


def _name_error(name: str) -> str:
    """Return what is wrong with this name for a new level, or an empty string."""
    if not LEVEL_NAME.fullmatch(name) or is_pack(_path_for(name)):
        return "Use letters, digits, spaces and dashes."
    if exists(_path_for(name)):
        return "There is one of that name already."
    return ""
