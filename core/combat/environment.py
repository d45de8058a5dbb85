"""Harm that comes from the level itself: kegs, and liquid."""

from core.ai.hearing import make_noise
from core.ballistics.aim import around
from core.ballistics.kegs import KEG_HEIGHT, light_all_within
from core.ballistics.sight import within
from core.base.clock import TICKS_PER_SECOND
from core.events import pair
from core.geometry import cell_of, cells_under
from core.level import PROP_RADIUS
from core.space import tiles
from core.world import Hit, World

KEG_REACH = 2.2
KEG_DAMAGE, KEG_DAMAGE_TO_PLAYER = 5, 3
LIQUID = "liquid"


def burst_kegs(world: World) -> None:
    due = [keg for keg in world.kegs if keg.bursts_at is not None and keg.bursts_at <= world.tick]
    if not due:
        return
    gone = set(map(id, due))
    world.kegs = [keg for keg in world.kegs if id(keg) not in gone]
    for keg in due:
        for cell in set(cells_under(keg.at, PROP_RADIUS)).intersection(world.grid.cluttered):
            world.grid.cluttered.remove(cell)
        world.emit({"kind": "explode", "at": pair(keg.at)})
        world.show("blast", keg.at, KEG_HEIGHT)
        light_all_within(world, keg.at, KEG_REACH)
        caught = around(world, keg.at, KEG_REACH)
        world.hits += [Hit(None, enemy, KEG_DAMAGE, "keg", keg.at) for enemy in caught]
        if within(world, keg.at, KEG_REACH):
            world.hits.append(Hit(None, world.player, KEG_DAMAGE_TO_PLAYER, "keg", keg.at))
    world.grid.rebuild()
    make_noise(world, due[0].at)


def soak(world: World) -> None:
    """Each whole second costs 1 HP, taken halfway through it. Stepping out does not reset that."""
    player = world.player
    if world.grid.tile(cell_of(player.at)) == tiles.LIQUID:
        player.soaked += 1
        if player.soaked % TICKS_PER_SECOND == TICKS_PER_SECOND // 2:
            world.hits.append(Hit(None, player, 1, LIQUID, player.at))
