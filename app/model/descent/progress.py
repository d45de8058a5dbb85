"""Takes a run from its first depth to its last."""

from dataclasses import replace
from datetime import UTC, datetime

from app.model.descent.outfit import kit_after, level_of
from app.model.run import Run
from core.catalog.descent.course import Course, Step
from core.level import Level
from core.world import World
from levels.descent import LAST_DEPTH

DAILY_DIFFICULTY = "normal"  # Everyone plays the day's run on this.


def today() -> str:
    """Return the date in UTC, as in "2031-04-17"."""
    return datetime.now(UTC).date().isoformat()


def daily_course() -> Course:
    """Return the course of the day's run. Its seed is the date's digits, as in 20310417."""
    return Course(int(today().replace("-", "")), is_daily=True)


def date_of(course: Course) -> str:
    """Return the date that a daily run's seed spells."""
    digits = str(course.seed)
    return f"{digits[:4]}-{digits[4:6]}-{digits[6:]}"


def course_of(world: World) -> Course:
    course = world.level.course
    assert course is not None, "this is no level of the Descent"
    return course


def is_won(world: World) -> bool:
    return world.outcome == "exit" and course_of(world).depth >= LAST_DEPTH


def going_down(run: Run, world: World, step: Step) -> tuple[Run, Level]:
    """Return the run and the level that follow a finished depth, once the player has chosen."""
    level = level_of(course_of(world).taking(step))
    deeper = replace(
        run,
        number=run.number + 1,
        entry_kit=kit_after(step, world.player.kit, level),
        god=world.god,
        earlier=run.earlier.adding(world),
    )
    return deeper, level
