"""Checks a recorded run of the Descent: that each choice was on offer, and had its due effect."""

from typing import Any

from app.model.descent.offers import was_offered
from app.model.descent.outfit import kit_after, level_of
from app.model.descent.progress import course_of, is_won
from app.model.fingerprints import fingerprint
from core.base.codec import to_plain
from core.base.rng import Rng
from core.player import Kit
from core.world import World
from levels.descent import LAST_DEPTH


def is_genuine(world: World) -> bool:
    """Say whether a world has the level, and the seed, that its course gives."""
    course = course_of(world)
    if course.depth > LAST_DEPTH or world.seed != Rng(course.seed).state:
        return False
    return fingerprint(world.level) == fingerprint(level_of(course))


def is_one_step_on(before: World, after: World) -> bool:
    """Say whether one world is on the depth below another's, in the same run."""
    course = after.level.course
    if course is None or not course.steps or before.level.course is None:
        return False
    return course == before.level.course.taking(course.steps[-1])


def is_fair_choice(before: World, after: World) -> bool:
    course = course_of(before)
    return course.depth < LAST_DEPTH and was_offered(course, course_of(after).steps[-1])


def kit_due(before: World, after: World) -> Kit:
    """Return the kit that the player's choice entitles them to."""
    return kit_after(course_of(after).steps[-1], before.player.kit, after.level)


def verdict_on(last: World) -> dict[str, Any]:
    """Return what `replay --json` says of a run that ends in this world. Its keys are promised."""
    course = course_of(last)
    return {
        "seed": course.seed,
        "daily": course.is_daily,
        "depth": course.depth,
        "won": is_won(last),
        "choices": [{"boon": step.boon, **to_plain(step.way)} for step in course.steps],
    }


def summary_of(last: World) -> str:
    """Return what `replay --verify` says of a run that ends in this world."""
    course = course_of(last)
    state = "died on" if last.outcome == "dead" else "reached"
    outcome = "won" if is_won(last) else f"{state} depth {course.depth}"
    return f"the Descent, seed {course.seed}, {last.difficulty_name}, {outcome}"
