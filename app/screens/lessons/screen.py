"""This is the screen on which a lesson is played: a game, with the AI panel and a card above."""

from functools import partial

from textual.app import ComposeResult

from app.input.keymap import PLAY_ACTIONS
from app.lessons.attempt import Attempt
from app.lessons.course import lesson_after, number_of
from app.lessons.lesson import Lesson
from app.play.places import Lessons, Title
from app.play.what_if import WhatIf
from app.screens.base import Handlers, Hint
from app.screens.lessons.card import GO_ON, GO_ON_KEY, LessonCard, next_hint
from app.screens.lessons.tuning import LessonTuningMenu
from app.screens.menus.menu import Choice, Menu, do_nothing
from app.screens.menus.settings import SettingsMenu
from app.screens.play.game import GameScreen
from app.storage.lessons import record_pass
from app.terminal.reports import Key, Mouse, Report
from core.base.clock import ticks
from core.bot.guide import Objective, objective_at
from core.render.image import colours

# Keys that come this soon after time has stopped were meant for the step before.
SETTLING_TICKS = ticks(0.4)
SWITCHED_OFF = ("spawn", "cloak", "god", "rerun", "quick-save", "quick-load")
# The usual key for the next page goes on with the lesson, so the key of this action stands in.
PAGE_KEY = "previous-page"
NOT_HERE = "That is not part of this step"


