"""Playing."""

from dataclasses import replace
from functools import partial

from app.input.controls import Controls
from app.input.keymap import PLAY_ACTIONS
from app.model.run import Run
from app.play.coach import prompt
from app.play.session import Session
from app.screens.menus.help import HelpMenu
from app.screens.menus.menu import Choice, Menu
from app.screens.menus.settings import SettingsMenu
from app.screens.play import endings
from app.screens.play.viewing import Hint, ViewingScreen
from app.storage import saves
from app.terminal.reports import Key, Mouse, Report
from core.base.clock import ticks
from core.command import IDLE
from core.render.image import colours
from core.world import Event, World

STAGING = ("spawn", "noise", "cloak", "god")
DEATH_PAUSE_TICKS = ticks(0.8)  # to see what happened, and to let go of the keys


class GameScreen(ViewingScreen):
    def __init__(self, session: Session, *, debug: bool = False) -> None:
        super().__init__(session.timeline, debug=debug)
        self.session = session
        self._killer: int | None = None
        self._ended_for = 0
        self._left = False

    def on_mount(self) -> None:
        self._let_go()
        self._arrive()
        if not self.shell.window_focused:
            self.call_later(self.pause)

    def on_screen_resume(self) -> None:
        self._let_go()

    def _let_go(self) -> None:
        environment, releases = self.environment, self.shell.connection.releases
        self.controls = Controls(environment.settings, environment.key_timing, releases=releases)

    def _arrive(self, *, autosave: bool = True) -> None:
        session, level = self.session, self.session.world.level
        self.timeline, self._ended_for, self.debugger.frozen = session.timeline, 0, False
        self.level_title, self.reveal = session.run.title(level), session.run.full_map
        self.messages.clear()
        self.messages.say(self.level_title, colours.AMBER)
        if level.hint and not session.world.tick:
            self.messages.say(level.hint)
        if autosave:
            session.autosave()
        self.redraw()

    def close(self) -> None:
        if not self._left:
            self._left = True
            self.session.close()
            self.environment.notices += self.session.problems

    def tick(self, now: float) -> list[Event]:
        if self.world.outcome != "playing":
            return []
        events = self.session.play(self.controls.command(now, self.world.player.kit))
        self._killer = next((e["enemy"] for e in events if e["kind"] == "player_died"), None)
        return events

    def advance(self, ticks: int, now: float) -> None:
        super().advance(ticks, now)
        while self.session.problems:
            self.messages.say(self.session.problems.pop(0), colours.RED)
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
        if self.debugger.frozen:
            return f"Frozen. {keymap.caption('freeze')}: play on from here"
        teaching = run.mode == "campaign" and run.number == 1
        carried = self.controls.brake and (teaching or self.environment.settings.walk == "latch")
        brake = f"Still moving. {keymap.caption(self.controls.brake)}: stop" if carried else ""
        return prompt(self.world, keymap, teaching=teaching) or brake

    def hints(self) -> list[Hint]:
        key = self.environment.keymap.caption
        if self.debugging:
            labels = {**{name: name for name in STAGING}, "ai-panel": "close", "help": "help"}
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
        if self.controls.releases != self.shell.connection.releases:
            self._let_go()
        if isinstance(report, Mouse):
            # Over the view the mouse is a gun; elsewhere its clicks are for the panels.
            over_view = not self.map_size and self.stage.viewport.region.contains(
                report.x, report.y
            )
            if over_view or report.kind == "up" or (report.kind == "move" and not self.debugging):
                self.controls.mouse(report, self.app.size.width)
            return over_view or report.kind == "move"
        if isinstance(report, Key):
            action = self.environment.keymap.action_for(report)
            if report.kind == "release":
                self.controls.release(report)
            elif action in PLAY_ACTIONS:
                self.controls.press(report, action, self.shell.now())
        return super().intercept(report)

    def perform(self, action: str) -> None:
        if action == "quick-save":
            self._quick_save()
        elif action == "quick-load":
            self._quick_load()
        elif action == "spawn" and self.debugging:
            types = self.world.level.types.values()
            choices = [
                Choice(k.name, partial(self._stage, f"spawn:{k.id}"), k.family) for k in types
            ]
            self.app.push_screen(Menu("Spawn at the crosshair", choices, behind=self.world))
        elif action in STAGING and self.debugging:
            self._stage(action)
        else:
            super().perform(action)
        if not self.debugging:
            self.debugger.frozen, self.debugger.speed, self.debugger.watching = False, 1.0, False

    def jump(self, position: int) -> None:
        """Past the end of the history, time goes on with whatever keys are down."""
        if position < self.timeline.position:
            self.session.forfeit_score()
        super().jump(position)
        for _ in range(position - self.timeline.end):
            self.announce(self.tick(self.shell.now()))

    def _stage(self, order: str) -> None:
        if self.world.outcome == "playing":
            self.announce(self.session.play(replace(IDLE, stage=order)))
            self.redraw()

    def _quick_save(self) -> None:
        if self.session.run.mode == "practice" or self.world.outcome != "playing":
            self.messages.say("There is nothing to save here")
        elif self.session.quick_save():
            self.messages.say("Saved", colours.GREEN)

    def _quick_load(self) -> None:
        found, problems = saves.find_saves(saves.QUICK)
        self.session.problems += problems
        if found and self.session.run.mode != "practice":
            self._enter(found[0].run, found[0].world, autosave=False)
            self.messages.say("Loaded", colours.GREEN)
        elif not problems:
            self.messages.say("There is no quick save to load here")

    def _enter(self, run: Run, world: World, *, autosave: bool = True) -> None:
        self.session.enter(run, world)
        self._arrive(autosave=autosave)

    def _retry(self) -> None:
        run = self.session.run_on_entry
        self._enter(run, run.begin(self.world.level))

    def _way_out(self) -> Choice:
        practice = self.session.run.mode == "practice"
        return Choice("Back to the catalog" if practice else "Title screen", self._go_back)

    def _go_back(self) -> None:
        from app.screens.menus.title import TitleScreen  # it starts games, so imports this

        self.close()
        if self.session.run.mode == "practice":
            self.leave()
        else:
            self.app.switch_screen(TitleScreen())

    def pause(self) -> None:
        push, world = self.app.push_screen, self.world
        choices = [
            Choice("Resume", lambda: None),
            Choice("Help", lambda: push(HelpMenu(world)), stays=True),
            Choice("Settings", lambda: push(SettingsMenu(world)), stays=True),
            Choice("Enemy catalog", partial(self.perform, "catalog"), stays=True),
            Choice("Quick save", self._quick_save),
            Choice("Quick load", self._quick_load),
            Choice("Restart level", self._retry),
            self._way_out(),
            Choice("Save and quit", self.shell.save_and_quit),
        ]
        if self.session.run.mode == "practice":
            choices = [
                choices[0],
                self._way_out(),
                Choice("Fight again", self._retry),
                *choices[1:3],
            ]
        push(Menu("Paused", choices, behind=world))

    def _mourn(self) -> None:
        can_load = self.session.run.mode != "practice" and bool(saves.find_saves(saves.QUICK)[0])
        choices = [
            Choice("Try again", self._retry),
            Choice("Rewind and see why (sets no score)", self._review),
            *[Choice("Quick load", self._quick_load)] * can_load,
            self._way_out(),
        ]
        body = endings.obituary(self.world, self._killer)
        self.app.push_screen(Menu("You died", choices, body=body, behind=self.world, escapes=False))

    def _review(self) -> None:
        if not self.debugging:
            self.perform("ai-panel")
        self.debugger.select(self._killer)
        self.jump(self.timeline.end - ticks(2))

    def _finish_level(self) -> None:
        run, world = self.session.run, self.world
        again = Choice("Play this level again", self._retry)
        if onward := run.onward(world):
            choices = [
                Choice("Next level", lambda: self._enter(onward[0], onward[0].begin(onward[1])))
            ]
            choices += [again, self._way_out()]
        elif run.mode == "campaign":
            ending = [self._way_out(), Choice("Quit", self.shell.save_and_quit)]
            won = Menu("Victory", ending, body=endings.victory(), behind=world, escapes=False)
            choices = [Choice("Go on", partial(self.app.push_screen, won)), again]
        else:
            choices = [self._way_out(), again]
        body = endings.summary(run, world, self.environment.notices)
        self.app.push_screen(
            Menu("Level complete", choices, body=body, behind=world, escapes=False)
        )
