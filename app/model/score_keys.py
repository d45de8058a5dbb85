"""The keys that best times are stored under in `scores.json`, and how they are listed.

A time is comparable only with others on the same map, so each map of a campaign level has its own
key: `campaign 3` for the first release's, `campaign level 3` for the second's, and
`campaign level 3 1a2b3c4d`, with the map's design digest, for every later one.
"""

import re
from functools import cache

from app.model.campaign_maps import SECOND_RELEASE_MAPS
from app.model.fingerprints import design_digest, in_plain_text
from core.level import Level
from levels.campaign import LAST_LEVEL, campaign_level
from levels.packs.pack import Pack

_FIRST_RELEASE_KEY = re.compile(r"(campaign|endless) [0-9]+")
_CAMPAIGN_KEY = re.compile(r"campaign level (?P<number>[0-9]{1,3})( (?P<digest>[0-9a-f]{8}))?")


def campaign_key(number: int, level: Level) -> str:
    """Return the key of a campaign level, which may be an earlier map that came out of a save."""
    if _is_from_first_release(level):
        return f"campaign {number}"
    digest = design_digest(level)
    for known in SECOND_RELEASE_MAPS:
        if known.number == number and known.design_digest == digest:
            return f"campaign level {number}"
    return f"campaign level {number} {digest}"


def endless_key(depth: int, level: Level) -> str:
    """Return the key of an endless level, which is the same whatever the seed."""
    if _is_from_first_release(level):
        return f"endless {depth}"
    return f"endless level {depth}"


def own_level_key(level: Level) -> str:
    """Return the key of a level that is played from a user's file."""
    return f"{in_plain_text(level).name} {design_digest(level)}"


def pack_level_key(pack: Pack, number: int, level: Level) -> str:
    """Return the key of a level that is played as part of a user's pack."""
    name = pack.about.name if pack.score_name is None else pack.score_name
    return f"{name} {number}: {own_level_key(level)}"


def score_title(key: str) -> str:
    """Return what the list of best times calls a key. Maps that have been replaced are marked."""
    if _FIRST_RELEASE_KEY.fullmatch(key):
        return f"{key} (earlier map)"
    match = _CAMPAIGN_KEY.fullmatch(key)
    if match is None:
        return key
    number = int(match["number"])
    title = f"campaign level {number}"
    if key == _current_campaign_key(number):
        return title
    if match["digest"]:
        return f"{title} (earlier map {match['digest']})"
    return f"{title} (earlier map)"


@cache
def _current_campaign_key(number: int) -> str | None:
    if not 1 <= number <= LAST_LEVEL:
        return None
    return campaign_key(number, campaign_level(number))


def _is_from_first_release(level: Level) -> bool:
    """The first release had no areas, and every campaign or endless level since has had some."""
    return not level.areas
