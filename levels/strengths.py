"""Says how much HP a level gives its enemies, which may be more than their types have."""

from collections import defaultdict
from collections.abc import Mapping

from core.catalog.enemy_type import EnemyType
from core.level import Level
from core.level_difficulty import is_there_on


def level_hp(
    level: Level, types: Mapping[str, EnemyType], difficulty: str
) -> dict[str, tuple[int, int]]:
    """Return the least and the most HP of each type in the level, before difficulty scales it."""
    found: dict[str, set[int]] = defaultdict(set)
    for group in level.enemies:
        if is_there_on(group, difficulty):
            kind = types[group.type]
            found[kind.id].add(group.hp or kind.hp)
            if kind.summons:
                found[kind.summons].add(types[kind.summons].hp)
    return {name: (min(figures), max(figures)) for name, figures in found.items()}
