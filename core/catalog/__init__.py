"""Holds the game's tables of enemy types, weapons, difficulties and themes."""

from collections.abc import Mapping
from types import MappingProxyType

from core.catalog.demons import DEMONS
from core.catalog.enemy_type import EnemyType
from core.catalog.legion import LEGION
from core.catalog.myths import MYTHS
from core.catalog.vanguard import SOUL_STONE, VANGUARD

CATALOG: Mapping[str, EnemyType] = MappingProxyType(
    {row.id: row for row in (*DEMONS, *MYTHS, *LEGION, *VANGUARD, SOUL_STONE)}
)
