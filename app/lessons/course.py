"""Lists the lessons in their order. A lesson's number counts from 1."""

from collections.abc import Collection

from app.lessons.designing import BOSS, DOORWAY, PRIORITIES, ROUTES
from app.lessons.lesson import Lesson
from app.lessons.playing import CHASE, FLINCH, NOISE, SIGHT

LESSONS = (SIGHT, NOISE, CHASE, FLINCH, ROUTES, PRIORITIES, DOORWAY, BOSS)


def number_of(lesson: Lesson) -> int:
    return LESSONS.index(lesson) + 1


def lesson_after(lesson: Lesson) -> Lesson | None:
    number = number_of(lesson)
    return LESSONS[number] if number < len(LESSONS) else None


def first_to_do(passed: Collection[str]) -> Lesson:
    """Return the first lesson that has not been passed or, if all have, the first of all."""
    return next((lesson for lesson in LESSONS if lesson.name not in passed), LESSONS[0])
