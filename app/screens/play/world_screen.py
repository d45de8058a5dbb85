"""A world on screen with the AI panel at hand. Playing and watching a replay both build on it."""

from textual import events
from textual.app import ComposeResult

from app.input.keymap import GENERAL_ACTIONS, PANEL_ACTIONS
from app.play import actions
from app.play.debugger import Debugger
from app.play.feed import Feed
from app.play.messages import Messages
from app.play.places import Catalog
from app.play.viewer import Viewer
from app.screens.base import BaseScreen
from app.screens.menus.help import HelpMenu
from app.screens.menus.layers import LayersMenu
from app.screens.menus.menu import Choice, Menu
from app.screens.play.panels import PlayPanels, Scene
from app.sound.music.tracks import track_for
from app.terminal.reports import Focus, Key, Report
from core.base.text import wrap
from core.bot.guide import objective
from core.command import IDLE, Command
from core.render.image import colours
from core.render.image.frame import Frame
from core.world import World
from widgets.base.picture import Picture
from widgets.base.text_panel import paragraph
from widgets.base.too_small import TooSmall

# Ticks between refreshes. Text costs far more than pictures, and nobody reads at sixty a second.
PANEL_TICKS, SMALL_MAP_TICKS, GOAL_TICKS = 10, 6, 20
CELLS_PER_GOAL_TICK = 300  # finding the way can flood the map, so a huge one is asked less often

FAULT_WIDTH = 44

Hint = tuple[str, str, str]


