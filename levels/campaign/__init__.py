"""The campaign is a pack like any other, and is read from this folder."""

from functools import cache
from importlib.resources import files

from core.level import Level
from levels.packs.pack import Pack, pack_from

LAST_LEVEL = 20


@cache
def campaign() -> Pack:
    folder = files(__name__)
    return pack_from(lambda name: (folder / name).read_bytes(), "campaign")


def campaign_level(number: int) -> Level:
    return campaign().level(number)
