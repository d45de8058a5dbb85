"""Playing."""

from functools import partial

from app.input.controls import Controls
from app.input.keymap import FIRST_AND_LAST_WEAPON, PLAY_ACTIONS, STAGING
from app.model.errors import ScriptError
from app.play.coach import prompt
from app.play.session import Session
from app.screens.menus.menu import Choice, Menu
from app.screens.play import endings
from app.screens.play.game_menus import GameMenus
from app.screens.play.world_screen import Hint, WorldScreen
from app.sound.music.tracks import track_for
from app.terminal.reports import Key, Mouse, Report
from core.base.clock import ticks
from core.command import IDLE, Command, Spawn
from core.render.image import colours
from levels.duel import is_decided

DEATH_PAUSE_TICKS = ticks(0.8)  # to see what happened, and to let go of the keys


class GameScreen(WorldScreen):
    def __init__(self, session: Session, *, debug: bool = False, from_editor: bool = False) -> None:
        super().__init__(session, debug=debug)
        self.session, self._from_editor = session, from_editor
        self._ended_for, self._has_seen_panel = 0, False
        self._menus = GameMenus(self, session, self._arrive, from_editor=from_editor)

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
        self.viewer.reset()
        self.messages.say(session.title, colours.AMBER)
        if level.hint and not session.world.tick:
            self.messages.say(level.hint)
        session.autosave()
        self.redraw()

    def autosave(self) -> None:
        self.session.autosave()

    def close(self) -> None:
        self.session.close()
        self._menus.pass_on_problems()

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
        if self.session.watch and (fault := self.session.watch.poll(now)):
            self.messages.say(fault, colours.RED, topic="file")
        outcome = self.world.outcome
        self._ended_for = (
            0 if outcome == "playing" or self.debugger.frozen else self._ended_for + ticks
        )
        if self._ended_for and outcome == "exit":
            self._menus.celebrate()
        elif self._ended_for >= DEATH_PAUSE_TICKS:
            self._menus.mourn()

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
            (key(*FIRST_AND_LAST_WEAPON, joint="-"), "weapon", ""),
            (key("quit"), "save and quit", "quit"),
        ]

    def intercept(self, report: Report) -> bool:
        if isinstance(report, Mouse):
            # Over the view the mouse is a gun; elsewhere its clicks are for the panels.
            over_view = not self.viewer.map_size and self.panels.viewport.region.contains(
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
                self._menus.go_back()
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
            self._menus.go_back()
        elif action == "reload-level":
            if self.session.reload():
                self._arrive()
        elif action == "quick-save":
            self._menus.quick_save()
        elif action == "quick-load":
            self._menus.quick_load()
        elif action == "spawn" and self.viewer.can_stage:
            choices = [
                Choice(kind.name, partial(self.viewer.stage, Spawn(kind.id)), kind.family)
                for kind in self.world.types.values()
            ]
            self.app.push_screen(Menu("Spawn at the crosshair", choices, behind=self.world))
        else:
            self.viewer.waiting &= action != "freeze"
            super().perform(action)

    def pause(self) -> None:
        self._menus.pause()
