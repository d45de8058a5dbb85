"""A world on screen with the AI panel at hand. Playing and watching a replay both build on it."""

import textwrap

from textual import events
from textual.app import ComposeResult

from app.input.keymap import GENERAL_ACTIONS, PANEL_ACTIONS
from app.play.debugger import Debugger
from app.play.messages import Messages
from app.screens.base import BaseScreen
from app.screens.menus.help import HelpMenu
from app.screens.menus.layers import LayersMenu
from app.screens.play.stage import Scene, Stage
from app.terminal.reports import Focus, Key, Report
from core.base.clock import TICK, TICKS_PER_SECOND
from core.bot.guide import objective
from core.history.timeline import Timeline
from core.render.image import colours
from core.render.image.frame import Frame
from core.world import Event, World
from widgets.base.picture import Picture
from widgets.base.too_small import TooSmall

# Ticks between refreshes. Text costs far more than pictures, and nobody reads at sixty a second.
PANEL_TICKS, SMALL_MAP_TICKS, GOAL_TICKS = 10, 6, 20
CELLS_PER_GOAL_TICK = 300  # finding the way can flood the map, so a huge one is asked less often
LONGEST_CATCH_UP = 0.06  # seconds
JUMPS = {"step-back": -1, "step": 1, "rewind": -TICKS_PER_SECOND, "skip": TICKS_PER_SECOND}
Hint = tuple[str, str, str]


