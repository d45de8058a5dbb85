"""Playing."""

from collections.abc import Callable
from functools import partial

from app.input.controls import Controls
from app.input.keymap import PLAY_ACTIONS, STAGING
from app.model.errors import ScriptError
from app.model.run import Run
from app.play.coach import prompt
from app.play.places import Title
from app.play.progress import finish_level
from app.play.session import Session
from app.screens.menus.help import HelpMenu
from app.screens.menus.menu import Choice, Menu, Question
from app.screens.menus.settings import SettingsMenu
from app.screens.play import endings
from app.screens.play.tally import Tally
from app.screens.play.viewing import Hint, ViewingScreen
from app.sound.music.tracks import track_for
from app.storage.saves import Save
from app.terminal.reports import Key, Mouse, Report
from core.base.clock import ticks
from core.command import IDLE, Command, Spawn
from core.level import Level
from core.render.image import colours
from levels.duel import is_decided
from widgets.base.text_panel import Line

DEATH_PAUSE_TICKS = ticks(0.8)  # to see what happened, and to let go of the keys


class GameScreen(ViewingScreen):
    def __init__(self, session: Session, *, debug: bool = False, from_editor: bool = False) -> None:
        super().__init__(session, debug=debug)
        self.session, self._from_editor = session, from_editor
        self._ended_for, self._has_seen_panel = 0, False

    @property
    def track(self) -> str:
        run = self.session.run
        return track_for(max(self.world.level.depth, run.number if run.pack else 1))

    def on_mount(self) -> None:
        self._let_go()
        self._arrive()
        if not self.shell.window_focused:
            self.call_later(self.pause)

    def on_screen_resume(self) -> None:
        self._let_go()

    def _let_go(self) -> None:
        self.controls = Controls(self.environment.settings, self.environment.key_timing)

    def _arrive(self) -> None:
        session, level = self.session, self.session.world.level
        self.viewer.waiting = session.world.tick > 0 and session.world.outcome == "playing"
        self._ended_for = 0
        self.viewer.begin_afresh()
        self.messages.say(session.title, colours.AMBER)
        if level.hint and not session.world.tick:
            self.messages.say(level.hint)
        session.autosave()
        self.redraw()

    def keep(self) -> None:
        self.session.autosave()

    def close(self) -> None:
        self.session.close()
        self._pass_on_problems()

    def _pass_on_problems(self) -> None:
        """To whichever screen comes next."""
        self.environment.notices += self.session.problems
        self.session.problems.clear()

    def command_at(self, now: float) -> Command:
        if (agent := self.session.agent) is None:
            return self.controls.command(now, self.world.player.kit)
        try:
            return agent.command(self.world)
        except ScriptError as error:
            self.viewer.halt(str(error))
            return IDLE

    def advance(self, ticks: int, now: float) -> None:
        super().advance(ticks, now)
        if self.session.watch and (fault := self.session.watch.look(now)):
            self.messages.say(fault, colours.RED, topic="file")
        outcome = self.world.outcome
        self._ended_for = (
            0 if outcome == "playing" or self.debugger.frozen else self._ended_for + ticks
        )
        if self._ended_for and outcome == "exit":
            self._finish_level()
        elif self._ended_for >= DEATH_PAUSE_TICKS:
            self._mourn()

    def prompt(self) -> str:
        run, keymap = self.session.run, self.environment.keymap
        if self.session.agent and not self.debugger.frozen:
            return ""
        if self.viewer.waiting:
            return "Move or fire to play on"
        if self.session.watch and self.session.watch.newer:
            return f"The level's file has changed. {keymap.caption('reload-level')}: reload it"
        if self.viewer.rerunning:
            return "Running the same inputs again"
        if self.world.level.watching and is_decided(self.world):
            return endings.duel_result(self.world)
        if self.debugger.frozen:
            return f"Frozen. {keymap.caption('freeze')}: play on from here"
        teaching = run.mode == "campaign" and run.number == 1
        carried = self.controls.brake and (teaching or self.environment.settings.walk == "latch")
        brake = f"Still moving. {keymap.caption(self.controls.brake)}: stop" if carried else ""
        self._has_seen_panel |= self.viewer.debugging
        lesson = prompt(self.world, keymap, teaching=teaching, has_seen_panel=self._has_seen_panel)
        return lesson or brake

    def hints(self) -> list[Hint]:
        return [("F5", "editor", "editor")] * self._from_editor + self._own_hints()

    def _own_hints(self) -> list[Hint]:
        key = self.environment.keymap.caption
        if self.viewer.debugging:
            labels = {"ai-panel": "close", "help": "help", **{name: name for name in STAGING}}
            return [*self.debugger_hints(), *((key(a), label, a) for a, label in labels.items())]
        labels = {
            "ai-panel": "AI",
            "catalog": "catalog",
            "map": "map",
            "help": "help",
            "pause": "menu",
        }
        return [
            (key("forward", "strafe-left", "back", "strafe-right"), "move", ""),
            (key("turn-left", "turn-right"), "turn", ""),
            (key("fire"), "fire", ""),
            *((key(action), label, action) for action, label in labels.items()),
            *((key(action), action, "") for action in ("use", "reload", "sprint")),
            (key("weapon1", "weapon7", joint="-"), "weapon", ""),
            (key("quit"), "save and quit", "quit"),
        ]

    def intercept(self, report: Report) -> bool:
        if isinstance(report, Mouse):
            # Over the view the mouse is a gun; elsewhere its clicks are for the panels.
            over_view = not self.viewer.map_size and self.stage.viewport.region.contains(
                report.x, report.y
            )
            if (
                over_view
                or report.kind == "up"
                or (report.kind == "move" and not self.viewer.debugging)
            ):
                self.controls.mouse(report, self.app.size.width)
                self.viewer.waiting &= report.kind != "down"
            return over_view or report.kind == "move"
        if isinstance(report, Key) and report.name == "f5" and self._from_editor:
            if report.kind == "press" and not self.shell.key_is_held:
                self._go_back()
            return True
        if isinstance(report, Key):
            action = self.environment.keymap.action_for(report)
            if report.kind == "release":
                self.controls.release(report)
            elif action in PLAY_ACTIONS:
                self.viewer.waiting = False
                self.controls.press(report, action, self.shell.now())
        return super().intercept(report)

    def perform(self, action: str) -> None:
        if action == "editor":
            self._go_back()
        elif action == "reload-level":
            if self.session.reload():
                self._arrive()
        elif action == "quick-save":
            self._quick_save()
        elif action == "quick-load":
            self._quick_load()
        elif action == "spawn" and self.viewer.can_stage:
            choices = [
                Choice(kind.name, partial(self.viewer.stage, Spawn(kind.id)), kind.family)
                for kind in self.world.types.values()
            ]
            self.app.push_screen(Menu("Spawn at the crosshair", choices, behind=self.world))
        else:
            self.viewer.waiting &= action != "freeze"
            super().perform(action)

    def _quick_save(self) -> None:
        if not self.session.can_save:
            self.messages.say("There is nothing to save here")
        elif self.session.quick_save():
            self.messages.say("Saved", colours.GREEN)

    def _quick_load(self, otherwise: Callable[[], object] = lambda: None) -> None:
        save = self.session.find_quick_save()
        if save is None:
            if not self.session.problems:
                self.messages.say("There is no quick save to load here")
        elif save.run.id == self.session.run.id:
            self._load(save)
        else:
            question = f"This game has no quick save. Load another game's? It is {save.place}."
            load = partial(self._load, save)
            self.app.push_screen(Question(question, "Load it", load, self.world, otherwise))

    def _load(self, save: Save) -> None:
        self.session.load(save)
        self._arrive()
        undo = f". {self.environment.keymap.caption('pause')} can undo it"
        self.messages.say(f"Loaded{undo if self.session.undoable else ''}", colours.GREEN)

    def _undo(self) -> None:
        self.session.undo()
        self._arrive()

    def _ask_to_restart(self) -> None:
        question = "Start this level again, with what you came in with?"
        self.app.push_screen(Question(question, "Restart", self._retry, self.world, self.pause))

    def _go_on(self, run: Run, level: Level) -> None:
        self.session.enter(run, run.begin(level, self.world.repertoire))
        self._arrive()

    def _retry(self) -> None:
        self.session.retry()
        self._arrive()

    def _way_out(self) -> Choice:
        if self.session.is_practice and self.app.screen_stack[1] is self:
            return Choice("Quit", self.shell.save_and_quit)
        back = f"Back to the {'editor' if self._from_editor else 'catalog'}"
        label = back if self.session.is_practice else "Title screen"
        return Choice(label, self._go_back)

    def _go_back(self) -> None:
        self.close()
        if self.session.is_practice:
            self.leave()
        else:
            self.shell.go_to(Title())

    def _quick_load_choice(self, otherwise: Callable[[], object] = lambda: None) -> list[Choice]:
        save = self.session.find_quick_save()
        load = partial(self._quick_load, otherwise)
        return [Choice("Quick load", load, save.place)] if save else []

    def pause(self) -> None:
        push, world, undoable = self.app.push_screen, self.world, self.session.undoable
        choices = [
            Choice("Resume", lambda: None),
            Choice("Help", lambda: push(HelpMenu(world)), stays=True),
            Choice("Settings", lambda: push(SettingsMenu(world)), stays=True),
            Choice("Enemy catalog", partial(self.perform, "catalog"), stays=True),
            Choice("Quick save", self._quick_save),
            *self._quick_load_choice(self.pause),
            Choice("Restart level", self._ask_to_restart),
            *([Choice(f"Undo the {undoable.by}", self._undo)] if undoable else []),
            self._way_out(),
            Choice("Save and quit", self.shell.save_and_quit),
        ]
        if self.session.is_practice:
            choices = [
                choices[0],
                self._way_out(),
                Choice("Fight again", self._retry),
                *choices[1:3],
            ]
        push(Menu("Paused", choices, behind=world))

    def _mourn(self) -> None:
        choices = [
            Choice("Try again", self._retry),
            Choice("Rewind and see why (sets no score)", self._review),
            *self._quick_load_choice(),
            self._way_out(),
        ]
        body = endings.obituary(self.world, self.session.killer)
        self.app.push_screen(Menu("You died", choices, body=body, behind=self.world, escapes=False))

    def _review(self) -> None:
        if not self.viewer.debugging:
            self.perform("ai-panel")
        if killer := self.session.killer:
            self.debugger.select(killer.id)
        self.viewer.jump(self.session.timeline.end - ticks(2))

    def _finish_level(self) -> None:
        finish, world = finish_level(self.session), self.world
        self._pass_on_problems()
        again = Choice("Play this level again", self._retry)
        run, series = self.session.run, self.session.run.series
        if finish.onward:
            go_on: Callable[[], object] = partial(self._go_on, *finish.onward)
            if series and (said := endings.interlude(series, run.number)):
                episode = series.episode_of(run.number)
                heading = episode.name if episode else ""
                go_on = partial(self._tell, heading, said, [Choice("Go on", go_on)])
            choices = [Choice("Next level", go_on), again, self._way_out()]
        elif series and finish.is_victory:
            said = endings.victory(series, run.earlier.adding(world))
            ending = [self._way_out(), Choice("Quit", self.shell.save_and_quit)]
            choices = [Choice("Go on", partial(self._tell, "Victory", said, ending)), again]
        else:
            choices = [self._way_out(), again]
        self.app.push_screen(Tally(run, world, finish, choices))

    def _tell(self, heading: str, said: list[Line], choices: list[Choice]) -> None:
        story = endings.Story(heading, choices, body=said, behind=self.world, escapes=False)
        self.app.push_screen(story)
