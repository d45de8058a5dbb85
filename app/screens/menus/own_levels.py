"""The user's levels and packs, to play or to edit."""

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
from app.screens.menus.menu import Choice, Menu
from app.storage.files import exists
from app.storage.own_levels import levels_folder, own_levels
from core.render.image import colours
from core.world import World
from levels.packs.files import is_pack
from levels.problems import BadFileError, printable, shorten
from widgets.base.text_panel import Line, paragraph

Begin = Callable[[str, int], Session]  # from a difficulty and a seed


class OwnLevelsMenu(Menu):
    NARROWEST = 64

    def __init__(self, behind: World | None, start: Callable[[Begin], None] | None) -> None:
        """With no way to `start` a game, it is for editing."""
        super().__init__("Your levels" if start else "Level editor", behind=behind)
        self._start = start

    def body(self, width: int) -> Sequence[Line]:
        where = f"From this folder, and from {printable(str(levels_folder()))}"
        return paragraph(where, width, colours.GREY)

    def choices(self) -> Sequence[Choice]:
        act = self._play if self._start else self._edit
        found = [
            Choice(
                printable(shorten(p.name)),
                partial(self._guarded, act, p),
                "pack" * is_pack(p),
                stays=True,
            )
            for p in own_levels()
            if self._start or not is_pack(p)
        ]
        new = Choice("A new level…", self._ask_name, stays=True)
        return [*found, new] if self._start else [new, *found]

    def _guarded(self, act: Callable[[Path], None], path: Path) -> None:
        try:
            act(path)
        except (BadFileError, UsageError) as error:
            self.notices = [str(error).splitlines()[0]]

    def _ask_name(self) -> None:
        from app.screens.menus.prompt import Prompt  # its text box loads slowly

        def path_for(name: str) -> Path:
            return levels_folder() / f"{name.removesuffix('.toml')}.toml"

        def fault(name: str) -> str:
            if not re.fullmatch(r"\w[\w .-]*", name) or is_pack(path_for(name)):
                return "Use letters, digits, spaces and dashes."
            return "There is one of that name already." * exists(path_for(name))

        self.app.push_screen(
            Prompt(
                "A new level",
                "What is its file called?",
                fault,
                lambda name: self._guarded(self._edit, path_for(name)),
            )
        )

    def _edit(self, path: Path) -> None:
        LevelFile(path, self.environment.repertoire)  # what cannot be opened is told here
        self.shell.visit(Editor(path))

    def _play(self, path: Path) -> None:
        repertoire = self.environment.repertoire
        pack = open_pack(path, repertoire) if is_pack(path) else None
        level = pack.level(1, repertoire) if pack else read_own_level(path, repertoire)

        def begin(difficulty: str, seed: int) -> Session:
            run = new_run(
                "pack" if pack else "custom", level, seed=seed, difficulty=difficulty, pack=pack
            )
            session = Session.starting(run, level, repertoire)
            session.watch = None if pack else LevelWatch(path, repertoire)
            return session

        self.leave()
        if self._start:
            self._start(begin)
