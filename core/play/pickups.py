"""Defines the pickups, gives them to the player, and drops new ones."""

import math
from collections.abc import Callable
from functools import partial

from msgspec import Struct

from core.ballistics.aim import shot_length
from core.catalog.weapons import WEAPON_ORDER, WEAPONS
from core.geometry import Point, ahead, cell_of
from core.play.ammunition import MIXED_BOX, box_to_drop, box_to_rescue, feed, feed_all
from core.player import MAX_HP, Player
from core.space import tiles
from core.space.ground import CLIMB, is_within_reach
from core.world import Pickup, World

PICKUP_REACH = 0.65  # The player takes what lies within this many cells.

HEART_HP = 2
ARMOR_POINTS = 2
ARMOR_CAP = 5  # A suit of armour raises the player's points no higher than this.
SHARD_CAP = 10  # Shards, at one point each, raise them as high as this.
SOULSPHERE_HP = 6
SOULSPHERE_CAP = 16
FADE_SECONDS = 5.0  # HP above the usual maximum fades by one point this often.
POWER_SECONDS = {"berserk": 18.0, "invuln": 10.0, "cloak": 15.0}
BOXES_IN_A_WEAPON = 2  # A weapon that the player already has gives this many boxes of its rounds.

LOOT = ("heart", "shard", MIXED_BOX)
MAX_DROPS = 64  # Beyond this the oldest drop vanishes, so a level that respawns does not fill up.
RESCUE_RANGE = 4.0  # A player with no ammunition always has a box within this many cells.
RESCUE_DISTANCE = 2.0  # A new box appears this many cells ahead, if no wall is nearer.
RESCUE_WALL_GAP = 0.5  # It keeps this many cells short of a wall.
_LINE_WIDTH = 0.01  # A walk to a box is tried with a footprint as small as this.


class PickupType(Struct, frozen=True):
    """Holds what the player is told on taking a pickup, and what it gives."""

    message: str
    give: Callable[[Player], bool]  # It returns False if it would be wasted, and is left lying.


def _heal(player: Player, amount: int, cap: int) -> bool:
    if player.kit.hp >= cap:
        return False
    player.kit.hp = min(cap, player.kit.hp + amount)
    player.cancel("fade")
    return True


def _add_armor(player: Player, amount: int, cap: int) -> bool:
    if player.kit.armor >= cap:
        return False
    player.kit.armor = min(cap, player.kit.armor + amount)
    return True


def _add_backpack(player: Player) -> bool:
    player.kit.backpack = True
    feed_all(player)
    return True


def _add_power(player: Player, name: str) -> bool:
    player.start(name, POWER_SECONDS[name])
    return True


def _add_key(player: Player, colour: str) -> bool:
    if colour not in player.keys:
        player.keys.append(colour)
    return True


def _add_weapon(player: Player, name: str) -> bool:
    if name in player.kit.weapons:
        feed(player, name, BOXES_IN_A_WEAPON)
    else:
        player.show_swap()
        player.kit.take_weapon(name, player.arsenal)
        player.cancel("reload")
    return True


def _power(name: str, effect: str) -> PickupType:
    return PickupType(f"{effect} for {POWER_SECONDS[name]:g} s", partial(_add_power, name=name))


