"""This is the screen on which the game is played."""

from functools import partial

from app.input.controls import Controls
from app.input.keymap import ACTIONS, PLAY_ACTIONS
from app.model.errors import ScriptError
from app.play.coach import prompt
from app.play.fair_play import may_go_ahead
from app.play.race import Race
from app.play.session import Session
from app.screens.base import Handlers, Hint
from app.screens.menus.menu import Choice, Menu
from app.screens.play.endings import duel_result
from app.screens.play.game_menus import GameMenus
from app.screens.play.hints import playing_hints, playing_panel_hints, watching_hints
from app.screens.play.world_screen import WorldScreen
from app.sound.music.tracks import track_for
from app.terminal.reports import Key, Mouse, Report
from core.base.clock import ticks
from core.bot.guide import Objective
from core.command import IDLE, Command, Spawn
from core.play.goals import enemies_left
from core.render.image import colours
from core.render.scene.figure import Figure
from levels.duel import is_decided

# The menu waits this long after a death, so the player sees the killer and lets go of the keys.
DEATH_PAUSE_TICKS = ticks(1.6)
EDITOR_HINT = Hint("F5", "editor", "editor")


class GameScreen(WorldScreen):
    """It turns keys and the mouse into commands, and opens a menu when the level ends."""

    def __init__(
        self,
        session: Session,
        *,
        debug: bool = False,
        from_editor: bool = False,
        practice_fight: bool = False,
    ) -> None:
        super().__init__(session, debug=debug)
        self.session = session
        self._from_editor = from_editor
        self._is_practice_fight = practice_fight
        self._ticks_since_end = 0
        self._has_seen_panel = debug
        self._race: Race | None = None  # The ghost is read only once it is wanted.
        self._race_news = ""
        self._is_repeat = False  # The latest input was only a key that is repeating.
        self._menus = GameMenus(self, session, self._enter_world, from_editor=from_editor)

    @property
    def track(self) -> str:
        run = self.session.run
        # A pack's levels often set no depth, and their numbers still give each its own music.
        number = run.number if run.pack else 1
        return track_for(max(self.world.level.depth, number))

    def on_mount(self) -> None:
        self.release_keys()
        self._enter_world()
        if not self.shell.window_focused:
            self.call_later(self.pause)

    def on_screen_resume(self) -> None:
        self.release_keys()

    def release_keys(self) -> None:
        """Forget which keys are down, because their releases may have gone to a menu."""
        self.controls = Controls(self.environment.settings, self.environment.key_timing)

    def _enter_world(self) -> None:
        """Start showing the session's world, after a new level, a restart, a load or an undo."""
        world = self.session.world
        is_under_way = world.tick > 0
        may_start_in_a_fight = is_under_way or self._is_practice_fight
        self.viewer.waiting = may_start_in_a_fight and world.outcome == "playing"
        self._ticks_since_end = 0
        self._race = None
        self._race_news = ""
        self.end_tour()
        self.viewer.reset()
        self._update_classes()
        self.messages.say(self.session.title, colours.AMBER)
        if world.level.hint and not is_under_way:
            self.messages.say(world.level.hint)
        self.session.autosave()
        self.redraw()

    def autosave(self) -> None:
        self.session.autosave()

    def close(self) -> None:
        self.session.close()
        self._menus.pass_on_problems()

    def command_at(self, now: float) -> Command:
        agent = self.session.agent
        if agent is None:
            return self.controls.command(now, self.world.player.kit)
        try:
            return agent.command(self.world)
        except ScriptError as error:
            self.viewer.halt(str(error))
            return IDLE

    def advance(self, ticks: int, now: float) -> None:
        super().advance(ticks, now)
        if self.session.watch and (error := self.session.watch.poll(now)):
            self.messages.say(error, colours.RED, topic="file")
        self._follow_race()
        self.watch_for_ending(ticks)

    def _follow_race(self) -> None:
        """If the player wants a ghost, say when it sets off and when it reaches the exit."""
        if not self.environment.settings.ghost:
            self._race = None
            return
        self._race = self._race or Race.for_session(self.session)
        news = self._race.news(self.world)
        if news != self._race_news:
            self._race_news = news
            self.messages.say(news, colours.CYAN, topic="race")

    def extras(self) -> list[Figure]:
        return self._race.figures(self.world) if self._race else []

    def watch_for_ending(self, ticks: int) -> None:
        """Open the menu that follows an exit or a death, when it is due."""
        outcome = self.world.outcome
        if outcome == "playing" or self.debugger.frozen:
            self._ticks_since_end = 0
            return
        self._ticks_since_end += ticks
        if outcome == "exit" and self._ticks_since_end > 0:
            self._menus.show_intermission()
        elif self._ticks_since_end >= DEATH_PAUSE_TICKS:
            self._menus.show_death()

    def prompt(self) -> str:
        key = self.environment.keymap.caption
        if self.session.agent and not self.debugger.frozen:
            return ""
        if self.viewer.waiting:
            return "Move or fire to play on" if self.world.tick else "Move or fire to begin"
        if self.session.watch and self.session.watch.newer:
            cost = " (sets no score)" if self.session.is_scored else ""
            return f"The level's file has changed. {key('reload-level')}: reload it{cost}"
        if self.viewer.rerunning:
            return "Running the same inputs again"
        if self.world.level.watching and is_decided(self.world):
            return duel_result(self.world)
        if self.debugger.frozen:
            return f"Frozen. {key('freeze')}: play on from here"
        if self._has_won_practice:
            return f"You won! {key('pause')}: fight again, or leave"
        return self._lesson() or self._how_to_stop()

    @property
    def _has_won_practice(self) -> bool:
        world = self.world
        return self._is_practice_fight and world.outcome == "playing" and not enemies_left(world)

    def find_goal(self) -> Objective:
        if self._has_won_practice:
            return Objective(f"Won, with {self.world.player.kit.hp} HP left")
        return super().find_goal()

    @property
    def _is_teaching(self) -> bool:
        run = self.session.run
        return run.mode == "campaign" and run.number == 1

    def _lesson(self) -> str:
        return prompt(
            self.world,
            self.environment.keymap,
            teaching=self._is_teaching,
            has_seen_panel=self._has_seen_panel,
        )

    def _how_to_stop(self) -> str:
        """Name the key that ends a walk which is carrying on with no key held."""
        is_latched = self.environment.settings.walk == "latch"
        if self.controls.brake and (self._is_teaching or is_latched):
            return f"Still moving. {self.environment.keymap.caption(self.controls.brake)}: stop"
        return ""

    def hints(self) -> list[Hint]:
        keymap = self.environment.keymap
        if self.viewer.debugging:
            hints = playing_panel_hints(keymap, self.debugger)
        elif self.session.agent:
            hints = watching_hints(keymap)
        else:
            hints = playing_hints(keymap)
        return [EDITOR_HINT, *hints] if self._from_editor else hints

    def intercept(self, report: Report) -> bool:
        # Without releases, a key's first repeat looks like a second tap, and must count as one.
        self._is_repeat = isinstance(report, Key) and self.shell.key_is_held
        if isinstance(report, Mouse):
            return self._take_mouse(report)
        if isinstance(report, Key):
            if report.name == "f5" and self._from_editor:
                # The F5 that started this game from the editor may still be down.
                if report.kind == "press" and not self.shell.key_is_held:
                    self._menus.go_back()
                return True
            self._take_key(report)
        return super().intercept(report)

    def _take_mouse(self, mouse: Mouse) -> bool:
        """Aim and fire over the view. Elsewhere, return False to leave a click to the panels."""
        is_over_picture = self.panels.viewport.region.contains(mouse.x, mouse.y)
        is_over_card = self.tour.is_touring and self.tour.card.region.contains(mouse.x, mouse.y)
        is_over_view = is_over_picture and not (self.viewer.map_size or is_over_card)
        is_move = mouse.kind == "move"
        # With the AI panel open, the pointer must be able to cross it without turning the view.
        turns_view = is_move and not self.viewer.debugging
        if is_over_view or turns_view or mouse.kind == "up":
            self.controls.mouse(mouse, self.app.size.width)
            if mouse.kind == "down":
                self.viewer.waiting = False
                self.end_tour()
        return is_over_view or is_move

    def _take_key(self, key: Key) -> None:
        action = self.environment.keymap.action_for(key)
        if key.kind == "release":
            self.controls.release(key)
        elif action in PLAY_ACTIONS:
            self.viewer.waiting = False
            self.controls.press(key, action, self.shell.now())

    def handlers(self) -> Handlers:
        return {
            **super().handlers(),
            "editor": self._menus.go_back,
            "reload-level": self._reload_level,
            "quick-save": self._menus.quick_save,
            "quick-load": self._menus.quick_load,
            "spawn": self._open_spawn_menu,
        }

    def perform(self, action: str) -> None:
        key = self.environment.keymap.caption(action) if action in ACTIONS else ""
        if not may_go_ahead(self.viewer, self.session, action, key, is_held=self._is_repeat):
            self.end_tour()  # No message shows during the tour.
            self.redraw()
            return
        if action == "freeze":
            self.viewer.waiting = False
        elif action == "ai-panel":
            self._has_seen_panel = True
        super().perform(action)

    def _reload_level(self) -> None:
        if self.session.reload():
            self._enter_world()

    def _open_spawn_menu(self) -> None:
        if not self.viewer.can_stage:
            return
        choices = [
            Choice(kind.name, partial(self.viewer.stage, Spawn(kind.id)), kind.family)
            for kind in self.world.types.values()
        ]
        self.app.push_screen(Menu("Spawn at the crosshair", choices, behind=self.world))

    def pause(self) -> None:
        self._menus.show_pause()
