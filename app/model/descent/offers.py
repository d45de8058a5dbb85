"""Draws the boons and the ways that are offered after a depth. The course alone decides them."""

from app.model.descent.depths import bare_level
from app.model.descent.outfit import types_changed_by
from core.base.rng import Rng
from core.catalog.descent.boons import BOONS, Boon
from core.catalog.descent.course import Course, Step, Way
from core.catalog.descent.curses import CURSES, Curse
from core.catalog.descent.rewards import REWARDS, Reward
from core.level import Level

BOONS_OFFERED = 3
LEAST_CURSED_SHARE = 0.2  # A curse is offered only if it lies on this share of a level's enemies.
_BOON_STREAM = 1
_WAY_STREAM = 2
_STREAMS_PER_DEPTH = 16


def boons_offered(course: Course) -> list[Boon]:
    """Return three boons that the player does not hold, each of a different family."""
    by_family: dict[str, Boon] = {}
    for boon in _boons_left(course):
        by_family.setdefault(boon.family, boon)
    return list(by_family.values())[:BOONS_OFFERED]


def ways_offered(course: Course) -> list[Way]:
    """Return the two ways down: a mild curse with a small reward, and a harsh one with a great."""
    rng = _stream(course, _WAY_STREAM)
    below = bare_level(course.seed, course.depth + 1)
    curses = list(rng.shuffled(list(CURSES.values())))
    rewards = list(rng.shuffled(list(REWARDS.values())))
    # The sort is stable, so it only moves the curses that would be a poor choice to the end.
    curses.sort(key=lambda curse: (not _would_matter(curse, below), curse is course.curse))
    ways = []
    for is_harsh in (False, True):
        curse = next(one for one in curses if one.is_harsh == is_harsh)
        reward = next(one for one in rewards if one.is_great == is_harsh and _is_due(one, course))
        ways.append(Way(curse.id, reward.id, _gift(course).id if reward.boon else None))
    return ways


def was_offered(course: Course, step: Step) -> bool:
    return BOONS[step.boon] in boons_offered(course) and step.way in ways_offered(course)


def _stream(course: Course, number: int) -> Rng:
    return Rng(Rng(Rng(course.seed).bits() + course.depth * _STREAMS_PER_DEPTH + number).bits())


def _boons_left(course: Course) -> list[Boon]:
    """Return the boons that may be offered, shuffled.

    The whole table is shuffled, so that two players on one seed see much the same boons.
    """
    held = course.boons
    shuffled = _stream(course, _BOON_STREAM).shuffled(list(BOONS.values()))
    return [boon for boon in shuffled if boon not in held and boon.from_depth <= course.depth]


def _gift(course: Course) -> Boon:
    offered = boons_offered(course)
    return next(boon for boon in _boons_left(course) if boon not in offered)


def _is_due(reward: Reward, course: Course) -> bool:
    """Say whether the run is deep enough for a reward, and does not have it for good already."""
    is_held = reward.backpack and any(step.way.reward == reward.id for step in course.steps)
    return reward.from_depth <= course.depth and not is_held


def _would_matter(curse: Curse, level: Level) -> bool:
    cursed = types_changed_by(curse.minds, level)
    count = sum(group.count for group in level.enemies if group.type in cursed)
    return count > 0 and count >= LEAST_CURSED_SHARE * sum(group.count for group in level.enemies)
