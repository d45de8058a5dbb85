"""The title screen shows the main menu, over a camera that glides through the campaign."""

import random
import time
from collections.abc import Sequence
from functools import partial

from textual.geometry import NULL_REGION, Region

from app.model.run import SEEDS, Mode, new_run, numbered_level
from app.play.cinema.postcards import Reel
from app.play.places import Catalog, Descent, Game, Lessons
from app.play.session import Session
from app.screens.base import Handler
from app.screens.menus.help import HelpMenu
from app.screens.menus.level_select import LevelSelect
from app.screens.menus.menu import Choice, Menu
from app.screens.menus.own_levels import OwnLevelsMenu, SessionFactory
from app.screens.menus.records import best_times
from app.screens.menus.settings import SettingsMenu
from app.storage.files import StorageError
from app.storage.saves import Save, find_saves
from app.storage.scores import Scores, load_scores
from core.base.text import drawable, elided
from core.behaviour import Repertoire
from core.catalog import CATALOG
from core.catalog.difficulty import DIFFICULTIES
from core.render.image import colours
from core.render.image.frame import Frame
from core.render.overlay.backdrops import TITLE, dimmed, stamp_logo
from core.render.scene.camera import turn_to_place

DESCENT = "The Descent"
LESSONS = "Lessons"
DIFFICULTY_NOTES = {
    "easy": "fewer, slower enemies",
    "normal": "as it was designed",
    "hard": "more, faster, tougher",
    "nightmare": "and they come back at once",
}


class TitleScreen(Menu):
    """The logo takes the rows that the menu leaves free, so neither ever covers the other."""

    NARROWEST = 29

    def __init__(self, repertoire: Repertoire, left: Descent | Lessons | None = None) -> None:
        super().__init__("", escapes=False)
        self._saves, self.notices = find_saves(repertoire=repertoire)
        self._left = left
        self._has_logo = True
        self._reel = Reel()
        self.behind = self._reel.postcard.world

    def on_mount(self) -> None:
        if self._left is not None:
            labels = [choice.label for choice in self.choices()]
            self._first = labels.index(DESCENT if isinstance(self._left, Descent) else LESSONS)

    def advance(self, ticks: int, now: float) -> None:
        self._reel.advance(ticks)
        self.behind = self._reel.postcard.world

    def draw(self) -> None:
        if not self.backdrop.place.area:
            return
        environment = self.environment
        raster = self.backdrop.raster
        box = self.places.get(self.box, NULL_REGION)
        postcard = self._reel.postcard
        # The best of the view belongs in the middle of the part that the menu leaves free.
        free_middle = (1 + box.right / raster.columns) / 2
        postcard.aim(turn_to_place(raster, environment.settings.fov, free_middle))
        view = environment.renderer.view(postcard.world, raster, bare=True)
        frame = dimmed(view, 1 - self._reel.light)

        caption = f" {postcard.world.level.name} "
        frame.write(frame.columns - len(caption) - 1, frame.rows - 1, caption, colours.GREY)
        if self._saves and self.highlighted_row == 0:
            self._say_where_continue_leads(frame, box)
        as_text = environment.maps_as_text or not environment.sprites
        has_logo = stamp_logo(frame, free_rows=box.y, as_text=as_text)
        self.backdrop.show(frame)
        if has_logo != self._has_logo:
            self._has_logo = has_logo
            self.set_heading("" if has_logo else TITLE)

    def _say_where_continue_leads(self, frame: Frame, box: Region) -> None:
        """Write it beside the box, which would cover half of the view if it had to hold it."""
        place = elided(drawable(self._saves[0].place), max(1, frame.columns - box.right - 2))
        first_row = box.y + 1 + len(self.text.lines)
        frame.write(box.right, first_row, f" {place} ", colours.AMBER)

    def choices(self) -> Sequence[Choice]:
        choices = []

        def add(label: str, act: Handler) -> None:
            choices.append(Choice(label, act, stays=True))

        push = self.app.push_screen
        if self._saves:
            newest = self._saves[0]
            add("Continue", partial(self._resume, newest))
        add("New game", partial(self._start_campaign, 1))
        add("Choose a level", lambda: push(LevelSelect(self._scores(), self._start_campaign)))
        add(DESCENT, partial(self.shell.go_to, Descent()))
        add("Endless", self._start_endless)
        add(LESSONS, partial(self.shell.go_to, Lessons()))
        if len(self._saves) > 1:
            add("Load", self._list_saves)
        add("Your levels", lambda: push(OwnLevelsMenu(self.behind, self._ask_difficulty)))
        add("Level editor", lambda: push(OwnLevelsMenu(self.behind, None)))
        add("Enemy catalog", partial(self.shell.visit, Catalog(CATALOG)))
        add("Best times", lambda: push(best_times(self._scores(), self.behind)))
        add("Settings", lambda: push(SettingsMenu(self.behind)))
        add("Help", lambda: push(HelpMenu(self.behind)))
        add("Quit", self.shell.save_and_quit)
        return choices

    def _resume(self, save: Save) -> None:
        if save.run.mode == "descent":
            self.shell.go_to(Descent(save.path))
            return
        self.shell.go_to(Game(Session(save.run, save.world, loaded=True, route=save.route)))

    def _list_saves(self) -> None:
        choices = [
            Choice(_save_label(save), partial(self._resume, save), save.place)
            for save in self._saves
        ]
        self.app.push_screen(Menu("Load", choices, behind=self.behind))

    def _start_campaign(self, number: int) -> None:
        self._ask_difficulty(partial(self._new_session, "campaign", number))

    def _start_endless(self) -> None:
        self._ask_difficulty(partial(self._new_session, "endless", 1))

    def _new_session(self, mode: Mode, number: int, difficulty: str, seed: int) -> Session:
        level = numbered_level(mode, number, seed)
        run = new_run(mode, level, number=number, seed=seed, difficulty=difficulty)
        return Session.starting(run, level, self.environment.repertoire)

    def _ask_difficulty(self, new_session: SessionFactory) -> None:
        def start(difficulty: str) -> None:
            # The game replaces this screen, so any menu that still lies over it is closed first.
            while self.app.screen is not self:
                self.app.pop_screen()
            session = new_session(difficulty, random.randrange(SEEDS))
            self.shell.go_to(Game(session))

        choices = [
            Choice(name.title(), partial(start, name), DIFFICULTY_NOTES[name])
            for name in DIFFICULTIES
        ]
        normal = list(DIFFICULTIES).index("normal")
        self.app.push_screen(Menu("Difficulty", choices, behind=self.behind, first=normal))

    def _scores(self) -> Scores:
        """Read the scores. Whatever goes wrong becomes a notice in the menu that shows them."""
        try:
            scores, problems = load_scores()
        except StorageError as error:
            self.environment.notices.append(str(error))
            return Scores({})
        self.environment.notices += problems
        return scores


def _save_label(save: Save) -> str:
    if save.is_quick:
        return "Quick save"
    return time.strftime("%d %b %H:%M", time.localtime(save.written))
