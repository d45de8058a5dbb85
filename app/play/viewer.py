"""A world being looked at: the pace of its time, its news, and the debugger's actions."""

from collections.abc import Callable

from app.play.debugger import Debugger
from app.play.feed import Feed
from app.play.messages import Messages
from app.play.what_if import WhatIf
from app.storage.files import StorageError
from app.storage.types import write_type
from core.base.clock import TICK, TICKS_PER_SECOND
from core.catalog.enemy_type import EnemyType
from core.command import IDLE, PLAIN_ORDERS, Command, Order
from core.events import Event
from core.render.image import colours
from core.world import World

LONGEST_CATCH_UP = 0.06  # seconds
RERUN_SECONDS = 0.025  # of each beat, so that a long one shows its progress and keys are heard
FASTEST_REPLAY = 4.0
JUMPS = {"step-back": -1, "step": 1, "rewind": -TICKS_PER_SECOND, "skip": TICKS_PER_SECOND}


class Viewer:
    def __init__(
        self,
        feed: Feed,
        *,
        debugging: bool = False,
        clock: Callable[[], float] = lambda: 0.0,
        command_at: Callable[[float], Command] = lambda _: IDLE,
        listener: Callable[[World, list[Event]], None] = lambda *_: None,
    ) -> None:
        """`command_at` is what the player's hands ask for at a time on the clock."""
        self.feed, self.debugging = feed, debugging
        self.debugger, self.messages, self.what_if = Debugger(), Messages(), WhatIf()
        self.rerunning = False
        self.fault: str | None = None  # whoever shows it clears it
        self._faults_told: set[str] = set()
        self.waiting = False  # for the first key after a load, so that no fight starts unawares
        self._was_scored = feed.is_scored
        self.map_size = 0  # 1 fills the view, and 2 the screen
        self._clock, self._command_at, self._listener = clock, command_at, listener

    @property
    def world(self) -> World:
        return self.feed.world

    @property
    def selected(self) -> int | None:
        return self.debugger.selection(self.world) if self.debugging else None

    def reset(self) -> None:
        """The feed has a new timeline."""
        self.what_if, self.rerunning, self.debugger.frozen = WhatIf(), False, False
        self.messages.clear()

    def advance(self, ticks: int, now: float) -> None:
        self.messages.age(ticks * TICK)
        if self.debugging and (self.map_size or self.debugger.speed < 1):
            self.feed.forfeit_score()
        if self._was_scored and not self.feed.is_scored:
            self.messages.say("With that help, this attempt sets no score", colours.GREY)
        self._was_scored = self.feed.is_scored
        while self.rerunning and self._clock() - now < RERUN_SECONDS:
            self._rerun_step()
        count = 0 if self.waiting else self.debugger.ticks_to_run(ticks)
        for left in range(count - 1, -1, -1):
            self._play(self._command_at(now - left * ticks * TICK / count))
            # A level too big for this machine slows down, rather than stop answering keys.
            if self.debugger.frozen or self._clock() - now > LONGEST_CATCH_UP:
                break
        while self.feed.problems:
            self.messages.say(self.feed.problems.pop(0), colours.RED)

    def halt(self, fault: str) -> None:
        """The user's own code has failed."""
        self.fault, self.debugger.frozen, self.rerunning = fault, True, False

    def _play(self, command: Command) -> None:
        feed, what_if = self.feed, self.what_if
        if not feed.is_recording:
            if feed.timeline.position < feed.timeline.end:
                what_if.baseline = None
                what_if.keep_future(feed.timeline)
            events, what_if.baseline = self._diverge(command), None
        elif feed.can_go_on:
            events = feed.play(command)
        elif old := what_if.old_input(feed.timeline.position):
            events = self._diverge(old)
            self.debugger.frozen |= feed.world.outcome != "playing"
        else:
            events, self.debugger.frozen = [], True
        self.messages.report(events)
        for fault in set(self.world.faults) - self._faults_told:  # once, so that play can go on
            self._faults_told.add(fault)
            self.halt(fault)
        self.world.faults.clear()
        self._listener(self.world, events)
        if reason := self.debugger.notice(events):
            self.messages.say(reason, colours.CYAN)

    def _diverge(self, command: Command) -> list[Event]:
        feed, position = self.feed, self.feed.timeline.position
        events = feed.diverge(self.what_if.with_wishes(feed.world, command))
        if feed.timeline.position > position:
            self.what_if.stepped(position, feed.world, events)
        return events

    def tune(self, kind: EnemyType) -> None:
        self.what_if.wish(self.world, kind)
        self._apply_wishes()

    def _apply_wishes(self) -> None:
        """It takes a tick, like any order. In the past, that tick keeps the keys that it had."""
        what_if, self.rerunning = self.what_if, False
        self.feed.forfeit_score()
        what_if.keep_future(self.feed.timeline)
        while self.world.outcome == "playing" and what_if.with_wishes(self.world, IDLE).stage:
            self._diverge(what_if.old_input(self.feed.timeline.position) or IDLE)

    def undo(self) -> str:
        if (kind := self.what_if.undo()) is None:
            return "There is no change to undo"
        if not self.what_if.has_changes and self.feed.rejoin():
            self.what_if, self.rerunning = WhatIf(), False
            return "Back to the recording"
        self._apply_wishes()
        return f"Undid a change to {kind.the_name}"

    def keep_type(self) -> str:
        if (selected := self.selected) is None:
            return "There is no enemy whose type to keep"
        try:
            path = write_type(
                self.what_if.type_now(self.world, self.world.enemies[selected].type_id)
            )
        except StorageError as error:
            return str(error)
        return f"Its [types] table is in {path}"

    def rerun(self) -> None:
        self.what_if.keep_future(self.feed.timeline)
        if (old := self.what_if.baseline) is None:
            self.messages.say("Rewind first, to the moment to run again from")
            return
        self.jump(old.fork)
        self.what_if.compare()
        self.rerunning = True

    def _rerun_step(self) -> None:
        futures = self.what_if.futures
        command = self.what_if.old_input(futures.position) if futures else None
        if futures is None or command is None:
            self.rerunning = False
        elif self.world.outcome == "playing":
            self._diverge(command)
        else:
            futures.advance(self.world, [])

    def jump(self, position: int) -> None:
        """Past the end of a game's history, time goes on with whatever keys are down."""
        self.debugger.frozen, self.rerunning = True, False
        self.feed.forfeit_score()
        self.feed.seek(position)
        for _ in range(position - self.feed.timeline.end):
            self._play(self._command_at(self._clock()))

    def stage(self, order: Order) -> None:
        self.rerunning = False
        self._play(Command(stage=order))

    @property
    def can_stage(self) -> bool:
        return self.debugging and not self.feed.is_recording

    def perform(self, action: str) -> None:
        if action == "map":
            self.map_size = (self.map_size + 1) % (3 if self.debugging else 2)
        elif action == "ai-panel":
            self.debugging, self.map_size = not self.debugging, 0
            self.debugger.select_at_crosshair(self.world)
            if not (self.debugging or self.feed.is_recording):
                self.debugger.let_time_run()
                self.what_if.futures, self.rerunning = None, False  # it doubles the cost of a tick
        elif action in PLAIN_ORDERS:
            if self.can_stage:
                self.stage(PLAIN_ORDERS[action])
        elif self.debugging or self.feed.is_recording:
            self._debug(*action.partition(" ")[::2])

    def _debug(self, action: str, argument: str) -> None:
        debugger, world, timeline = self.debugger, self.world, self.feed.timeline
        if action in JUMPS:
            self.jump(timeline.position + JUMPS[action])
        elif action == "seek":
            self.jump(min(int(argument), timeline.end))
        elif action == "freeze":
            debugger.frozen, self.rerunning = not debugger.frozen, False
        elif action == "rerun":
            self.rerun()
        elif action in ("undo", "keep-type"):
            self.messages.say(self.undo() if action == "undo" else self.keep_type(), colours.CYAN)
        elif action in ("slower", "faster"):
            fastest = FASTEST_REPLAY if self.feed.is_recording else 1.0
            debugger.change_speed(1 if action == "faster" else -1, fastest)
        elif action == "select":
            debugger.select(int(argument))
        elif action in ("next-enemy", "previous-enemy"):
            debugger.select_next(world, 1 if action == "next-enemy" else -1)
        elif action == "pick-enemy" and not debugger.select_at_crosshair(world):
            self.messages.say("No enemy under the crosshair")
        elif action == "watch":
            debugger.watching = not debugger.watching
            state = "on" if debugger.watching else "off"
            self.messages.say(f"Freeze when its state changes: {state}")
        elif action == "layer":
            debugger.layers ^= {argument}
