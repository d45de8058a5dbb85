"""Puts a finished run into words: its row of the table, and its line to share."""

from app.model.descent.progress import DAILY_DIFFICULTY, date_of
from app.storage.descent_table import Result
from core.base.clock import minutes_and_seconds
from levels.descent import LAST_DEPTH


def outcome_of(result: Result) -> str:
    """Return a phrase such as "died on depth 7"."""
    if result.outcome == "won":
        return "won"
    return f"{result.outcome} on depth {result.course.depth}"


def name_of(result: Result) -> str:
    """Return which run it was, as in "daily 2031-04-17" or "seed 42, hard"."""
    course = result.course
    name = f"daily {date_of(course)}" if course.is_daily else f"seed {course.seed}"
    return name if result.difficulty == DAILY_DIFFICULTY else f"{name}, {result.difficulty}"


def share_line(result: Result) -> str:
    """Return one line of plain ASCII that tells how a run went, and gives none of it away."""
    last_mark = {"won": "#", "died": "x", "gave up": "-"}[result.outcome]
    track = ("#" * (result.course.depth - 1) + last_mark).ljust(LAST_DEPTH, ".")
    facts = [outcome_of(result), minutes_and_seconds(result.ticks), count_of_kills(result.kills)]
    if result.attempt > 1:
        facts.append(f"try {result.attempt}")
    if result.is_assisted:
        facts.append("assisted")
    return f"Hellcast Descent, {name_of(result)} [{track}] {', '.join(facts)}"


def count_of_kills(kills: int) -> str:
    return "1 kill" if kills == 1 else f"{kills} kills"
