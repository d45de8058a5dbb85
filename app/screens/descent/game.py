"""This is the screen on which a run of the Descent is played."""

from app.descent.session import DescentSession
from app.descent.starting import random_course
from app.descent.words import share_line
from app.play.places import Descent, Game, Place, Title
from app.play.session import Session
from app.screens.base import Handlers
from app.screens.descent.choosing import ChoosingScreen
from app.screens.descent.lore import what_you_hold
from app.screens.descent.summary import RunSummary
from app.screens.menus.help import HelpMenu
from app.screens.menus.menu import Choice, Menu, Question, do_nothing
from app.screens.menus.settings import SettingsMenu
from app.screens.play.game import DEATH_PAUSE_TICKS, GameScreen
from core.catalog.descent.course import Step
from core.render.image import colours

NO_SECOND_CHANCES = "The Descent saves itself as you play, and has no quick load"


class DescentScreen(GameScreen):
    def __init__(self, session: Session, *, debug: bool = False) -> None:
        assert isinstance(session, DescentSession)
        super().__init__(session, debug=debug)
        self._descent = session

    def _enter_world(self) -> None:
        super()._enter_world()
        if curse := self._descent.course.curse:
            self.messages.say(f"{curse.name}: {curse.text}", colours.VIOLET)
        steps = self._descent.course.steps
        if steps and any(boon.perks.keg_seconds for boon in steps[-1].boons):
            key = self.environment.keymap.caption("use")
            self.messages.say(f"{key} sets down a keg", colours.CYAN)

    def handlers(self) -> Handlers:
        def refuse() -> None:
            self.messages.say(NO_SECOND_CHANCES)

        return {**super().handlers(), "quick-save": refuse, "quick-load": refuse}

    def watch_for_ending(self, ticks: int) -> None:
        """Open the cards after an exit, and the summary once the run is over."""
        outcome = self.world.outcome
        is_over = self._descent.result is not None
        if not is_over and (outcome == "playing" or self.debugger.frozen):
            return
        self._ticks_since_end += ticks
        if not is_over:
            self.app.push_screen(ChoosingScreen(self._descent, self._go_down, self.pause))
        elif outcome != "dead" or self._ticks_since_end >= DEATH_PAUSE_TICKS:
            self._show_summary()

    def _go_down(self, step: Step) -> None:
        self._descent.descend(step)
        self._enter_world()

    def pause(self) -> None:
        if self._descent.result:
            return
        world = self.world
        course = self._descent.course
        push = self.app.push_screen
        choices = [Choice("Resume", do_nothing)]
        if course.steps:
            label = "Your boons and your curse"
            choices.append(Choice(label, lambda: push(what_you_hold(course, world)), stays=True))
        choices += [
            Choice("Help", lambda: push(HelpMenu(world)), stays=True),
            Choice("Settings", lambda: push(SettingsMenu(world)), stays=True),
            Choice("Enemy catalog", lambda: self.perform("catalog"), stays=True),
            Choice("Give up this run", self._ask_to_give_up),
            Choice("Title screen", lambda: self._leave_for(Title())),
            Choice("Save and quit", self.shell.save_and_quit),
        ]
        push(Menu("Paused", choices, behind=world))

    def _ask_to_give_up(self) -> None:
        question = "End this run here? It goes into your table, and cannot be continued."
        give_up = self._descent.give_up
        self.app.push_screen(Question(question, "Give up", give_up, self.world, self.pause))

    def _show_summary(self) -> None:
        result = self._descent.result
        assert result is not None
        self.close()
        ways_on = [
            Choice("New run", self._begin_again),
            Choice("Leave", lambda: self._leave_for(Descent())),
        ]
        self.app.push_screen(RunSummary(result, self.world, ways_on))

    def _begin_again(self) -> None:
        difficulty = self._descent.run.difficulty
        session = DescentSession.begin(random_course(), difficulty, self.world.repertoire)
        self._leave_for(Game(session))

    def _leave_for(self, place: Place) -> None:
        self.close()
        self.shell.go_to(place)

    def close(self) -> None:
        super().close()
        result = self._descent.result
        if result and result.course.is_daily:
            self.environment.parting_lines.append(share_line(result))
