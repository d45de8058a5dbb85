"""The Textual app: it owns the terminal and the beat, and hands both to the screen on top."""

import gc
import os
import time
from collections.abc import Callable, Sequence
from importlib.resources import files
from typing import cast

from textual.filter import LineFilter
from textual.widget import Widget

from app.input.repeat_timing import DELAYS, FASTEST_TAPS
from app.play.places import Place
from app.runtime.costs import Costs
from app.runtime.environment import Environment
from app.runtime.frame_loop import FrameLoop
from app.runtime.live_screen import LiveScreen
from app.runtime.looks import next_look
from app.sound.music.tracks import TITLE as TITLE_TRACK
from app.terminal.connection import Connection
from app.terminal.driver import GameDriver
from app.terminal.reports import Focus, Key, Reply, Report
from core.base.clock import TICKS_PER_SECOND
from widgets.base.textual_internals import OpenApp
from widgets.display.segments import DisplayFilter

PIXELS_LEAVE_AT, PIXELS_RETURN_AT = 400_000, 1_200_000  # bytes a second; below, cells look better
SOUND_DELAY = 0.3  # seconds; opening the device and starting the music would hold up the picture


class Shell(OpenApp, inherit_bindings=False):
    TITLE = "Hellcast"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, environment: Environment, first: Place) -> None:
        self.environment = environment
        self.terminal_display = environment.display
        self._fit = DisplayFilter(environment.display)
        sheets = sorted(str(f) for f in files("css").iterdir() if f.name.endswith(".tcss"))
        super().__init__(driver_class=GameDriver, css_path=sheets)
        self.animation_level = "none"
        self.connection, self.costs = Connection(), Costs()
        self.frames = FrameLoop(self.beat, self.fail)
        self._first = first
        self._frame_credit = 0.0
        self.is_leaving = False
        self.outbox = self.connection.outbox
        self._painted: LiveScreen | None = None
        self._link_is_slow, self._hint_is_due = False, True
        self.window_focused, self._last_key = True, ("", 0.0)
        self.key_is_held = self.key_may_be_held = False
        self.now: Callable[[], float] = time.monotonic

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [self._fit]

    async def on_mount(self) -> None:
        await self.push_screen(self.screen_for(self._first))
        # What exists by now lives for ever; leaving it out keeps full collections from stalling.
        gc.freeze()
        self.set_timer(SOUND_DELAY, self.environment.start_sound)
        self.frames.start()

    def screen_for(self, place: Place) -> LiveScreen:
        raise NotImplementedError

    def visit(self, place: Place) -> None:
        """Over the screen that is up, which is returned to afterwards."""
        self.push_screen(self.screen_for(place))

    def go_to(self, place: Place) -> None:
        """Instead of the screen that is up."""
        self.switch_screen(self.screen_for(place))

    def on_unmount(self) -> None:
        self.frames.stop()
        gc.unfreeze()

    def change_settings(self, **changes: object) -> None:
        self.environment.change(**changes)
        self._follow_display()
        for screen in self._screens():
            screen.redraw()

    def step_look(self) -> None:
        look, news = next_look(self.environment)
        self.change_settings(**look.settings)
        if screen := self._top():
            screen.announce(news)

    def _follow_display(self) -> None:
        before, self.terminal_display = self.terminal_display, self.environment.display
        if self.terminal_display == before:
            return
        self._fit = DisplayFilter(self.terminal_display)
        for screen in self._screens():
            screen.reset_pictures()
            for widget in screen.walk_children(Widget, with_self=True):
                widget.refresh()

    def _follow_terminal(self, screen: LiveScreen) -> None:
        link = self.connection.link
        enough = PIXELS_RETURN_AT if self._link_is_slow else PIXELS_LEAVE_AT
        self._link_is_slow = link.is_measured and link.rate < enough
        window = self.size.width, self.size.height
        self.environment.adapt(self.connection.abilities, window, link_is_slow=self._link_is_slow)
        self._follow_display()
        if screen is not self._painted:
            if self._painted is not None:
                self.connection.write(self._painted.withdraw_images())
                if self._link_is_slow:  # or coming back would send a whole sharp picture at once
                    self._painted.reset_pictures()
            self._painted = screen
        if self._hint_is_due and self.environment.pixels_on_offer:
            self._hint_is_due = False
            if hint := self.environment.take_pixels_hint():
                screen.announce(hint)

    def _top(self) -> LiveScreen | None:
        screens = self.screen_stack
        return top if screens and isinstance(top := screens[-1], LiveScreen) and top.ready else None

    def beat(self, ticks: int) -> None:
        """The world always advances. The picture is dropped if the terminal has not kept up."""
        if (screen := self._top()) is None:
            return
        self._follow_terminal(screen)
        tracks = (below.track for below in self._screens())
        self.environment.speaker.play_music(next(filter(None, tracks), TITLE_TRACK))
        for any_screen in self._screens():
            any_screen.poll(self.now())
        self.costs.start()
        screen.advance(ticks, self.now())
        self.costs.charge("sim")
        share = ticks * self.environment.settings.fps / TICKS_PER_SECOND
        self._frame_credit = min(1 + share, self._frame_credit + share)
        room = self.is_headless or self.connection.has_room()
        settled = screen is self._top() and screen.outer_size == self.size
        if not (settled and room) or self._frame_credit < 1:
            return
        self._frame_credit = min(1.0, self._frame_credit - 1)
        screen.draw()
        self.costs.charge("cast")
        data = screen.picture_changes(self.connection.budget)
        self.costs.charge("encode")
        self.costs.frame_drawn(len(data))
        if data:  # last, so that the writing thread need not wait for this one
            self.connection.send_frame(data)

    def intercept(self, report: Report) -> bool:
        """True if the report has been dealt with, and Textual need not see it."""
        screen = self._top()
        if isinstance(report, Focus):
            self.window_focused = report.gained
        elif report == Reply("device"):
            self.environment.check_keys(
                full_keyboard=self.connection.releases or "WT_SESSION" in os.environ
            )
        elif isinstance(report, Key) and report.kind != "release":
            self.window_focused = True
            name, at = self._last_key
            self.key_is_held = report.kind == "repeat" or (
                name == report.name and self.now() - at < FASTEST_TAPS
            )
            # The first repeat comes after a pause, and looks just like a second press.
            again = name == report.name and self.now() - at < DELAYS[1] and not report.lasting
            self.key_may_be_held = self.key_is_held or again
            self._last_key = report.name, self.now()
            # A plain key bound to quitting is still just a key in menus and the search box.
            anywhere = "ctrl+" in report.name or screen is None
            if anywhere and self.environment.keymap.action_for(report) == "quit":
                self.save_and_quit()
                return True
        if screen is None:
            return False
        if screen.intercept(report):
            return True
        pressed = isinstance(report, Key) and report.kind == "press" and len(report.name) > 1
        if pressed and self.environment.keymap.action_for(cast(Key, report)) == "look":
            self.step_look()
            return True
        return False

    def _screens(self) -> list[LiveScreen]:
        return [screen for screen in self.screen_stack if isinstance(screen, LiveScreen)]

    @property
    def may_suspend(self) -> bool:
        said = (screen.SUSPENDS for screen in reversed(self._screens()))
        return next((suspends for suspends in said if suspends is not None), True)

    def autosave(self) -> None:
        for screen in reversed(self._screens()):
            screen.autosave()

    def repaint(self) -> None:
        for screen in self._screens():
            screen.reset_pictures()
        self.screen.refresh(layout=True)

    def save_and_quit(self, code: int = 0) -> None:
        self.is_leaving = True
        self.frames.stop()
        for screen in reversed(self._screens()):
            screen.close()
        self.exit(return_code=code)
