"""Says what killed the player, and what the killer had in mind."""

from core.ai.words.sentence import says
from core.combat.environment import LIQUID
from core.history.timeline import Timeline
from core.world import World

# A hit with one of these causes ends an attack that the killer made a little earlier.
_AFTER_AN_ATTACK = ("melee", "bolt", "blast", "snipe")


def cause_of_death(world: World) -> str:
    """Return a phrase such as "Killed by the imp"."""
    cause = world.player.fatal_cause
    if world.killer:
        return f"Killed by {world.killer.type.the_name}"
    if cause in world.arsenal:
        return f"Caught by your own {cause}"
    return "Burnt by what you stood in" if cause == LIQUID else "Caught by a keg"


def killers_reason(timeline: Timeline) -> str:
    """Return what the AI panel said of the killer just before its fatal attack, if that is known.

    The timeline must stand at the death. It is not changed.
    """
    world = timeline.world
    killer = world.killer
    if killer is None:
        return ""
    ticks_back = 1
    if world.player.fatal_cause in _AFTER_AN_ATTACK and killer.struck_at >= 0:
        ticks_back += world.tick - killer.struck_at
    if timeline.position - ticks_back < timeline.start:
        return ""
    earlier = timeline.branch()
    earlier.seek(timeline.position - ticks_back)
    if killer.id >= len(earlier.world.enemies):
        return ""
    return says(earlier.world, earlier.world.enemies[killer.id])