class ViewingScreen(BaseScreen):
    FASTEST = 1.0
    AUTO_FOCUS = None

    def __init__(self, timeline: Timeline, *, debug: bool) -> None:
        super().__init__()
        self.timeline = timeline
        self.stage, self.debugger, self.messages = Stage(), Debugger(), Messages()
        self.debugging, self.map_size = debug, 0  # 1 fills the view, and 2 the screen
        self.level_title, self.reveal = "", False
        self._too_small = TooSmall().add_class("floating")
        self._goal = objective(timeline.world)
        self._waits = dict.fromkeys(("panels", "maps", "goal"), 0)
        self._drawn: object = None

    @property
    def world(self) -> World:
        return self.timeline.world

    def tick(self, now: float) -> list[Event]:
        """Move the world on by one tick."""
        raise NotImplementedError

    def pause(self) -> None:
        raise NotImplementedError

    def hints(self) -> list[Hint]:
        raise NotImplementedError

    def prompt(self) -> str:
        return ""

    def compose(self) -> ComposeResult:
        yield from (self.stage, self._too_small)

    def on_mount(self) -> None:
        self._arrange()

    def on_resize(self) -> None:
        self._too_small.check(self.app.size)
        self.redraw()

    def on_screen_resume(self) -> None:
        self.on_resize()

    def _arrange(self) -> None:
        self.set_class(self.debugging, "-debugging")
        self.set_class(self.map_size > 0, "-map")
        self.set_class(self.map_size > 1, "-only-map")
        self.call_after_refresh(self.redraw)

    def redraw(self) -> None:
        self._waits, self._drawn = dict.fromkeys(self._waits, 0), None

    def advance(self, ticks: int, now: float) -> None:
        if self._too_small.display:
            return
        self.messages.age(ticks * TICK)
        self._waits = {name: wait - ticks for name, wait in self._waits.items()}
        for notice in self.environment.take_notices():
            self.messages.say(notice, colours.AMBER)
        count = self.debugger.ticks_to_run(ticks)
        for left in range(count - 1, -1, -1):
            self.announce(self.tick(now - left * ticks * TICK / count))
            # A level too big for this machine slows down, rather than stop answering keys.
            if self.debugger.frozen or self.shell.now() - now > LONGEST_CATCH_UP:
                break

    def announce(self, events: list[Event]) -> None:
        self.messages.report(events)
        self.environment.speaker.play(self.world, events)
        if reason := self.debugger.notice(events):
            self.messages.say(reason, colours.CYAN)
            self.redraw()

    def _due(self, name: str, ticks: int) -> bool:
        if due := self._waits[name] <= 0:
            self._waits[name] = ticks
        return due

    def draw(self) -> None:
        stage, world = self.stage, self.world
        showing = (id(world), world.tick, stage.viewport.size, self.messages.texts)
        if self._too_small.display or not stage.viewport.size.area or showing == self._drawn:
            return
        self._drawn = showing
        if self._due("goal", max(GOAL_TICKS, world.grid.codes.size // CELLS_PER_GOAL_TICK)):
            self._goal = objective(world)
        debugger = self.debugger if self.debugging else None
        scene = Scene(self.timeline, self.level_title, self._goal, debugger, self.reveal)
        frame = stage.picture(scene, self.environment, as_map=self.map_size > 0)
        self._annotate(frame)
        stage.viewport.show(frame)
        if self._due("maps", SMALL_MAP_TICKS):
            stage.show_small_maps(scene, self.environment)
        if self._due("panels", PANEL_TICKS):
            stage.show_panels(scene, self.debugger.status, self.hints(), self.shell.costs.figures)

    def _annotate(self, frame: Frame) -> None:
        self.messages.draw(frame, top=1)
        if self.map_size == 0 and (prompt := self.prompt()):
            lines = textwrap.wrap(prompt, max(1, frame.columns - 2))
            for row, line in enumerate(lines, frame.rows - 1 - len(lines)):
                frame.write_centred(frame.columns / 2, row, f" {line} ", colours.WHITE)

    def intercept(self, report: Report) -> bool:
        if report == Focus(gained=False):
            self.pause()
        if not isinstance(report, Key):
            return False
        action = self.environment.keymap.action_for(report)
        again = report.kind == "repeat" and (action in JUMPS or action == "next-enemy")
        if (report.kind == "press" or again) and (
            action in GENERAL_ACTIONS or action in PANEL_ACTIONS
        ):
            self.perform(action)
        return True

    def on_click(self, event: events.Click) -> None:
        picture = event.widget
        if isinstance(picture, Picture) and (view := self.stage.map_views.get(picture)):
            offset = event.screen_offset - picture.region.offset
            self.debugger.select_nearest(self.world, view.point(*offset))
            self.redraw()

    def perform(self, action: str) -> None:
        self.redraw()
        if action == "quit":
            self.shell.save_and_quit()
        elif action == "pause":
            self.pause()
        elif action == "help":
            self.app.push_screen(HelpMenu(self.world, panel_keys=self.debugging))
        elif action == "catalog":
            from app.screens.catalog.browser import (
                CatalogScreen,  # it starts fights, so imports this
            )

            level = self.world.level
            self.app.push_screen(
                CatalogScreen(level.types, self.world.difficulty_name, level.depth)
            )
        elif action == "sound":
            self.shell.change_settings(sound=not self.environment.settings.sound)
            self.messages.say(f"Sound {'on' if self.environment.settings.sound else 'off'}")
        elif action == "map":
            self.map_size = (self.map_size + 1) % (3 if self.debugging else 2)
            self._arrange()
        elif action == "ai-panel":
            self.debugging, self.map_size = not self.debugging, 0
            self.debugger.select_at_crosshair(self.world)
            self._arrange()
        elif self.time_is_in_hand:
            self._debug(*action.partition(" ")[::2])

    @property
    def time_is_in_hand(self) -> bool:
        return self.debugging

    def _debug(self, action: str, argument: str) -> None:
        debugger, world = self.debugger, self.world
        if action in JUMPS:
            self.jump(self.timeline.position + JUMPS[action])
        elif action == "seek":
            self.jump(min(int(argument), self.timeline.end))
        elif action == "freeze":
            debugger.frozen = not debugger.frozen
        elif action in ("slower", "faster"):
            debugger.change_speed(1 if action == "faster" else -1, self.FASTEST)
        elif action == "select":
            debugger.select(int(argument))
        elif action in ("next-enemy", "previous-enemy"):
            debugger.select_next(world, 1 if action == "next-enemy" else -1)
        elif action == "pick-enemy" and not debugger.select_at_crosshair(world):
            self.messages.say("No enemy under the crosshair")
        elif action == "watch":
            debugger.watching = not debugger.watching
            self.messages.say(
                f"Freeze when its state changes: {'on' if debugger.watching else 'off'}"
            )
        elif action == "layer":
            debugger.layers ^= {argument}
        elif action == "layers":
            self.app.push_screen(LayersMenu(debugger, world))

    def jump(self, position: int) -> None:
        self.debugger.frozen = True
        self.timeline.seek(position)

    def debugger_hints(self) -> list[Hint]:
        key, debugger = self.environment.keymap.caption, self.debugger
        singles = {
            "next-enemy": "select",
            "pick-enemy": "aimed",
            "watch": "watching" if debugger.watching else "watch",
            "map": "map",
            "layers": "layers",
        }
        return [
            (key("freeze"), "run   " if debugger.frozen else "freeze", "freeze"),
            (key("step-back"), "back", "step-back"),
            (key("step"), "step", "step"),
            (key("rewind"), "-1s", "rewind"),
            (key("skip"), "+1s", "skip"),
            (key("slower"), "slow", "slower"),
            (key("faster"), "fast", "faster"),
            *((key(action), label, action) for action, label in singles.items() if self.debugging),
        ]
