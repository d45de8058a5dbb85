"""Runs the perks that act by themselves, or on the player's keys, before a tick's damage."""

from core.ballistics.aim import shot_of
from core.base.clock import ticks
from core.catalog.descent.perks import HALO_REACH, RIPOSTE, Perks
from core.combat.perks.aftermath import BURN
from core.combat.perks.common import harm, monsters_near, note_use
from core.combat.perks.mines import trip_kegs
from core.combat.perks.turning import keep_turned
from core.enemy import BURNING, TURNED
from core.geometry import ahead, distance_to_segment
from core.world import World

PULSE_TICKS = ticks(0.75)  # Burning, and a halo, do their damage this often.
WARD = "ward"  # When the player's timer of this name runs out, they gain a point of armour.


def keep_up(world: World, perks: Perks) -> None:
    """Take the perks' turn, which comes between the enemies' and that of the bolts."""
    is_pulse = world.tick % PULSE_TICKS == 0
    if perks.ward_seconds:
        _grow_armour(world, perks.ward_seconds)
    if perks.parry_width and world.player.fired_at == world.tick:
        _parry(world, perks.parry_width)
    if perks.keg_seconds:
        trip_kegs(world)
    if perks.halo_damage and is_pulse:
        _scorch(world, perks.halo_damage)
    if perks.burn_seconds and is_pulse:
        _burn(world)
    if perks.turn_seconds:
        for enemy in world.enemies:
            if TURNED in enemy.timers:
                keep_turned(world, enemy)


def _grow_armour(world: World, seconds: float) -> None:
    player = world.player
    if player.kit.armor:
        player.cancel(WARD)
    elif WARD not in player.timers:
        player.start(WARD, seconds)
    elif player.timers[WARD].left == 1:
        player.kit.armor = 1
        note_use(world, "ward_seconds", is_news=True)


def _parry(world: World, width: float) -> None:
    """Destroy the bolts that lie along the shot which the player has just fired.

    Each hurts its thrower.
    """
    player = world.player
    if not world.bolts:
        return
    length = shot_of(world, player, player.weapon.reach).length
    end = ahead(player.at, player.angle, length)
    for bolt in list(world.bolts):
        if distance_to_segment(bolt.at, player.at, end) <= width:
            world.bolts.remove(bolt)
            world.show_in_air("flame", bolt.at, bolt.height)
            note_use(world, "parry_width")
            harm(world, world.enemies[bolt.owner], RIPOSTE, "parry", player.at)


def _scorch(world: World, damage: int) -> None:
    player = world.player
    for enemy in monsters_near(world, player.at, player.z, HALO_REACH):
        note_use(world, "halo_damage")
        world.show_in_air("flame", enemy.at, enemy.z + enemy.top / 2)
        harm(world, enemy, damage, "halo", player.at)


def _burn(world: World) -> None:
    for enemy in world.enemies:
        if BURNING in enemy.timers:
            world.show_in_air("flame", enemy.at, enemy.z + enemy.top * 2 / 3)
            harm(world, enemy, 1, BURN, world.player.at)
