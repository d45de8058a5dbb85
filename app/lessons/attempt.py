"""An attempt is a game that follows a lesson's steps, and judges each from what happens."""

from collections.abc import Iterable
from dataclasses import fields
from typing import Literal

from app.lessons.lesson import Lesson, Scene, Step
from app.model.run import Run, new_run
from app.play.session import Session
from core import simulation
from core.ai.orders.retyping import retype
from core.base.clock import TICK
from core.bot import Bot
from core.bot.skill import HUMAN
from core.catalog.enemy_type import EnemyType
from core.command import IDLE, Command, MakeNoise, Retype
from core.events import Event
from core.history.snapshot import copy_of
from core.world import World

# A step fails after this much play, so that nobody waits for what can no longer happen.
STEP_SECONDS = 90
OUT_OF_TIME = "A minute and a half has gone by, and this step is still not done."
ENDED_EARLY = "The level ended before this step was done."

# Every step begins as "waiting", with time stopped, so that it can be read in peace.
Status = Literal["waiting", "running", "failed", "passed"]


def _opening(run: Run, lesson: Lesson, tuned: Iterable[EnemyType] = ()) -> World:
    """Return the lesson's world after one tick, by when each enemy has something on its mind."""
    world = run.begin(lesson.level)
    for kind in tuned:
        retype(world, kind)
    simulation.step(world, IDLE)
    return world


class Attempt(Session):
    """It is a practice game, so it sets no score and writes no save.

    Rewinding is only for looking: play always goes on from the latest moment.
    """

    def __init__(self, lesson: Lesson) -> None:
        run = new_run("practice", lesson.level, full_map=True)
        arsenal = lesson.level.arsenal()
        for name, ammo in run.entry_kit.weapons.items():
            ammo.reserve = arsenal[name].reserve_cap
        super().__init__(run, _opening(run, lesson))
        self.lesson = lesson
        self.status: Status = "waiting"
        self.failure = ""  # This says why the step failed.
        self.steps_begun = 0  # This counts retries too, so that a screen can tell each new start.
        self._begin(0)

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    @property
    def scene(self) -> Scene:
        world = self.world
        seconds = (world.tick - self._checkpoint.tick) * TICK
        return Scene(world, world.player, self._events, seconds)

    @property
    def is_tuning(self) -> bool:
        return self.status == "waiting" and self.step.kind == "tune"

    @property
    def follows_tuning(self) -> bool:
        """Say whether this step tries out what was tuned in the step before it."""
        return self.index > 0 and self.lesson.steps[self.index - 1].kind == "tune"

    # Moving between steps.

    def _begin(self, index: int) -> None:
        self.index = index
        if self.step.restarts:
            self.enter(self.run, _opening(self.run, self.lesson, self.world.tuned.values()))
        self._checkpoint = copy_of(self.world)
        self._events: list[Event] = []
        self._bot = Bot(skill=HUMAN)
        self.status = "waiting"
        self.failure = ""
        self.steps_begun += 1

    def _finish_step(self) -> None:
        if self.index + 1 < len(self.lesson.steps):
            self._begin(self.index + 1)
        else:
            self.status = "passed"

    def return_to_present(self) -> None:
        self.seek(self.timeline.end)

    def go_on(self) -> None:
        """Leave a step that has been read, let time run in one that waits, or retry a failure."""
        self.return_to_present()
        if self.status == "failed":
            self.retry()
        elif self.status == "waiting" and self.step.kind == "read":
            self._finish_step()
        elif self.status == "waiting" and self.step.kind != "tune":
            self.status = "running"

    def retry(self) -> None:
        """Go back to the start of this step or, if the learner only watches it, to the tuning."""
        if self.follows_tuning and self.step.kind != "act":
            self.tune_again()
        else:
            self.enter(self.run, self._checkpoint)
            self._begin(self.index)

    def tune_again(self) -> None:
        """Go back to the tuning that this step tries out. The changes so far are kept."""
        self.enter(self.run, self._checkpoint)
        self._begin(self.index - 1)

    # Playing and judging.

    def play(self, command: Command) -> list[Event]:
        # Tuning takes a tick, but is judged only when the form closes and `judge` is called.
        is_tuning = isinstance(command.stage, Retype)
        if self.status != "running" and not is_tuning:
            return []
        self.return_to_present()
        events = super().play(Command(stage=command.stage) if is_tuning else self._allowed(command))
        self._events += events
        if not is_tuning:
            self.judge()
        return events

    def _allowed(self, command: Command) -> Command:
        """Return the part of a command that this step lets the learner give."""
        if self.step.kind == "bot":
            return self._bot.command(self.world)
        if self.step.kind == "watch":
            return Command(turn=command.turn, look=command.look)
        is_allowed_noise = self.lesson.allows_noise and isinstance(command.stage, MakeNoise)
        return command if command.stage is None or is_allowed_noise else IDLE

    def judge(self) -> None:
        """Fail the step, or finish it, if what has happened calls for that."""
        is_in_the_past = self.timeline.position < self.timeline.end
        has_tuned = self.is_tuning and bool(self._events)
        if is_in_the_past or not (self.status == "running" or has_tuned):
            return
        scene = self.scene
        if mistake := self._mistake(scene):
            self._fail(mistake)
        elif self.step.is_done and self.step.is_done(scene):
            self._finish_step()
        elif scene.world.outcome != "playing":
            self._fail(ENDED_EARLY)
        elif scene.seconds >= STEP_SECONDS:
            self._fail(OUT_OF_TIME)

    def _fail(self, why: str) -> None:
        self.status = "failed"
        self.failure = why

    def _mistake(self, scene: Scene) -> str | None:
        """Return what the learner is told about the first mistake that they have made, or None."""
        if self._is_mistuned():
            return self.lesson.if_mistuned
        mistakes = (*self.step.mistakes, *self.lesson.mistakes)
        return next((mistake.why for mistake in mistakes if mistake.is_made(scene)), None)

    def _is_mistuned(self) -> bool:
        """Return whether a type has been changed in a way that the lesson does not allow."""
        for name, tuned in self.world.tuned.items():
            original = self.lesson.level.types[name]
            fixed = (field.name for field in fields(tuned) if field.name not in self.lesson.tunable)
            if any(getattr(tuned, key) != getattr(original, key) for key in fixed):
                return True
        return False
