"""This screen shows a world, with the AI panel at hand. Playing and replays both build on it."""

from functools import partial

from textual import events
from textual.app import ComposeResult

from app.input.keymap import GENERAL_ACTIONS, PANEL_ACTIONS
from app.play import actions
from app.play.debugger import Debugger
from app.play.feed import Feed
from app.play.messages import Messages
from app.play.places import Catalog, Searches
from app.play.viewer import Viewer
from app.screens.base import BaseScreen, Handlers, Hint
from app.screens.menus.help import HelpMenu
from app.screens.menus.layers import LayersMenu
from app.screens.menus.menu import Choice, Menu
from app.screens.play.hints import touring_bar_hints
from app.screens.play.panels import PlayPanels, draw_ai_map
from app.screens.play.tour_guide import TourGuide
from app.searches.enemy import enemy_race
from app.sound.music.tracks import track_for
from app.terminal.key_names import MODIFIERS
from app.terminal.reports import Focus, Key, Report
from core.ballistics.aim import in_line
from core.ballistics.sight import SIGHT_RANGE
from core.base.text import wrap
from core.bot.compass import Compass
from core.bot.guide import Objective
from core.command import IDLE, Command
from core.render.image import colours
from core.render.image.frame import Frame
from core.render.scene.figure import Figure
from core.world import World
from widgets.ai.details import PAGES
from widgets.base.picture import Picture
from widgets.base.text_panel import paragraph
from widgets.base.too_small import TooSmall

# These many ticks pass between refreshes. Text costs far more than pictures do, and nobody
# reads it sixty times a second.
TEXT_TICKS = 10
PANEL_TEXT_TICKS = 15  # The AI panel has more text, and its sentence must stay long enough to read.
SMALL_PICTURE_TICKS = 8
PROMPT_TICKS = 4
GOAL_TICKS = 20
# Finding the goal can flood the whole map, so a huge map waits a tick for each this many cells.
CELLS_PER_GOAL_TICK = 300

FAULT_COLUMNS = 44
REPEATING_ACTIONS = (*actions.JUMPS, "next-enemy")  # These go on while their key is held.


class _Countdown:
    """Counts the ticks until a part of the screen is next refreshed."""

    def __init__(self) -> None:
        self.ticks_left = 0

    @property
    def is_due(self) -> bool:
        return self.ticks_left <= 0

    def restart_if_due(self, ticks: int) -> bool:
        """Return whether the wait is over and, if it is, start another of this length."""
        if not self.is_due:
            return False
        self.ticks_left = ticks
        return True


