"""These menus interrupt a game: for a pause, a save or a load, a death, and the end of a level."""

import random
from collections.abc import Callable
from functools import partial

from app.model.run import SEEDS, Run, new_run, numbered_level
from app.play.cinema.cutscene import Cutscene
from app.play.cinema.ending_scenes import ending_scene
from app.play.cinema.roll_call import RollCall
from app.play.places import Title
from app.play.progress import Finish, finish_level
from app.play.session import Checkpoint, Session
from app.screens.base import Handler
from app.screens.menus.help import HelpMenu
from app.screens.menus.menu import Choice, Menu, Question, do_nothing
from app.screens.menus.settings import SettingsMenu
from app.screens.play import endings
from app.screens.play.death import DeathMenu
from app.screens.play.ending_scene import EndingScene
from app.screens.play.intermission import Intermission
from app.screens.play.roll_call import RollCallScreen
from app.screens.play.world_screen import WorldScreen
from app.storage.saves import Save
from core.base.clock import minutes_and_seconds, ticks
from core.level import Level
from core.render.image import colours
from levels.packs.pack import Pack

REVIEW_TICKS = ticks(2)  # "Rewind and see why" goes back this far before the death.


class GameMenus:
    """Opens each menu over a game's screen, and carries out what is chosen there."""

    def __init__(
        self,
        screen: WorldScreen,
        session: Session,
        on_new_world: Callable[[], None],
        *,
        from_editor: bool,
    ) -> None:
        """Call `on_new_world` whenever a choice has given the session another world."""
        self._screen = screen
        self._session = session
        self._on_new_world = on_new_world
        self._from_editor = from_editor

    def _open(self, menu: Menu) -> None:
        self._screen.app.push_screen(menu)

    def pass_on_problems(self) -> None:
        """Leave the session's problems for whichever screen comes next to show."""
        self._screen.environment.notices += self._session.problems
        self._session.problems.clear()

    def show_pause(self) -> None:
        world = self._session.world
        resume = Choice("Resume", do_nothing)
        help_and_settings = [
            Choice("Help", lambda: self._open(HelpMenu(world)), stays=True),
            Choice("Settings", lambda: self._open(SettingsMenu(world)), stays=True),
        ]
        if self._session.is_practice:
            again = Choice("Fight again", self._retry)
            choices = [resume, self._leave_choice(), again, *help_and_settings]
        else:
            choices = [resume, *help_and_settings, *self._full_game_choices()]
        self._open(Menu("Paused", choices, behind=world))

    def _full_game_choices(self) -> list[Choice]:
        """Return the pause menu's choices that a practice fight does without."""
        choices = [
            Choice("Enemy catalog", partial(self._screen.perform, "catalog"), stays=True),
            Choice("Quick save", self.quick_save),
            *self._quick_load_choices(offers_another_game=True),
            Choice("Restart level", self._ask_to_restart),
        ]
        if undoable := self._session.undoable:
            choices.append(Choice(f"Undo the {undoable.by}", self._undo))
        choices.append(self._leave_choice())
        choices.append(Choice("Save and quit", self._screen.shell.save_and_quit))
        return choices

    def _leave_choice(self) -> Choice:
        """Return the choice that leads back to wherever this game was started."""
        if not self._session.is_practice:
            return Choice("Title screen", self.go_back)
        # Textual keeps an empty screen of its own at the bottom of the stack.
        is_first_screen = self._screen.app.screen_stack[1] is self._screen
        if is_first_screen:
            return Choice("Quit", self._screen.shell.save_and_quit)
        origin = "editor" if self._from_editor else "catalog"
        return Choice(f"Back to the {origin}", self.go_back)

    def go_back(self) -> None:
        """Close the game, and return to the editor, the catalog or the title screen."""
        self._screen.close()
        if self._session.is_practice:
            self._screen.leave()
        else:
            self._screen.shell.go_to(Title())

    def quick_save(self) -> None:
        if not self._session.can_save:
            self._screen.messages.say("There is nothing to save here")
        elif self._session.quick_save():
            self._screen.messages.say("Saved", colours.GREEN)

    def quick_load(self, if_declined: Handler = do_nothing) -> None:
        """Load this game's quick save. Another game's is loaded only after a question."""
        save = self._session.find_quick_save()
        if save is None:
            if not self._session.problems:
                self._screen.messages.say("There is no quick save to load here")
        elif save.run.id == self._session.run.id:
            self._load(save)
        else:
            question = f"This game has no quick save. Load another game's? It is {save.place}."
            load = partial(self._load, save)
            self._open(Question(question, "Load it", load, self._session.world, if_declined))

    def _quick_load_choices(self, *, offers_another_game: bool) -> list[Choice]:
        """Return the choice of a quick load, or an empty list if there is none to offer."""
        save = self._session.find_quick_save()
        if save is None:
            return []
        if save.run.id == self._session.run.id:
            return [Choice("Quick load", self.quick_load, save.place)]
        if not offers_another_game:
            return []
        return [Choice("Load another game's quick save", partial(self.quick_load, self.show_pause))]

    def _load(self, save: Save) -> None:
        self._session.load(save)
        self._on_new_world()
        message = "Loaded"
        if self._session.undoable:
            message += f". {self._screen.environment.keymap.caption('pause')} can undo it"
        self._screen.messages.say(message, colours.GREEN)

    def _undo(self) -> None:
        self._session.undo()
        self._on_new_world()

    def _ask_to_restart(self) -> None:
        question = "Start this level again, with what you came in with?"
        self._open(Question(question, "Restart", self._retry, self._session.world, self.show_pause))

    def _retry(self) -> None:
        self._session.retry()
        self._on_new_world()

    def _retry_from(self, checkpoint: Checkpoint) -> None:
        self._session.retry_from(checkpoint)
        self._on_new_world()

    def _retry_choices(self) -> list[Choice]:
        checkpoint = self._session.checkpoint
        if checkpoint is None:
            return [Choice("Try again", self._retry)]
        note = f"from the checkpoint at {minutes_and_seconds(checkpoint.world.tick)}"
        return [
            Choice("Try again", partial(self._retry_from, checkpoint), note),
            Choice("Start the level again", self._retry),
        ]

    def _endless_choices(self) -> list[Choice]:
        """An endless run has no end but death, so what comes first is another run."""
        depth = self._session.run.number
        return [
            Choice("New run, on new levels", self._begin_endless_run),
            Choice(f"Go back to the start of depth {depth}", self._retry),
        ]

    def _begin_endless_run(self) -> None:
        seed = random.randrange(SEEDS)
        level = numbered_level("endless", 1, seed)
        difficulty = self._session.run.difficulty
        self._enter_level(new_run("endless", level, seed=seed, difficulty=difficulty), level)

    def show_death(self) -> None:
        run = self._session.run
        is_endless = run.mode == "endless"
        heading = f"You died on depth {run.number}" if is_endless else "You died"
        choices = [
            *(self._endless_choices() if is_endless else self._retry_choices()),
            Choice("Rewind and see why (sets no score)", self._review_death),
            *self._quick_load_choices(offers_another_game=False),
            self._leave_choice(),
        ]
        self._open(DeathMenu(self._session.world, choices, heading))

    def _review_death(self) -> None:
        killer = self._session.world.killer
        self._screen.viewer.jump(self._session.timeline.end - REVIEW_TICKS)
        self._screen.open_ai_panel()
        if killer:
            self._screen.debugger.select(killer.id)

    def show_intermission(self) -> None:
        finish = finish_level(self._session)
        self.pass_on_problems()
        again = Choice("Play this level again", self._retry)
        choices = [self._onward_choice(finish), again]
        if finish.next_level:
            choices.append(self._leave_choice())
        self._open(Intermission(self._session, finish, choices))

    def _onward_choice(self, finish: Finish) -> Choice:
        """Return the way on from a finished level: the next one, the victory, or the way out."""
        series = self._session.run.series
        if finish.next_level:
            return Choice("Next level", partial(self._go_on, *finish.next_level))
        if series and finish.is_victory:
            return Choice("Go on", partial(self._show_last_ending, series))
        return self._leave_choice()

    def _go_on(self, next_run: Run, next_level: Level) -> None:
        """Enter the next level, after the episode's ending if this level closed one."""
        enter = partial(self._enter_level, next_run, next_level)
        run = self._session.run
        series = run.series
        episode = series.episode_of(run.number) if series else None
        if not (series and episode and endings.ending_text(series, run.number)):
            enter()
            return
        following = series.episode_of(next_run.number)
        onward = Choice("Go on", enter, f"Next: {following.name}" if following else "")
        self._open(EndingScene(episode.name, self._ending_scene(series), [onward]))

    def _ending_scene(self, pack: Pack) -> Cutscene:
        session = self._session
        text = endings.ending_text(pack, session.run.number)
        return ending_scene(session.run, session.world, session.route, text)

    def _show_last_ending(self, pack: Pack) -> None:
        """Play the pack's ending. The roll call follows it, and then the totals."""
        scene = self._ending_scene(pack)
        victory = partial(self._show_victory, pack, scene)
        roll_call = RollCallScreen(RollCall(pack, self._session.world.repertoire), victory)
        onward = Choice("Go on", partial(self._screen.app.push_screen, roll_call))
        self._open(EndingScene(pack.about.name, scene, [onward]))

    def _show_victory(self, pack: Pack, scene: Cutscene) -> None:
        totals = self._session.run.earlier.adding(self._session.world)
        text = endings.victory_text(pack, totals)
        choices = [self._leave_choice(), Choice("Quit", self._screen.shell.save_and_quit)]
        self._open(
            endings.Victory("Victory", choices, body=text, behind=scene.world, escapes=False)
        )

    def _enter_level(self, run: Run, level: Level) -> None:
        self._session.enter(run, run.begin(level, self._session.world.repertoire))
        self._on_new_world()
