"""The campaign is a pack like any other, and is read from this folder."""

from functools import cache
from importlib.resources import files

from core.ai.built_in import BUILT_IN
from core.catalog.arsenal import WeaponChanges
from core.level import Level
from levels.packs.pack import Pack, pack_from
from levels.reading.own_types import weapon_changes_of

LAST_LEVEL = 20


@cache
def campaign() -> Pack:
    folder = files(__name__)
    return pack_from(lambda name: (folder / name).read_bytes(), "campaign")


@cache
def campaign_weapons() -> dict[str, WeaponChanges]:
    """Return the campaign's `[weapons.NAME]` tables, for other levels that share its figures."""
    return weapon_changes_of(campaign().catalog(BUILT_IN))


def campaign_level(number: int) -> Level:
    return campaign().level(number)
