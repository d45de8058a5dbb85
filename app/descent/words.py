"""Puts a run into words: whom a curse lies on, its row of the table, and its line to share."""

from collections import Counter

from app.model.descent.outfit import types_changed_by
from app.model.descent.progress import DAILY_DIFFICULTY, date_of
from app.storage.descent_table import Result
from core.base.clock import minutes_and_seconds
from core.catalog.descent.curses import Curse
from core.catalog.descent.rewards import Reward
from core.level import Level
from core.level_difficulty import is_there_on
from core.player import MAX_HP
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


def healing_now(reward: Reward, hp: int) -> str:
    """Say what a reward would heal, if the player lacks fewer HP than it can give."""
    lacking = max(0, MAX_HP - hp)
    if lacking >= reward.hp:
        return ""
    return f"It heals {lacking} HP now." if lacking else "You have all your HP already."


def who_is_cursed(curse: Curse, level: Level, difficulty: str) -> str:
    """Say whom a curse would lie on, by naming all the cursed, or all the spared if fewer."""
    changed = types_changed_by(curse.minds, level)
    numbers: Counter[str] = Counter()
    for group in level.enemies:
        if is_there_on(group, difficulty):
            numbers[group.type] += group.count
    # A type with no tasks is a thing to break, and no monster.
    present = [level.types[key] for key, _ in numbers.most_common() if level.types[key].tasks]
    cursed = [kind.name for kind in present if kind.id in changed]
    spared = [kind.name for kind in present if kind.id not in changed]
    if not spared:
        return "Cursed: every monster"
    if len(spared) < len(cursed):
        return f"Cursed: all but {', '.join(spared)}"
    return f"Cursed: {', '.join(cursed) or 'none'}"
