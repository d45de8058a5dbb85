"""Deals the harm that comes from the level itself, through kegs and liquid."""

from core.ai.hearing import make_noise
from core.ballistics.aim import around
from core.ballistics.kegs import KEG_HEIGHT, light_all_within
from core.ballistics.sight import blast_reaches
from core.base.clock import TICKS_PER_SECOND
from core.events import pair
from core.geometry import EPSILON, cell_of, cells_under
from core.level import PROP_RADIUS
from core.space import tiles
from core.space.ground import EYE
from core.world import Hit, Keg, World

KEG_REACH = 2.2  # A keg's blast hurts bodies, and lights other kegs, within this many cells.
KEG_DAMAGE = 5  # It takes this much HP from an enemy.
OWN_KEG_DAMAGE = 12  # One that the player set down takes this much.
KEG_DAMAGE_TO_PLAYER = 3
LIQUID = "liquid"  # This is the cause of the hits that liquid deals.


def burst_kegs(world: World) -> None:
    """Blow up the kegs whose fuses have burnt down."""
    due = [keg for keg in world.kegs if _is_due(world, keg)]
    if not due:
        return
    world.kegs = [keg for keg in world.kegs if not _is_due(world, keg)]
    for keg in due:
        _burst(world, keg)
    if not all(keg.is_own for keg in due):
        world.grid.rebuild()
    make_noise(world, due[0].at)


def _is_due(world: World, keg: Keg) -> bool:
    return keg.bursts_at is not None and keg.bursts_at <= world.tick


def _burst(world: World, keg: Keg) -> None:
    if not keg.is_own:
        for cell in set(cells_under(keg.at, PROP_RADIUS)).intersection(world.grid.cluttered):
            world.grid.cluttered.remove(cell)
    world.emit({"kind": "explode", "at": pair(keg.at)})
    world.show("blast", keg.at, KEG_HEIGHT)
    light_all_within(world, keg.at, KEG_REACH)
    height = world.ground.floor_at(keg.at) + EYE
    damage = OWN_KEG_DAMAGE if keg.is_own else KEG_DAMAGE
    for enemy in around(world, keg.at, height, KEG_REACH):
        world.hits.append(Hit(None, enemy, damage, "keg", keg.at))
    if blast_reaches(world, keg.at, height, KEG_REACH, world.player):
        world.hits.append(Hit(None, world.player, KEG_DAMAGE_TO_PLAYER, "keg", keg.at))


def hurt_in_liquid(world: World) -> None:
    """Take 1 HP halfway through each second that the player spends in liquid.

    The time adds up over the whole level, so stepping out for a moment saves nothing.
    """
    player = world.player
    is_over_liquid = world.grid.tile(cell_of(player.at)) == tiles.LIQUID
    # A player who stands on the edge of a bank, or is still falling from it, is not in the liquid.
    if is_over_liquid and player.z <= world.ground.floor_at(player.at) + EPSILON:
        player.soaked += 1
        if player.soaked % TICKS_PER_SECOND == TICKS_PER_SECOND // 2:
            world.hits.append(Hit(None, player, 1, LIQUID, player.at))
