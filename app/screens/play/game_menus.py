"""Where a game can turn: pausing, saving and loading, dying, and the end of a level."""

from collections.abc import Callable
from functools import partial

from app.model.run import Run
from app.play.places import Title
from app.play.progress import finish_level
from app.play.session import Session
from app.screens.menus.help import HelpMenu
from app.screens.menus.menu import Choice, Menu, Question
from app.screens.menus.settings import SettingsMenu
from app.screens.play import endings
from app.screens.play.intermission import Intermission
from app.screens.play.world_screen import WorldScreen
from app.storage.saves import Save
from core.base.clock import ticks
from core.level import Level
from core.render.image import colours
from widgets.base.text_panel import Line


class GameMenus:
    def __init__(
        self,
        screen: WorldScreen,
        session: Session,
        arrive: Callable[[], None],
        *,
        from_editor: bool,
    ) -> None:
        """`arrive` is called whenever the session has been given another world."""
        self._screen, self._session = screen, session
        self._arrive, self._from_editor = arrive, from_editor

    def pass_on_problems(self) -> None:
        """To whichever screen comes next."""
        self._screen.environment.notices += self._session.problems
        self._session.problems.clear()

    def quick_save(self) -> None:
        if not self._session.can_save:
            self._screen.messages.say("There is nothing to save here")
        elif self._session.quick_save():
            self._screen.messages.say("Saved", colours.GREEN)

    def quick_load(self, otherwise: Callable[[], object] = lambda: None) -> None:
        save = self._session.find_quick_save()
        if save is None:
            if not self._session.problems:
                self._screen.messages.say("There is no quick save to load here")
        elif save.run.id == self._session.run.id:
            self._load(save)
        else:
            question = f"This game has no quick save. Load another game's? It is {save.place}."
            load = partial(self._load, save)
            self._screen.app.push_screen(
                Question(question, "Load it", load, self._session.world, otherwise)
            )

    def _load(self, save: Save) -> None:
        self._session.load(save)
        self._arrive()
        undo = f". {self._screen.environment.keymap.caption('pause')} can undo it"
        self._screen.messages.say(f"Loaded{undo if self._session.undoable else ''}", colours.GREEN)

    def _undo(self) -> None:
        self._session.undo()
        self._arrive()

    def _ask_to_restart(self) -> None:
        question = "Start this level again, with what you came in with?"
        self._screen.app.push_screen(
            Question(question, "Restart", self._retry, self._session.world, self.pause)
        )

    def _go_on(self, run: Run, level: Level) -> None:
        self._session.enter(run, run.begin(level, self._session.world.repertoire))
        self._arrive()

    def _retry(self) -> None:
        self._session.retry()
        self._arrive()

    def _way_out(self) -> Choice:
        if self._session.is_practice and self._screen.app.screen_stack[1] is self._screen:
            return Choice("Quit", self._screen.shell.save_and_quit)
        back = f"Back to the {'editor' if self._from_editor else 'catalog'}"
        label = back if self._session.is_practice else "Title screen"
        return Choice(label, self.go_back)

    def go_back(self) -> None:
        self._screen.close()
        if self._session.is_practice:
            self._screen.leave()
        else:
            self._screen.shell.go_to(Title())

    def _quick_load_choice(self, otherwise: Callable[[], object] = lambda: None) -> list[Choice]:
        save = self._session.find_quick_save()
        load = partial(self.quick_load, otherwise)
        return [Choice("Quick load", load, save.place)] if save else []

    def pause(self) -> None:
        push, world, undoable = (
            self._screen.app.push_screen,
            self._session.world,
            self._session.undoable,
        )
        choices = [
            Choice("Resume", lambda: None),
            Choice("Help", lambda: push(HelpMenu(world)), stays=True),
            Choice("Settings", lambda: push(SettingsMenu(world)), stays=True),
            Choice("Enemy catalog", partial(self._screen.perform, "catalog"), stays=True),
            Choice("Quick save", self.quick_save),
            *self._quick_load_choice(self.pause),
            Choice("Restart level", self._ask_to_restart),
            *([Choice(f"Undo the {undoable.by}", self._undo)] if undoable else []),
            self._way_out(),
            Choice("Save and quit", self._screen.shell.save_and_quit),
        ]
        if self._session.is_practice:
            choices = [
                choices[0],
                self._way_out(),
                Choice("Fight again", self._retry),
                *choices[1:3],
            ]
        push(Menu("Paused", choices, behind=world))

    def mourn(self) -> None:
        choices = [
            Choice("Try again", self._retry),
            Choice("Rewind and see why (sets no score)", self._review),
            *self._quick_load_choice(),
            self._way_out(),
        ]
        body = endings.obituary(self._session.world, self._session.killer)
        self._screen.app.push_screen(
            Menu("You died", choices, body=body, behind=self._session.world, escapes=False)
        )

    def _review(self) -> None:
        if not self._screen.viewer.debugging:
            self._screen.perform("ai-panel")
        if killer := self._session.killer:
            self._screen.debugger.select(killer.id)
        self._screen.viewer.jump(self._session.timeline.end - ticks(2))

    def celebrate(self) -> None:
        finish, world = finish_level(self._session), self._session.world
        self.pass_on_problems()
        again = Choice("Play this level again", self._retry)
        run, series = self._session.run, self._session.run.series
        if finish.next_level:
            go_on: Callable[[], object] = partial(self._go_on, *finish.next_level)
            if series and (said := endings.interlude(series, run.number)):
                episode = series.episode_of(run.number)
                heading = episode.name if episode else ""
                go_on = partial(self._tell, heading, said, [Choice("Go on", go_on)])
            choices = [Choice("Next level", go_on), again, self._way_out()]
        elif series and finish.is_victory:
            said = endings.victory(series, run.earlier.adding(world))
            ending = [self._way_out(), Choice("Quit", self._screen.shell.save_and_quit)]
            choices = [Choice("Go on", partial(self._tell, "Victory", said, ending)), again]
        else:
            choices = [self._way_out(), again]
        self._screen.app.push_screen(Intermission(run, world, finish, choices))

    def _tell(self, heading: str, said: list[Line], choices: list[Choice]) -> None:
        story = endings.Story(
            heading, choices, body=said, behind=self._session.world, escapes=False
        )
        self._screen.app.push_screen(story)
