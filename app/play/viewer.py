"""Moves a game or a recording through time for someone who is watching it."""

from collections.abc import Callable

from app.play.debugger import Debugger
from app.play.feed import Feed
from app.play.messages import Messages
from app.play.what_if import WhatIf
from app.storage.files import StorageError
from app.storage.types import write_type
from core.base.clock import TICK
from core.catalog.enemy_type import EnemyType
from core.command import IDLE, Command, Order
from core.events import Event
from core.render.image import colours
from core.render.scene.last_look import LastLook
from core.world import World

# A beat stops playing ticks after this long, so a level that is too big for the machine slows
# down and keys are still answered.
CATCH_UP_SECONDS = 0.06
# A rerun gets this much of each beat, so that a long one shows its progress.
RERUN_SECONDS = 0.025
# A rerun goes back this far for someone who has tuned a type without rewinding.
USUAL_REWIND_TICKS = round(10 / TICK)
LAST_LOOK_TICKS = round(0.6 / TICK)  # A dead player's view takes this long to turn to the killer.
SCORE_TOPIC = "score"  # The news that the score is lost replaces the warning that it would be.


class Viewer:
    """A feed, with all that a screen shows beside it: messages, the debugger and what-ifs.

    `command_at` returns what the player's keys ask for at a time on the `clock`. `listener` is
    given the events of each tick, to play their sounds.
    """

    def __init__(
        self,
        feed: Feed,
        *,
        debugging: bool = False,
        clock: Callable[[], float] = lambda: 0.0,
        command_at: Callable[[float], Command] = lambda _: IDLE,
        listener: Callable[[World, list[Event]], None] = lambda *_: None,
    ) -> None:
        self.feed = feed
        # This is true while the AI panel is open.
        self.debugging = debugging
        self.debugger = Debugger()
        self.messages = Messages()
        self.what_if = WhatIf(feed)
        # This is the latest failure of the user's own code. The screen that shows it clears it.
        self.fault: str | None = None
        # After a load, or in an arena, time waits for a key, so that no fight starts unawares.
        self.waiting = False
        # The map is small at 0, fills the view at 1, and fills the screen at 2.
        self.map_size = 0
        self._clock = clock
        self._command_at = command_at
        self._listener = listener
        self._faults_reported: set[str] = set()
        self._was_scored = feed.is_scored
        self._ticks_dead = 0

    @property
    def world(self) -> World:
        return self.feed.world

    @property
    def selected(self) -> int | None:
        """Return the id of the enemy that the AI panel shows, or None."""
        if not self.debugging:
            return None
        return self.debugger.selection(self.world)

    @property
    def last_look(self) -> LastLook:
        """Return how far the view has turned to the killer. The world stops, so this does not."""
        return LastLook(min(1.0, self._ticks_dead / LAST_LOOK_TICKS))

    @property
    def rerunning(self) -> bool:
        """Say whether earlier inputs are being run again, to compare two futures."""
        return self.what_if.rerunning

    @property
    def can_stage(self) -> bool:
        """Say whether the user may give orders that change the world, such as to spawn an enemy."""
        return self.debugging and not self.feed.is_recording

    def reset(self) -> None:
        """Forget what belonged to the feed's previous timeline, and let time run."""
        self.what_if = WhatIf(self.feed)
        self.debugger.frozen = False
        self.messages.clear()
        if self.debugging and self.feed.is_scored:
            # Help that was left on would cost the new attempt its score, with no warning.
            self.map_size = 0
            self.debugger.speed = 1.0

    # The passing of time.

    def advance(self, ticks: int, now: float) -> None:
        """Let `ticks` of real time pass. The world follows at the debugger's speed."""
        if self.world.tick or not self.waiting:  # An opening hint stays until play begins.
            self.messages.age(ticks * TICK)
        self._ticks_dead = self._ticks_dead + ticks if self.world.outcome == "dead" else 0
        self._check_score()
        while self.rerunning and self._clock() - now < RERUN_SECONDS:
            self.what_if.rerun_tick()
        if not self.waiting:
            self._catch_up(ticks, now)
        for problem in self.feed.problems:
            self.messages.say(problem, colours.RED)
        self.feed.problems.clear()

    def _check_score(self) -> None:
        """Give up the score if the AI panel is helping, and say so once, whatever lost it."""
        is_mapping = self.debugging and self.map_size > 0
        is_slowed = self.debugging and self.debugger.speed < 1
        if is_mapping or is_slowed:
            self.feed.forfeit_score()
        if self._was_scored and not self.feed.is_scored:
            cause = "The AI map reveals the level" if is_mapping else "You used an aid"
            news = f"{cause}, so this attempt sets no score"
            self.messages.say(news, colours.GREY, topic=SCORE_TOPIC)
        self._was_scored = self.feed.is_scored

    def _catch_up(self, ticks: int, now: float) -> None:
        count = self.debugger.ticks_to_run(ticks)
        for ticks_left in reversed(range(count)):
            # The ticks are spread over the time that has passed, and each takes its own keys.
            seconds_ago = ticks_left * ticks * TICK / count
            self._play_tick(self._command_at(now - seconds_ago))
            if self.debugger.frozen or self._clock() - now > CATCH_UP_SECONDS:
                break

    def _play_tick(self, command: Command) -> None:
        """Move the world on by one tick, and pass on what happened in it."""
        if self.feed.is_recording:
            events = self._follow_recording(command)
        else:
            events = self.what_if.play_live(command)
        self.messages.report(events)
        self._report_faults()
        self._listener(self.world, events)
        reason_for_freezing = self.debugger.notice(events)
        if reason_for_freezing:
            self.messages.say(reason_for_freezing, colours.CYAN)

    def _follow_recording(self, command: Command) -> list[Event]:
        """Play a recording's next tick, or freeze at its end."""
        feed = self.feed
        if feed.can_go_on:
            return feed.play(command)
        # A what-if has branched off the recording, and goes on with the recorded inputs.
        recorded = self.what_if.old_input(feed.timeline.position)
        if recorded is None:
            self.debugger.frozen = True
            return []
        events = self.what_if.diverge(recorded)
        if feed.world.outcome != "playing":
            self.debugger.frozen = True
        return events

    def _report_faults(self) -> None:
        """Halt for a mod's fault only the first time, so that play can go on afterwards."""
        for fault in set(self.world.faults) - self._faults_reported:
            self._faults_reported.add(fault)
            self.halt(fault)
        self.world.faults.clear()

    def halt(self, fault: str) -> None:
        """Freeze time because the user's own code has failed, and keep the fault to be shown."""
        self.fault = fault
        self._freeze()

    def _freeze(self) -> None:
        self.debugger.frozen = True
        self.what_if.rerunning = False

    def jump(self, position: int) -> None:
        """Freeze at a position. Past the end of the history, it plays on with the keys now down."""
        self._freeze()
        self.feed.forfeit_score()
        self.feed.seek(position)
        for _ in range(position - self.feed.timeline.end):
            self._play_tick(self._command_at(self._clock()))

    def stage(self, order: Order) -> None:
        """Carry out one of the AI panel's orders, which takes a tick."""
        self.what_if.rerunning = False
        self._play_tick(Command(stage=order))

    # What-ifs.

    def tune(self, kind: EnemyType) -> None:
        """Change a type, for every enemy of that type at once."""
        self.what_if.tune(kind)

    def undo(self) -> str:
        """Undo the last change to a type, and return a line that says what was done."""
        kind = self.what_if.take_back()
        if kind is None:
            return "There is no change to undo"
        if not self.what_if.has_changes and self.feed.rejoin():
            self.what_if = WhatIf(self.feed)
            return "Back to the recording"
        self.what_if.apply_tuning()
        return f"Undid a change to {kind.the_name}"

    def rerun(self) -> None:
        """Go back to where the user rewound to, and run the same inputs again from there.

        For someone who has tuned a type and not rewound, it runs the last few seconds again.
        """
        self.what_if.keep_future()
        if self.what_if.baseline is None and self.what_if.has_changes:
            timeline = self.feed.timeline
            self.jump(max(timeline.start, timeline.position - USUAL_REWIND_TICKS))
            self.what_if.keep_future()
        baseline = self.what_if.baseline
        if baseline is None:
            self.messages.say("Tune a type or rewind first, to have something to compare")
            return
        self.jump(baseline.fork)
        self.what_if.start_rerun()

    def keep_type(self) -> str:
        """Write the selected enemy's type to a file, and return a line that says where."""
        selected = self.selected
        if selected is None:
            return "There is no enemy whose type to keep"
        type_id = self.world.enemies[selected].type_id
        try:
            path = write_type(self.what_if.type_now(self.world, type_id))
        except StorageError as error:
            return str(error)
        return f"Its [types] table is in {path}"
