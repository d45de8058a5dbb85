"""Decides whether the cause of a trigger holds on this tick."""

from collections import defaultdict
from functools import cached_property

from core.enemy import Enemy
from core.geometry import cell_of
from core.space.ground import is_within_reach
from core.trigger import Trigger
from core.world import World


def _areas_underfoot(world: World) -> set[str | None]:
    """Return the names of the areas that the player stands in."""
    cell = cell_of(world.player.at)
    known = world.areas_at
    if cell not in known:
        level = world.level
        known[cell] = {one.name for one in level.areas if one.name and level.is_in(one, cell)}
    return known[cell]


class Facts:
    """Holds what causes ask about.

    Each fact is worked out at most once, so make these anew each tick.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self.areas = _areas_underfoot(world)

    @cached_property
    def tagged(self) -> dict[str | None, list[Enemy]]:
        """Return the enemies that have each tag, whether they are alive, dead or still to come."""
        tagged = defaultdict(list)
        groups = self._world.level.enemies
        for enemy in self._world.enemies:
            if enemy.group is not None:
                tagged[groups[enemy.group].tag].append(enemy)
        return tagged

    @cached_property
    def spawned(self) -> set[str]:
        """Return the tags that some trigger has spawned."""
        triggers = self._world.level.triggers
        return {tag for number in self._world.fired for tag in triggers[number].change().spawns}

    def cause_holds(self, trigger: Trigger) -> bool:
        """Return whether the trigger's cause holds now."""
        world = self._world
        cause = trigger.when
        if cause.enter is not None:
            if cause.enter not in self.areas:
                return False
            # A teleporter takes only a player who is down on it.
            player = world.player
            is_on_floor = is_within_reach(player.z, world.ground.floor_at(player.at))
            return is_on_floor or not trigger.is_teleporter
        if cause.switch is not None:
            return {"kind": "switch", "at": list(cause.switch)} in world.events
        if cause.pickup is not None:
            return {"kind": "pickup", "type": cause.pickup} in world.events
        period = cause.period
        if period is not None:
            return world.tick % period == 0 if trigger.repeat else world.tick >= period
        if cause.tag in world.vacant_tags:
            return not world.vacant_tags[cause.tag] or cause.tag in self.spawned
        members = self.tagged[cause.tag]
        needs_all_dead = cause.dead is not None
        for enemy in members:
            if (needs_all_dead and enemy.alive) or enemy.unborn or enemy.waiting:
                return False
        if needs_all_dead:
            return True
        full_hp = sum(enemy.max_hp for enemy in members)
        return sum(enemy.hp for enemy in members) <= trigger.below * full_hp
