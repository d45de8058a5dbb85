"""The Textual app. It owns the terminal and the beat, and hands both to the screen on top."""

import gc
import os
import time
from collections.abc import Callable, Sequence
from importlib.resources import files

from textual.filter import LineFilter
from textual.widget import Widget

from app.input.repeat_detector import RepeatDetector
from app.play.places import Place
from app.runtime.costs import Costs
from app.runtime.environment import Environment
from app.runtime.frame_loop import FrameLimiter, FrameLoop
from app.runtime.live_screen import LiveScreen
from app.runtime.looks import next_look
from app.sound.music.tracks import TITLE as TITLE_TRACK
from app.terminal.connection import Connection
from app.terminal.driver import GameDriver
from app.terminal.reports import Focus, Key, Reply, Report
from widgets.base.textual_internals import OpenApp
from widgets.display.segments import DisplayFilter

# Below the first rate, in bytes a second, cells look better than real pixels. Pixels return only
# above the second, so that a link near the limit does not flip between the two.
SLOW_LINK_RATE = 400_000
RECOVERED_LINK_RATE = 1_200_000
# Sound starts this late, because opening the device would hold up the first picture.
SOUND_DELAY_SECONDS = 0.3
CHORE_TICKS = 6  # Work that nobody would see the delay in is done this often, and on a new screen.


