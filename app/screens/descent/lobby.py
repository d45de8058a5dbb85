"""This menu leads into the Descent."""

from collections.abc import Callable, Sequence
from functools import partial

from app.descent.session import DescentSession
from app.descent.starting import random_course, resume_or_begin, runs_under_way
from app.descent.words import outcome_of
from app.model.descent.depths import bare_level
from app.model.descent.progress import DAILY_DIFFICULTY, course_of, daily_course, date_of
from app.play.places import Descent, Game, Title
from app.screens.base import BaseScreen
from app.screens.descent.game import DescentScreen
from app.screens.descent.lore import all_boons_and_curses
from app.screens.descent.summary import BestRuns
from app.screens.menus.menu import Choice, Menu
from app.storage.descent_table import load_table
from app.storage.files import StorageError
from app.storage.saves import Save
from core.behaviour import Repertoire
from core.catalog.difficulty import DIFFICULTIES
from core.simulation import new_world
from levels.descent import LAST_DEPTH
from widgets.base.text_panel import Line, paragraph

INVITATION = (
    f"{LAST_DEPTH} depths, never the same twice, and one life. After each, take a boon, and choose "
    "a way down: each has its reward, and its curse."
)
DIFFICULTY_NOTES = {
    "easy": "fewer, slower enemies",
    "normal": "as it was designed",
    "hard": "more, faster, tougher",
    "nightmare": "far more so",
}


def screen_for_descent(place: Descent, repertoire: Repertoire) -> BaseScreen:
    """Return the saved run's screen, or the menu, which says why if the run cannot go on."""
    if place.save is None:
        return Lobby(repertoire)
    try:
        return DescentScreen(DescentSession.resume(place.save, repertoire))
    except StorageError as error:
        return Lobby(repertoire, [str(error)])


class Lobby(Menu):
    """The first room of the day's run stands behind it."""

    NARROWEST = 60

    def __init__(self, repertoire: Repertoire, notices: Sequence[str] = ()) -> None:
        self._daily = daily_course()
        super().__init__("The Descent", behind=new_world(bare_level(self._daily.seed, 1)))
        self._repertoire = repertoire
        self._under_way, save_problems = runs_under_way(repertoire)
        self._table, table_problems = load_table()
        self.notices = [*save_problems, *table_problems, *notices]

    def body(self, width: int) -> Sequence[Line]:
        return paragraph(INVITATION, width)

    def choices(self) -> Sequence[Choice]:
        push = self.app.push_screen
        daily = partial(resume_or_begin, self._daily, DAILY_DIFFICULTY, self._repertoire)
        return [
            *map(self._continuing, self._under_way),
            Choice("New run", self._ask_difficulty, stays=True),
            Choice("Today's run", partial(self._play, daily), self._daily_note(), stays=True),
            Choice("Best runs", lambda: push(BestRuns(self.behind)), stays=True),
            Choice("Boons and curses", lambda: push(all_boons_and_curses(self.behind)), stays=True),
        ]

    def _continuing(self, save: Save) -> Choice:
        course = course_of(save.world)
        name = f"daily {date_of(course)}" if course.is_daily else save.run.difficulty
        resume = partial(DescentSession.resume, save.path, self._repertoire)
        note = f"depth {course.depth}, {name}"
        return Choice("Continue", partial(self._play, resume), note, stays=True)

    def _daily_note(self) -> str:
        tries = [run for run in self._table.best_first() if run.course.seed == self._daily.seed]
        if tries:
            return f"your best: {outcome_of(tries[0])}"
        return f"{date_of(self._daily)}, the same for everyone"

    def _ask_difficulty(self) -> None:
        choices = []
        for name in DIFFICULTIES:
            begin = partial(DescentSession.begin, random_course(), name, self._repertoire)
            choices.append(Choice(name.title(), partial(self._play, begin), DIFFICULTY_NOTES[name]))
        normal = list(DIFFICULTIES).index("normal")
        self.app.push_screen(Menu("Difficulty", choices, behind=self.behind, first=normal))

    def _play(self, open_session: Callable[[], DescentSession]) -> None:
        try:
            session = open_session()
        except StorageError as error:
            self.notices.append(str(error))
        else:
            self.shell.go_to(Game(session))

    def leave(self) -> None:
        if self.app.screen is self:
            self.shell.go_to(Title(left=Descent()))
