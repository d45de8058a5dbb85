"""The title screen, with the bot playing behind it."""

import random
import time
from collections.abc import Callable, Sequence
from functools import partial

from app.model.run import Mode, new_run, numbered_level
from app.play.places import Catalog, Game
from app.play.session import Session
from app.screens.menus.help import HelpMenu
from app.screens.menus.menu import Choice, Menu
from app.screens.menus.own_levels import Begin, OwnLevelsMenu
from app.screens.menus.records import LevelSelect, best_times
from app.screens.menus.settings import SettingsMenu
from app.storage.files import StorageError
from app.storage.saves import Save, find_saves
from app.storage.scores import Scores, load_scores
from core.base.clock import ticks
from core.behaviour import Repertoire
from core.bot import Bot
from core.catalog import CATALOG
from core.catalog.difficulty import DIFFICULTIES
from core.render.overlay.backdrops import stamp_title
from core.simulation import new_world, step
from levels.campaign import campaign_level

DEMO_LEVELS = (3, 12, 5, 16, 13, 8)
LONGEST_DEMO = ticks(60)
DIFFICULTY_NOTES = {
    "easy": "fewer, slower enemies",
    "normal": "as it was designed",
    "hard": "more, faster, tougher",
    "nightmare": "and they come back at once",
}


class TitleScreen(Menu):
    NARROWEST = 44

    def __init__(self, repertoire: Repertoire) -> None:
        super().__init__("", escapes=False)
        self._saves, self.notices = find_saves(repertoire=repertoire)
        self._demos = 0
        self._next_demo()

    def _next_demo(self) -> None:
        level = campaign_level(DEMO_LEVELS[self._demos % len(DEMO_LEVELS)])
        self._demo = self.behind = new_world(level, seed=self._demos, god=True)
        self._bot = Bot(self._demos)
        self._demos += 1

    def advance(self, ticks: int, now: float) -> None:
        for _ in range(ticks):
            step(self._demo, self._bot.command(self._demo))
        if self._demo.outcome != "playing" or self._demo.tick > LONGEST_DEMO:
            self._next_demo()

    def draw(self) -> None:
        if self.backdrop.place.area:
            frame = self.environment.renderer.view(self._demo, self.backdrop.raster, bare=True)
            stamp_title(
                frame, as_text=self.environment.maps_as_text or not self.environment.sprites
            )
            self.backdrop.show(frame)

    def choices(self) -> Sequence[Choice]:
        push, saves = self.app.push_screen, self._saves
        resume = [("Continue", partial(self._resume, save), save.place) for save in saves[:1]]
        rows: list[tuple[str, Callable[[], object], str]] = [
            *resume,
            ("New game", partial(self._start_level, 1), ""),
            ("Choose a level", lambda: push(LevelSelect(self._scores(), self._start_level)), ""),
            ("Endless", partial(self._ask_difficulty, partial(self._numbered, "endless", 1)), ""),
            *[("Load", self._list_saves, "")] * (len(saves) > 1),
            ("Your levels", lambda: push(OwnLevelsMenu(self.behind, self._ask_difficulty)), ""),
            ("Level editor", lambda: push(OwnLevelsMenu(self.behind, None)), ""),
            ("Enemy catalog", partial(self.shell.visit, Catalog(CATALOG)), ""),
            ("Best times", lambda: push(best_times(self._scores(), self.behind)), ""),
            ("Settings", lambda: push(SettingsMenu(self.behind)), ""),
            ("Help", lambda: push(HelpMenu(self.behind)), ""),
            ("Quit", self.shell.save_and_quit, ""),
        ]
        return [Choice(label, act, note, stays=True) for label, act, note in rows]

    def _resume(self, save: Save) -> None:
        self.shell.go_to(Game(Session(save.run, save.world, loaded=True)))

    def _list_saves(self) -> None:
        rows = [
            Choice(
                "Quick save"
                if s.is_quick
                else time.strftime("%d %b %H:%M", time.localtime(s.written)),
                partial(self._resume, s),
                s.place,
            )
            for s in self._saves
        ]
        self.app.push_screen(Menu("Load", rows, behind=self.behind))

    def _ask_difficulty(self, begin: Begin) -> None:
        def start(difficulty: str) -> None:
            while self.app.screen is not self:
                self.app.pop_screen()
            self.shell.go_to(Game(begin(difficulty, random.randrange(10**6))))

        rows = [
            Choice(name.title(), partial(start, name), DIFFICULTY_NOTES[name])
            for name in DIFFICULTIES
        ]
        self.app.push_screen(Menu("Difficulty", rows, behind=self.behind, first=1))

    def _numbered(self, mode: Mode, number: int, difficulty: str, seed: int) -> Session:
        level = numbered_level(mode, number, seed)
        run = new_run(mode, level, number=number, seed=seed, difficulty=difficulty)
        return Session.starting(run, level, self.environment.repertoire)

    def _scores(self) -> Scores:
        try:
            scores, problems = load_scores()
        except StorageError as error:
            scores, problems = Scores({}), [str(error)]
        self.environment.notices += problems
        return scores

    def _start_level(self, number: int) -> None:
        self._ask_difficulty(partial(self._numbered, "campaign", number))