class LessonScreen(GameScreen):
    """The attempt decides whether time runs, and this screen keeps the debugger in step with it."""

    def __init__(self, lesson: Lesson) -> None:
        self.attempt = Attempt(lesson)
        super().__init__(self.attempt, debug=True)
        self.card = LessonCard()
        self._step_shown = 0
        self._status_shown = self.attempt.status
        self._ticks_stopped = 0

    def compose(self) -> ComposeResult:
        yield self.card
        yield from super().compose()

    # Following the attempt.

    def advance(self, ticks: int, now: float) -> None:
        self._ticks_stopped += ticks
        self.attempt.judge()
        self._follow_attempt()
        if not self.debugger.frozen:
            self.attempt.return_to_present()
        super().advance(ticks, now)
        self._follow_attempt()

    def watch_for_ending(self, ticks: int) -> None:
        """Do nothing, because the card tells of a death or an exit, in place of a menu."""

    def _follow_attempt(self) -> None:
        attempt = self.attempt
        if attempt.steps_begun != self._step_shown:
            self._step_shown = attempt.steps_begun
            self._show_new_step()
        if attempt.status != self._status_shown:
            self._status_shown = attempt.status
            self._show_new_status()
        if attempt.status != "running":
            self.debugger.frozen = True

    def _show_new_step(self) -> None:
        step = self.attempt.step
        self._ticks_stopped = 0
        self.release_keys()
        # A retry takes tuning back, which a what-if would otherwise apply again.
        self.viewer.what_if = WhatIf(self.attempt)
        if self.attempt.steps_begun > 1:
            self.messages.clear()
        self.open_ai_panel()
        self.panels.ai_panel.open_page(step.page)
        self.debugger.select(step.about(self.world).id if step.about else 0)
        self.redraw()

    def _show_new_status(self) -> None:
        status = self.attempt.status
        self.debugger.frozen = status != "running"
        # A game that is past its first tick would wait for a move, as it does after a load.
        self.viewer.waiting = False
        if status == "passed":
            for problem in record_pass(self.attempt.lesson.name):
                self.messages.say(problem, colours.RED)
                self.environment.exit_messages.append(problem)
        self.redraw()

    # What is shown.

    def draw(self) -> None:
        super().draw()
        if not self.tour.is_touring:
            is_over = self.attempt.status in ("passed", "failed")
            self.panels.light(None if is_over else self.attempt.step.part)
        if self.card.size.width:
            self.card.show(self.attempt, self.environment.keymap)

    def find_goal(self) -> Objective:
        goal = self.attempt.lesson.goal
        mark = self.attempt.step.mark
        return Objective(goal) if mark is None else objective_at(self.world, goal, mark)

    def prompt(self) -> str:
        attempt = self.attempt
        step = attempt.step
        if attempt.status == "running" and self.debugger.frozen:
            return f"Frozen. {self.environment.keymap.caption('freeze')}: go on"
        if attempt.status == "waiting" and step.kind == "act":
            return "Time waits until you act"
        if step.progress and (attempt.status == "running" or attempt.is_tuning):
            return step.progress(attempt.scene)
        if hint := next_hint(attempt, self.environment.keymap):
            return f"{hint.key}: {hint.label}"
        return super().prompt() if step.kind == "act" else ""

    def hints(self) -> list[Hint]:
        keymap = self.environment.keymap
        key = keymap.caption
        hints = []
        if hint := next_hint(self.attempt, keymap):
            hints.append(hint)
        elif self.attempt.step.kind == "act":
            hints.append(Hint(key("forward", "strafe-left", "back", "strafe-right"), "move"))
            hints.append(Hint(key("turn-left", "turn-right"), "turn"))
        return [
            *hints,
            Hint(key("pause"), "menu", "pause"),
            Hint(key(PAGE_KEY), "page", PAGE_KEY),
            Hint(key("map"), "map", "map"),
            Hint(key("rewind"), "rewind", "rewind"),
            Hint(key("help"), "help", "help"),
        ]

    # Input.

    def intercept(self, report: Report) -> bool:
        if isinstance(report, Key) and self._is_go_on_key(report):
            if report.kind == "press" and not self.shell.key_is_held:
                self.perform(GO_ON)
            return True
        if self._is_waiting_to_act() and self._is_fresh_move(report):
            self._go_on()
        is_taken = super().intercept(report)
        if self.attempt.status != "running":
            # A key that is pressed while time stands still must not act when time runs again.
            self.release_keys()
        return is_taken

    def _is_go_on_key(self, key: Key) -> bool:
        return self.environment.keymap.action_for(key) == GO_ON_KEY and not self.tour.is_touring

    def _is_waiting_to_act(self) -> bool:
        return self.attempt.status == "waiting" and self.attempt.step.kind == "act"

    def _is_fresh_move(self, report: Report) -> bool:
        """Return whether the learner is starting to play, and not just still holding a key."""
        if self._ticks_stopped < SETTLING_TICKS:
            return False
        if isinstance(report, Mouse):
            is_over_view = self.panels.viewport.region.contains(report.x, report.y)
            return report.kind == "down" and is_over_view
        if not isinstance(report, Key) or report.kind != "press" or self.shell.key_may_be_held:
            return False
        return self.environment.keymap.action_for(report) in PLAY_ACTIONS

    def handlers(self) -> Handlers:
        handlers = {**super().handlers(), "tune": self._tune, GO_ON: self._press_go_on}
        handlers[PAGE_KEY] = handlers["next-page"]
        attempt = self.attempt
        refused = list(SWITCHED_OFF)
        if not (attempt.lesson.allows_noise and attempt.step.kind == "act"):
            refused.append("noise")
        if not attempt.is_tuning:
            refused.append("undo")
        for action in refused:
            handlers[action] = partial(self.messages.say, NOT_HERE)
        if attempt.status != "running":
            handlers["freeze"] = self._unfreeze
        return handlers

    def perform(self, action: str) -> None:
        attempt = self.attempt
        if action in ("tune", "undo", "noise"):
            attempt.return_to_present()
        if action == "noise" and attempt.lesson.allows_noise and self._is_waiting_to_act():
            self._go_on()
        super().perform(action)

    def _tune(self) -> None:
        attempt = self.attempt
        if attempt.follows_tuning and attempt.status != "passed":
            attempt.tune_again()
            self._follow_attempt()
        if attempt.is_tuning:
            self.app.push_screen(LessonTuningMenu(self.viewer, attempt.step))
        else:
            self.messages.say(NOT_HERE)

    def _press_go_on(self) -> None:
        attempt = self.attempt
        if attempt.status == "running" or self._is_waiting_to_act():
            return
        if attempt.status == "passed":
            following = lesson_after(attempt.lesson)
            self.shell.go_to(Lessons(number_of(following) if following else None))
        elif attempt.is_tuning:
            self.perform("tune")
        else:
            self._go_on()

    def _unfreeze(self) -> None:
        if self.attempt.status == "waiting" and self.attempt.step.kind != "read":
            self._go_on()

    def _go_on(self) -> None:
        self.attempt.go_on()
        self._follow_attempt()
        # The learner has asked for this step, so their next key is meant for it.
        self._ticks_stopped = SETTLING_TICKS

    def pause(self) -> None:
        go_to = self.shell.go_to
        world = self.world
        choices = [
            Choice("Resume", do_nothing),
            Choice("Try this step again", self.attempt.retry),
            Choice(
                "Start the lesson again", partial(go_to, Lessons(number_of(self.attempt.lesson)))
            ),
            Choice("All lessons", partial(go_to, Lessons())),
            Choice("Settings", lambda: self.app.push_screen(SettingsMenu(world)), stays=True),
            Choice("Title screen", partial(go_to, Title())),
            Choice("Quit", self.shell.save_and_quit),
        ]
        self.app.push_screen(Menu("Paused", choices, behind=world))