class WorldScreen(BaseScreen):
    """A subclass says what pausing does and which hints to show, and may supply commands."""

    AUTO_FOCUS = None
    SUSPENDS = True

    def __init__(self, feed: Feed, *, debug: bool) -> None:
        super().__init__()
        # The lambdas put off looking for the app, which a screen has only once it is mounted.
        self.viewer = Viewer(
            feed,
            debugging=debug,
            clock=lambda: self.shell.now(),
            command_at=self.command_at,
            listener=lambda world, events: self.environment.speaker.play(world, events),
        )
        self.panels = PlayPanels()
        self.tour = TourGuide(self.viewer, self.panels)
        self._too_small = TooSmall().add_class("floating")
        self._compass = Compass()
        self._goal = self._compass.objective(feed.world)
        self._text_wait = _Countdown()
        self._small_picture_wait = _Countdown()
        self._goal_wait = _Countdown()
        self._prompt_wait = _Countdown()
        self._waits = (
            self._text_wait,
            self._small_picture_wait,
            self._goal_wait,
            self._prompt_wait,
        )
        self._prompt = ""
        self._drawn: object = None  # This identifies the moment that the viewport shows.
        self._panels_may_be_stale = False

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
        """Return what the player asks for at this time on the clock."""
        return IDLE

    def pause(self) -> None:
        raise NotImplementedError

    def hints(self) -> list[Hint]:
        raise NotImplementedError

    def prompt(self) -> str:
        """Return the advice to write across the bottom of the view, or an empty string."""
        return ""

    def extras(self) -> list[Figure]:
        """Return any figures to draw that are no part of the world."""
        return []

    def find_goal(self) -> Objective:
        """Return what the status bar names as the goal, and the compass leads to."""
        return self._compass.objective(self.world)

    def compose(self) -> ComposeResult:
        yield self.panels
        yield self.tour.card
        yield self._too_small

    def on_mount(self) -> None:
        self._update_classes()

    def on_resize(self) -> None:
        self._too_small.check(self.app.size)
        self.redraw()

    def on_screen_resume(self) -> None:
        self.on_resize()

    def _update_classes(self) -> None:
        """Tell the style sheet whether the AI panel is open, and how large the map is."""
        self.set_class(self.viewer.debugging, "-debugging")
        self.set_class(self.viewer.map_size > 0, "-map")
        self.set_class(self.viewer.map_size > 1, "-only-map")

    def redraw(self) -> None:
        self._drawn = None
        for wait in self._waits:
            wait.ticks_left = 0

    def announce(self, news: str) -> None:
        self.messages.say(news, colours.CYAN, topic="look")

    def advance(self, ticks: int, now: float) -> None:
        if self._too_small.is_showing:
            return
        for wait in self._waits:
            wait.ticks_left -= ticks
        for notice in self.environment.take_notices():
            self.messages.say(notice, colours.AMBER)

        pace_before = (self.debugger.frozen, self.viewer.rerunning)
        was_behind_map = self.viewer.map_size > 0 and self.world.outcome == "playing"
        self.viewer.advance(ticks, now)
        if was_behind_map and self.world.outcome == "dead" and not self.viewer.debugging:
            self.perform("map")  # The player must see what killed them.
        if (self.debugger.frozen, self.viewer.rerunning) != pace_before:
            self.redraw()
        if fault := self.viewer.fault:
            self.viewer.fault = None
            self._show_fault(fault)

    def _show_fault(self, fault: str) -> None:
        """Report that the user's mod or agent has failed, now and again after the game ends."""
        self.environment.exit_messages.append(fault)
        choices = [
            Choice("Look round, with time frozen", self.open_ai_panel),
            Choice("Quit", self.shell.save_and_quit),
        ]
        text = paragraph(fault, FAULT_COLUMNS, colours.AMBER)
        menu = Menu("Paused by a fault", choices, body=text, behind=self.world, escapes=False)
        self.app.push_screen(menu)

    def draw(self) -> None:
        if self._too_small.is_showing or not self.panels.viewport.place.area:
            return
        moment = (id(self.world), self.world.tick, self.messages.texts, self.viewer.last_look)
        if moment != self._drawn:
            self._drawn = moment
            self._draw_viewport()
            self._draw_panels(even_if_not_due=False)
            self._panels_may_be_stale = True
        elif self._panels_may_be_stale and self._text_wait.is_due:
            # Time stopped between two refreshes, so the panels need one more to catch up.
            self._draw_panels(even_if_not_due=True)
            self._panels_may_be_stale = False

    def _draw_viewport(self) -> None:
        goal_ticks = max(GOAL_TICKS, self.world.grid.codes.size // CELLS_PER_GOAL_TICK)
        if self._goal_wait.restart_if_due(goal_ticks):
            self._goal = self.find_goal()
        frame = self.panels.main_picture(self.viewer, self._goal, self.environment, self.extras())
        if self.tour.is_touring:
            self.tour.show(self.environment.keymap)
        else:
            self.messages.draw(frame, top=1)
            if self._prompt_wait.restart_if_due(PROMPT_TICKS):
                self._prompt = self.prompt()
            if self._prompt and self.viewer.map_size == 0:
                _draw_prompt(frame, self._prompt)
        self.panels.viewport.show(frame)

    def _draw_panels(self, *, even_if_not_due: bool) -> None:
        if self._small_picture_wait.restart_if_due(SMALL_PICTURE_TICKS) or even_if_not_due:
            self.panels.show_small_pictures(self.viewer, self._goal, self.environment)
        text_ticks = PANEL_TEXT_TICKS if self.viewer.debugging else TEXT_TICKS
        if self._text_wait.restart_if_due(text_ticks) or even_if_not_due:
            keymap = self.environment.keymap
            hints = touring_bar_hints(keymap) if self.tour.is_touring else self.hints()
            self.panels.show_text(self.viewer, self._goal, hints, self.shell.costs.figures)

    def intercept(self, report: Report) -> bool:
        if report == Focus(gained=False):
            self.pause()
        if not isinstance(report, Key):
            return False
        action = self.environment.keymap.action_for(report)
        if self.tour.is_touring and not self._passes_the_tour(report, action):
            return True
        if action in GENERAL_ACTIONS or action in PANEL_ACTIONS:
            repeats = report.kind == "repeat" and action in REPEATING_ACTIONS
            if report.kind == "press" or repeats:
                self.perform(action)
        return True

    def _passes_the_tour(self, key: Key, action: str | None) -> bool:
        """Give the tour a key, and return whether the key is still to do its usual job."""
        # A key that has been down since before the tour began is no answer to it.
        if key.kind != "press" or key.name in MODIFIERS:
            return False
        self.redraw()
        return not self.tour.takes("end-tour" if key.name == "escape" else action or "")

    def end_tour(self) -> None:
        if self.tour.is_touring:
            self.tour.end()
            self.redraw()

    def on_click(self, event: events.Click) -> None:
        """Select the enemy nearest to a click on the AI map."""
        picture = event.widget
        if picture is not self.tour.card:
            self.end_tour()
        if isinstance(picture, Picture) and picture in self.panels.map_views:
            column, row = event.screen_offset - picture.region.offset
            point = self.panels.map_views[picture].point(column, row)
            self.debugger.select_nearest(self.world, point)
            self.redraw()

    def handlers(self) -> Handlers:
        """Return the actions that the screen carries out itself. The rest go to the viewer."""
        return {
            "quit": self.shell.save_and_quit,
            "pause": self.pause,
            "help": self._open_help,
            "catalog": self._open_catalog,
            "look": self.shell.step_look,
            "sound": self._toggle_sound,
            "tune": self._open_tuning,
            "layers": self._open_layers,
            "search": self._open_search,
            "next-page": partial(self._turn_page, 1),
            "previous-page": partial(self._turn_page, -1),
            **{f"page {page}": partial(self.panels.ai_panel.open_page, page) for page in PAGES},
        }

    def perform(self, action: str) -> None:
        self.redraw()
        if self.tour.takes(action):
            return
        if handler := self.handlers().get(action):
            handler()
        else:
            actions.perform(self.viewer, action)
            if action == "ai-panel":
                self.tour.begin_if_first_time()
            self._update_classes()

    def open_ai_panel(self) -> None:
        if not self.viewer.debugging:
            self.perform("ai-panel")

    def _turn_page(self, direction: int) -> None:
        if self.viewer.debugging:
            self.panels.ai_panel.turn_page(direction)

    def _show_tour(self) -> None:
        self.open_ai_panel()
        self.tour.begin()
        self._update_classes()

    def _open_help(self) -> None:
        menu = HelpMenu(
            self.world,
            panel_keys=self.viewer.debugging,
            replay=self.viewer.feed.is_recording,
            show_tour=self._show_tour,
        )
        self.app.push_screen(menu)

    def _open_catalog(self) -> None:
        world = self.world
        aimed_at = in_line(world, SIGHT_RANGE)
        first = aimed_at[0].type_id if aimed_at else None
        self.shell.visit(Catalog(world.types, world.difficulty_name, world.level, first))

    def _toggle_sound(self) -> None:
        sound = not self.environment.settings.sound
        self.shell.change_settings(sound=sound)
        self.messages.say("Sound on" if sound else "Sound off")

    def _open_tuning(self) -> None:
        selected = self.viewer.selected
        if selected is None:
            return
        # Textual's text box is slow to import, so a game does not wait for it to start.
        from app.screens.play.tuning import TuningMenu

        self.app.push_screen(TuningMenu(self.viewer, selected))

    def _open_search(self) -> None:
        selected = self.viewer.selected
        if selected is None:
            return
        race = enemy_race(self.world, self.world.enemies[selected])
        if race is None:
            self.messages.say("It has no room to search in", colours.AMBER)
            return
        self.viewer.feed.forfeit_score()  # The whole map is shown, which helps the player.
        self.shell.visit(Searches(race))

    def _open_layers(self) -> None:
        if self.viewer.debugging or self.viewer.feed.is_recording:
            # The menu stands on the whole map, which is a help to the player.
            self.viewer.feed.forfeit_score()
            draw_map = partial(draw_ai_map, self.viewer, as_text=self.environment.maps_as_text)
            self.app.push_screen(LayersMenu(self.debugger, draw_map))


def _draw_prompt(frame: Frame, prompt: str) -> None:
    """Write the prompt, centred, so that it ends just above the frame's last row."""
    lines = wrap(prompt, max(1, frame.columns - 2))
    first_row = frame.rows - 1 - len(lines)
    for row, line in enumerate(lines, first_row):
        frame.write_centred(frame.columns / 2, row, f" {line} ", colours.WHITE)
