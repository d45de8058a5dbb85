"""A world being looked at: the pace of its time, its news, and the debugger's actions."""

from collections.abc import Callable

from app.play.debugger import Debugger
from app.play.feed import Feed
from app.play.messages import Messages
from core.base.clock import TICK, TICKS_PER_SECOND
from core.command import IDLE, PLAIN_ORDERS, Command, Order
from core.events import Event
from core.render.image import colours
from core.world import World

LONGEST_CATCH_UP = 0.06  # seconds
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
        self.debugger, self.messages = Debugger(), Messages()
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

    def advance(self, ticks: int, now: float) -> None:
        self.messages.age(ticks * TICK)
        if self.debugging and (self.map_size or self.debugger.speed < 1):
            self.feed.forfeit_score()
        if self._was_scored and not self.feed.is_scored:
            self.messages.say("With that help, this attempt sets no score", colours.GREY)
        self._was_scored = self.feed.is_scored
        count = 0 if self.waiting else self.debugger.ticks_to_run(ticks)
        for left in range(count - 1, -1, -1):
            self._play(self._command_at(now - left * ticks * TICK / count))
            # A level too big for this machine slows down, rather than stop answering keys.
            if self.debugger.frozen or self._clock() - now > LONGEST_CATCH_UP:
                break
        while self.feed.problems:
            self.messages.say(self.feed.problems.pop(0), colours.RED)

    def _play(self, command: Command) -> None:
        events = self.feed.play(command) if self.feed.can_go_on else []
        self.debugger.frozen |= not self.feed.can_go_on
        self.messages.report(events)
        self._listener(self.world, events)
        if reason := self.debugger.notice(events):
            self.messages.say(reason, colours.CYAN)

    def jump(self, position: int) -> None:
        """Past the end of a game's history, time goes on with whatever keys are down."""
        self.debugger.frozen = True
        self.feed.forfeit_score()
        self.feed.seek(position)
        for _ in range(position - self.feed.timeline.end):
            self._play(self._command_at(self._clock()))

    def stage(self, order: Order) -> None:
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
            debugger.frozen = not debugger.frozen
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
