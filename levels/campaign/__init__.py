"""The campaign, which is a pack like any other."""

from functools import cache
from importlib.resources import files

from core.level import Level
from levels.packs.pack import Pack, pack_from

LAST_LEVEL = 20


@cache
def campaign() -> Pack:
    return pack_from(lambda name: files(__name__).joinpath(name).read_bytes(), "campaign")


def campaign_level(number: int) -> Level:
    return campaign().level(number)