class WorldScreen(BaseScreen):
    AUTO_FOCUS, SUSPENDS = None, True

    def __init__(self, feed: Feed, *, debug: bool) -> None:
        super().__init__()
        self.viewer = Viewer(
            feed,
            debugging=debug,
            clock=lambda: self.shell.now(),
            command_at=self.command_at,
            listener=lambda world, events: self.environment.speaker.play(world, events),
        )
        self.panels = PlayPanels()
        self._too_small = TooSmall().add_class("floating")
        self._goal = objective(feed.world)
        self._waits = dict.fromkeys(("panels", "maps", "goal"), 0)
        self._drawn: object = None
        self._panels_behind = False

    @property
    def world(self) -> World:
        return self.viewer.world

    @property
    def debugger(self) -> Debugger:
        return self.viewer.debugger

    @property
    def messages(self) -> Messages:
        return self.viewer.messages

    @property
    def track(self) -> str:
        return track_for(self.world.level.depth)

    def command_at(self, now: float) -> Command:
        return IDLE

    def pause(self) -> None:
        raise NotImplementedError

    def hints(self) -> list[Hint]:
        raise NotImplementedError

    def prompt(self) -> str:
        return ""

    def compose(self) -> ComposeResult:
        yield from (self.panels, self._too_small)

    def on_mount(self) -> None:
        self._arrange()

    def on_resize(self) -> None:
        self._too_small.check(self.app.size)
        self.redraw()

    def on_screen_resume(self) -> None:
        self.on_resize()

    def _arrange(self) -> None:
        self.set_class(self.viewer.debugging, "-debugging")
        self.set_class(self.viewer.map_size > 0, "-map")
        self.set_class(self.viewer.map_size > 1, "-only-map")

    def redraw(self) -> None:
        self._waits, self._drawn = dict.fromkeys(self._waits, 0), None

    def announce(self, news: str) -> None:
        self.messages.say(news, colours.CYAN, topic="look")

    def advance(self, ticks: int, now: float) -> None:
        if self._too_small.display:
            return
        self._waits = {name: wait - ticks for name, wait in self._waits.items()}
        for notice in self.environment.take_notices():
            self.messages.say(notice, colours.AMBER)
        before = self.debugger.frozen, self.viewer.rerunning
        self.viewer.advance(ticks, now)
        if (self.debugger.frozen, self.viewer.rerunning) != before:
            self.redraw()
        if fault := self.viewer.fault:
            self.viewer.fault = None
            self._show_fault(fault)

    def _show_fault(self, fault: str) -> None:
        def look() -> None:
            if not self.viewer.debugging:
                self.perform("ai-panel")

        choices = [
            Choice("Look round, with time frozen", look),
            Choice("Quit", self.shell.save_and_quit),
        ]
        body = paragraph(fault, FAULT_WIDTH, colours.AMBER)
        self.environment.exit_messages.append(fault)
        self.app.push_screen(
            Menu("Paused by a fault", choices, body=body, behind=self.world, escapes=False)
        )

    def _due(self, name: str, ticks: int) -> bool:
        if due := self._waits[name] <= 0:
            self._waits[name] = ticks
        return due

    def draw(self) -> None:
        panels, world = self.panels, self.world
        showing = (id(world), world.tick, self.messages.texts)
        if self._too_small.display or not panels.viewport.place.area:
            return
        if showing == self._drawn:
            if self._panels_behind and self._waits["panels"] <= 0:  # time stopped between refreshes
                self._panels_behind = False
                self._draw_panels(Scene(self.viewer, self._goal), at_once=True)
            return
        self._drawn, self._panels_behind = showing, True
        if self._due("goal", max(GOAL_TICKS, world.grid.codes.size // CELLS_PER_GOAL_TICK)):
            self._goal = objective(world)
        scene = Scene(self.viewer, self._goal)
        frame = panels.picture(scene, self.environment)
        self._annotate(frame)
        panels.viewport.show(frame)
        self._draw_panels(scene, at_once=False)

    def _draw_panels(self, scene: Scene, *, at_once: bool) -> None:
        panels = self.panels
        if self._due("maps", SMALL_MAP_TICKS) or at_once:
            panels.show_small_maps(scene, self.environment)
            panels.face.look(
                scene.world, self.environment.library if self.environment.sprites else None
            )
        if self._due("panels", PANEL_TICKS) or at_once:
            panels.show_panels(scene, self.hints(), self.shell.costs.figures)

    def _annotate(self, frame: Frame) -> None:
        self.messages.draw(frame, top=1)
        if self.viewer.map_size == 0 and (prompt := self.prompt()):
            lines = wrap(prompt, max(1, frame.columns - 2))
            for row, line in enumerate(lines, frame.rows - 1 - len(lines)):
                frame.write_centred(frame.columns / 2, row, f" {line} ", colours.WHITE)

    def intercept(self, report: Report) -> bool:
        if report == Focus(gained=False):
            self.pause()
        if not isinstance(report, Key):
            return False
        action = self.environment.keymap.action_for(report)
        again = report.kind == "repeat" and (action in actions.JUMPS or action == "next-enemy")
        if (report.kind == "press" or again) and (
            action in GENERAL_ACTIONS or action in PANEL_ACTIONS
        ):
            self.perform(action)
        return True

    def on_click(self, event: events.Click) -> None:
        picture = event.widget
        if isinstance(picture, Picture) and (view := self.panels.map_views.get(picture)):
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
            self.app.push_screen(
                HelpMenu(
                    self.world,
                    panel_keys=self.viewer.debugging,
                    replay=self.viewer.feed.is_recording,
                )
            )
        elif action == "catalog":
            level = self.world.level
            self.shell.visit(Catalog(self.world.types, self.world.difficulty_name, level.depth))
        elif action == "look":
            self.shell.step_look()
        elif action == "sound":
            self.shell.change_settings(sound=not self.environment.settings.sound)
            self.messages.say(f"Sound {'on' if self.environment.settings.sound else 'off'}")
        elif action == "tune":
            if (selected := self.viewer.selected) is not None:
                from app.screens.play.tuning import TuningMenu  # its text box loads slowly

                self.app.push_screen(TuningMenu(self.viewer, selected))
        elif action == "layers":
            if self.viewer.debugging or self.viewer.feed.is_recording:
                self.viewer.feed.forfeit_score()
                self.app.push_screen(LayersMenu(self.debugger, self.world))
        else:
            actions.perform(self.viewer, action)
            self._arrange()

    def debugger_hints(self) -> list[Hint]:
        key, debugger = self.environment.keymap.caption, self.debugger
        singles = {
            "next-enemy": "select",
            "watch": "watching" if debugger.watching else "watch",
            "map": "map",
            "layers": "layers",
            "tune": "tune",
            "rerun": "again",
        }
        return [
            (key("freeze"), "run   " if debugger.frozen else "freeze", "freeze"),
            (key("step-back"), "back", "step-back"),
            (key("step"), "step", "step"),
            (key("rewind"), "-1s", "rewind"),
            (key("skip"), "+1s", "skip"),
            (key("slower"), "slow", "slower"),
            (key("faster"), "fast", "faster"),
            *(
                (key(action), label, action)
                for action, label in singles.items()
                if self.viewer.debugging
            ),
        ]
