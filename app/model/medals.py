"""Each of a level's four medals is earned by itself, so that no one attempt has to do it all."""

from collections.abc import Iterable
from typing import Literal

from core.base.clock import TICKS_PER_SECOND, ticks
from core.bot.rank import Summary
from core.level import Level
from core.world import World

Medal = Literal["time", "kills", "secrets", "unhurt"]
MEDALS: tuple[Medal, ...] = ("time", "kills", "secrets", "unhurt")


def is_within_par(level: Level, tick_count: int) -> bool:
    """Say whether a time makes par. Both count in whole seconds, as the player sees them."""
    return tick_count // TICKS_PER_SECOND <= ticks(level.par) // TICKS_PER_SECOND


def medals_on_offer(summary: Summary) -> tuple[Medal, ...]:
    """Return a level's medals. It has none for kills or secrets unless it has some of those."""
    counts = {"kills": summary.enemies, "secrets": summary.secrets_total}
    return tuple(medal for medal in MEDALS if counts.get(medal) != 0)


def medals_earned(world: World, summary: Summary) -> tuple[Medal, ...]:
    """Return the medals that a finished level has earned."""
    earned = {
        "time": is_within_par(world.level, summary.ticks),
        "kills": summary.kills >= summary.enemies,
        "secrets": summary.secrets >= summary.secrets_total,
        "unhurt": world.tally.damage_taken == 0,
    }
    return tuple(medal for medal in medals_on_offer(summary) if earned[medal])


def in_order(medals: Iterable[Medal]) -> tuple[Medal, ...]:
    """Return each of these medals once, in the order in which they are shown."""
    return tuple(sorted(set(medals), key=MEDALS.index))
