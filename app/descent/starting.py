"""Starts the run that the player asks for, or goes on with it if it is already under way."""

import random

from app.descent.session import DescentSession
from app.model.descent.progress import course_of
from app.model.run import SEEDS
from app.storage.saves import DESCENT, Save, find_saves
from core.behaviour import Repertoire
from core.catalog.descent.course import Course


def random_course() -> Course:
    return Course(random.randrange(SEEDS))


def runs_under_way(repertoire: Repertoire) -> tuple[list[Save], list[str]]:
    """Return the saves of the unfinished runs, newest first, and what is wrong with any others."""
    found, problems = find_saves(DESCENT, repertoire)
    return [save for save in found if save.run.mode == "descent"], problems


def resume_or_begin(
    course: Course | None, difficulty: str | None, repertoire: Repertoire
) -> DescentSession:
    """Go on with the newest unfinished run that fits, or else begin one. None fits anything."""
    found, problems = runs_under_way(repertoire)
    fitting = [save for save in found if _fits(save, course, difficulty)]
    if fitting:
        session = DescentSession.resume(fitting[0].path, repertoire)
    else:
        course = course or random_course()
        session = DescentSession.begin(course, difficulty or "normal", repertoire)
    session.problems += problems
    return session


def _fits(save: Save, course: Course | None, difficulty: str | None) -> bool:
    saved = course_of(save.world)
    is_that_run = course is None or (saved.seed, saved.is_daily) == (course.seed, course.is_daily)
    return is_that_run and difficulty in (None, save.run.difficulty)