class Shell(OpenApp, inherit_bindings=False):
    """Runs a stack of screens. A subclass says which screen shows each place."""

    TITLE = "Hellcast"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, environment: Environment, first: Place) -> None:
        self.environment = environment
        self.terminal_display = environment.display
        # Textual asks for the line filters while it is being set up.
        self._display_filter = DisplayFilter(environment.display)
        super().__init__(driver_class=GameDriver, css_path=[*_style_sheets()])
        self.animation_level = "none"
        self.connection = Connection()
        self.outbox = self.connection.outbox
        self.costs = Costs()
        self.frames = FrameLoop(self.beat, self.fail)
        self.now: Callable[[], float] = time.monotonic
        self.is_leaving = False
        self.window_focused = True
        self._first_place = first
        self._limiter = FrameLimiter()
        self._repeats = RepeatDetector()
        # This is the screen whose images are on the terminal.
        self._painted_screen: LiveScreen | None = None
        self._link_is_slow = False
        self._pixels_hint_is_due = True
        self._ticks_to_chores = 0

    # Starting and stopping.

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [self._display_filter]

    async def on_mount(self) -> None:
        await self.push_screen(self.screen_for(self._first_place))
        # What exists by now lives for ever; leaving it out keeps full collections from stalling.
        gc.freeze()
        self.set_timer(SOUND_DELAY_SECONDS, self.environment.start_sound)
        self.frames.start()

    def on_unmount(self) -> None:
        self.frames.stop()
        gc.unfreeze()

    @property
    def may_suspend(self) -> bool:
        """Say whether Ctrl+Z suspends the game. The highest screen that says so or not decides."""
        for screen in reversed(self._screens()):
            if screen.SUSPENDS is not None:
                return screen.SUSPENDS
        return True

    def autosave(self) -> None:
        """Have every screen store its unsaved work."""
        for screen in reversed(self._screens()):
            screen.autosave()

    def save_and_quit(self, code: int = 0) -> None:
        self.is_leaving = True
        self.frames.stop()
        for screen in reversed(self._screens()):
            screen.close()
        self.exit(return_code=code)

    # The stack of screens.

    def screen_for(self, place: Place) -> LiveScreen:
        raise NotImplementedError

    def visit(self, place: Place) -> None:
        """Open a place over the current screen, which the player returns to afterwards."""
        self.push_screen(self.screen_for(place))

    def go_to(self, place: Place) -> None:
        """Open a place instead of the current screen."""
        self.switch_screen(self.screen_for(place))

    def _screens(self) -> list[LiveScreen]:
        """Return the game's screens, from the lowest to the one on top."""
        return [screen for screen in self.screen_stack if isinstance(screen, LiveScreen)]

    def _top_screen(self) -> LiveScreen | None:
        """Return the screen on top, or None while there is none or it is still being mounted."""
        screens = self.screen_stack
        top = screens[-1] if screens else None
        if isinstance(top, LiveScreen) and top.ready:
            return top
        return None

    # The beat.

    def beat(self, ticks: int) -> None:
        """Advance the top screen, then draw it if a frame is due and the terminal has kept up."""
        screen = self._top_screen()
        if screen is None:
            return
        self._adapt_to_terminal()
        self._ticks_to_chores -= ticks
        if self._ticks_to_chores <= 0 or screen is not self._painted_screen:
            self._do_chores(screen)
        self.costs.start()
        screen.advance(ticks, self.now())
        self.costs.charge("rules")
        self._limiter.earn(ticks, self.environment.settings.fps)
        if self._can_draw(screen) and self._limiter.take_frame():
            self._draw(screen)

    def _do_chores(self, screen: LiveScreen) -> None:
        self._ticks_to_chores = CHORE_TICKS
        self._hand_terminal_to(screen)
        self._offer_pixels(screen)
        self.environment.speaker.play_music(self._track())
        for any_screen in self._screens():
            any_screen.poll(self.now())

    def _track(self) -> str:
        for screen in self._screens():
            track = screen.track
            if track:
                return track
        return TITLE_TRACK

    def _can_draw(self, screen: LiveScreen) -> bool:
        has_room = self.is_headless or self.connection.has_room()
        # Advancing may have opened another screen, and a resize may not have been laid out yet.
        is_settled = screen is self._top_screen() and screen.outer_size == self.size
        return has_room and is_settled

    def _draw(self, screen: LiveScreen) -> None:
        screen.draw()
        self.costs.charge("drawing")
        data = screen.picture_changes(self.connection.budget)
        self.costs.charge("encoding")
        self.costs.frame_drawn(len(data))
        # Sending comes last, so that the writing thread need not wait for this one.
        if data:
            self.connection.send_frame(data)

    # The look, as the settings and the terminal decide it.

    def change_settings(self, **changes: object) -> None:
        """Apply and save new settings, and show their effect."""
        self.environment.change(**changes)
        self._apply_display()
        for screen in self._screens():
            screen.redraw()

    def step_look(self) -> None:
        """Switch to the next look that this terminal can show, and say which it is."""
        look, news = next_look(self.environment)
        self.change_settings(**look.settings)
        screen = self._top_screen()
        if screen is not None:
            screen.announce(news)

    def repaint(self) -> None:
        """Paint everything again, because the terminal no longer shows what was sent."""
        for screen in self._screens():
            screen.reset_pictures()
        self.screen.refresh(layout=True)

    def _adapt_to_terminal(self) -> None:
        """Choose the look again from the terminal's answers, its size and the link's speed."""
        link = self.connection.link
        enough = RECOVERED_LINK_RATE if self._link_is_slow else SLOW_LINK_RATE
        self._link_is_slow = link.is_measured and link.rate < enough
        self.environment.adapt(
            self.connection.abilities, self.size, link_is_slow=self._link_is_slow
        )
        self._apply_display()

    def _apply_display(self) -> None:
        """Repaint every screen if the environment's display is no longer the one in use."""
        before = self.terminal_display
        self.terminal_display = self.environment.display
        if self.terminal_display is before or self.terminal_display == before:
            return
        self._display_filter = DisplayFilter(self.terminal_display)
        for screen in self._screens():
            screen.reset_pictures()
            for widget in screen.walk_children(Widget, with_self=True):
                widget.refresh()

    def _hand_terminal_to(self, screen: LiveScreen) -> None:
        """Take the previous screen's images away, since text does not paint over them."""
        previous = self._painted_screen
        self._painted_screen = screen
        if previous is None or previous is screen:
            return
        self.connection.write(previous.withdraw_images())
        if self._link_is_slow:
            # Otherwise coming back to it would send a whole sharp picture at once.
            previous.reset_pictures()

    def _offer_pixels(self, screen: LiveScreen) -> None:
        """Tell the player about real pixels, as soon as the terminal turns out to have them."""
        if not (self._pixels_hint_is_due and self.environment.pixels_on_offer):
            return
        self._pixels_hint_is_due = False
        hint = self.environment.take_pixels_hint()
        if hint:
            screen.announce(hint)

    # Input.

    @property
    def key_is_held(self) -> bool:
        """Say whether the latest key was surely a repeat, and not a fresh press."""
        return self._repeats.is_held

    @property
    def key_may_be_held(self) -> bool:
        """Say whether the latest key may have been a repeat."""
        return self._repeats.may_be_held

    def intercept(self, report: Report) -> bool:
        """Handle a report from the terminal. Return True if Textual need not see it."""
        self._observe(report)
        screen = self._top_screen()
        if self._asks_to_quit(report, screen):
            self.save_and_quit()
            return True
        if screen is None:
            return False
        if screen.intercept(report):
            return True
        if self._asks_for_next_look(report):
            self.step_look()
            return True
        return False

    def _observe(self, report: Report) -> None:
        """Learn what a report says about the window and the keyboard."""
        if isinstance(report, Focus):
            self.window_focused = report.gained
        elif report == Reply("device"):
            # This is the terminal's last answer, so its keyboard's abilities are known by now.
            full_keyboard = self.connection.releases or "WT_SESSION" in os.environ
            self.environment.check_keys(full_keyboard=full_keyboard)
        elif isinstance(report, Key) and report.kind != "release":
            self.window_focused = True
            self._repeats.note(report, self.now())

    def _asks_to_quit(self, report: Report, screen: LiveScreen | None) -> bool:
        if not isinstance(report, Key) or report.kind == "release":
            return False
        # A plain key that is bound to quitting is still just a key in menus and the search box.
        works_here = "ctrl+" in report.name or screen is None
        return works_here and self.environment.keymap.action_for(report) == "quit"

    def _asks_for_next_look(self, report: Report) -> bool:
        if not isinstance(report, Key) or report.kind != "press":
            return False
        # A key that types a character may be meant for a text box.
        types_a_character = len(report.name) == 1
        return not types_a_character and self.environment.keymap.action_for(report) == "look"


def _style_sheets() -> list[str]:
    sheets = [str(file) for file in files("css").iterdir() if file.name.endswith(".tcss")]
    return sorted(sheets)