PICKUPS = {
    "heart": PickupType("A heart", partial(_heal, amount=HEART_HP, cap=MAX_HP)),
    "armor": PickupType(
        "Armour: each point stops a hit", partial(_add_armor, amount=ARMOR_POINTS, cap=ARMOR_CAP)
    ),
    "shard": PickupType("An armour shard", partial(_add_armor, amount=1, cap=SHARD_CAP)),
    MIXED_BOX: PickupType("Ammunition for every weapon", feed_all),
    **{
        weapon.box_pickup: PickupType(weapon.rounds.title, partial(feed, name=weapon.name))
        for weapon in WEAPONS.values()
        if weapon.rounds
    },
    "backpack": PickupType("A backpack: twice the reserves", _add_backpack),
    "berserk": _power("berserk", "Berserk: double damage"),
    "invuln": _power("invuln", "Invulnerable"),
    "cloak": _power("cloak", "A cloak: hidden"),
    "soulsphere": PickupType(
        "A soulsphere: extra hearts, fading",
        partial(_heal, amount=SOULSPHERE_HP, cap=SOULSPHERE_CAP),
    ),
    **{
        f"{colour}_key": PickupType(f"The {colour} key", partial(_add_key, colour=colour))
        for colour in tiles.LOCKS.values()
    },
    **{
        name: PickupType(f"The {name} (weapon {key})", partial(_add_weapon, name=name))
        for key, name in enumerate(WEAPON_ORDER, 1)
    },
}


def collect(world: World) -> None:
    """Give the player each pickup that is in reach, and that would not be wasted."""
    player = world.player
    near = [pickup for pickup in world.pickups if math.dist(pickup.at, player.at) <= PICKUP_REACH]
    for pickup in near:
        z = world.ground.floor_at(pickup.at)
        if not (
            is_within_reach(player.z, z) and world.ground.sees(player.at, player.z, pickup.at, z)
        ):
            continue
        if PICKUPS[pickup.type].give(player):
            world.pickups.remove(pickup)
            world.emit({"kind": "pickup", "type": pickup.type})


def fade_overheal(player: Player, *, fade_done: bool) -> None:
    """Take away one point of any extra HP each time that the fade timer runs out."""
    if player.kit.hp > MAX_HP and fade_done:
        player.kit.hp -= 1
    if player.kit.hp > MAX_HP and "fade" not in player.timers:
        player.start("fade", FADE_SECONDS)


def drop_loot(world: World, at: Point) -> None:
    """Perhaps leave a pickup where an enemy has died, unless that is over a pit."""
    chance = world.level.loot_chance + (world.perks.loot_chance if world.perks else 0.0)
    if world.rng.chance(chance) and world.grid.tile(cell_of(at)) != tiles.PIT:
        kind = world.rng.choice(LOOT)
        if kind == MIXED_BOX:
            kind = box_to_drop(world, world.player)
        _drop(world, kind, at)


def rescue_if_empty(world: World) -> None:
    """Put a box of ammunition in front of a player who has none, and has none lying near."""
    player = world.player
    box = box_to_rescue(world, player)
    if box is None:
        return
    for pickup in world.pickups:
        is_near = pickup.type == box and math.dist(pickup.at, player.at) <= RESCUE_RANGE
        if is_near and _is_a_short_walk(world, player, pickup.at):
            return
    distance = shot_length(world, RESCUE_DISTANCE + RESCUE_WALL_GAP) - RESCUE_WALL_GAP
    at = ahead(player.at, player.angle, max(0.0, distance))
    # The line of fire can graze a wall, or cross a pit, a grate or a ledge.
    if not _is_a_short_walk(world, player, at):
        at = player.at
    _drop(world, box, at)
    world.show("arrival", at)
    world.emit({"kind": "rescue"})


def _is_a_short_walk(world: World, player: Player, to: Point) -> bool:
    """Return whether a straight line leads the player to a point, and back again."""
    ground = world.ground
    if not world.grid.player_blocks.clear_line(to, player.at):
        return False
    if ground.is_flat:
        return True
    is_in_sight = ground.sees(player.at, ground.floor_at(player.at), to, ground.floor_at(to))
    return is_in_sight and ground.can_walk(player.at, to, _LINE_WIDTH, CLIMB)


def _drop(world: World, kind: str, at: Point) -> None:
    drops = [pickup for pickup in world.pickups if pickup.dropped]
    if len(drops) >= MAX_DROPS:
        world.pickups.remove(drops[0])
    world.pickups.append(Pickup(kind, at, dropped=True))
