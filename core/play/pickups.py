"""What lies on the floor, and what taking it does."""

import math
from collections.abc import Callable
from functools import partial

from msgspec import Struct

from core.ballistics.aim import shot_length
from core.catalog.weapons import WEAPON_ORDER, WEAPONS
from core.geometry import Point, ahead, cell_of
from core.player import MAX_HP, Player
from core.space import tiles
from core.world import Pickup, World

PICKUP_REACH = 0.65
HEART_HP = 2
ARMOR_POINTS, ARMOR_CAP, SHARD_CAP = 2, 5, 10
SOULSPHERE_HP, SOULSPHERE_CAP, FADE_SECONDS = 6, 16, 5.0
POWER_SECONDS = {"berserk": 18.0, "invuln": 10.0, "cloak": 15.0}
LOOT_CHANCE = 0.25
LOOT = ("heart", "shard", "ammo")
MAX_DROPS = 64  # the oldest vanishes, so a level that respawns does not fill up
RESCUE_RANGE = 4.0  # an empty-handed player always has a box this near


class PickupType(Struct, frozen=True):
    message: str
    give: Callable[[Player], bool]  # False leaves it lying: it would be wasted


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


def _add_ammo(player: Player) -> bool:
    taken = False
    for name, ammo in player.kit.weapons.items():
        added = max(0, min(WEAPONS[name].box, player.kit.reserve_cap(name) - ammo.reserve))
        ammo.reserve += added
        taken |= added > 0
    return taken


def _add_backpack(player: Player) -> bool:
    player.kit.backpack = True
    _add_ammo(player)
    return True


def _add_power(player: Player, name: str) -> bool:
    player.start(name, POWER_SECONDS[name])
    return True


def _add_key(player: Player, colour: str) -> bool:
    if colour not in player.keys:
        player.keys.append(colour)
    return True


def _add_weapon(player: Player, name: str) -> bool:
    if ammo := player.kit.weapons.get(name):
        ammo.reserve = min(player.kit.reserve_cap(name), ammo.reserve + 2 * WEAPONS[name].box)
    else:
        player.kit.take_weapon(name)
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
    "ammo": PickupType("Ammunition", _add_ammo),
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
    player = world.player
    for pickup in [p for p in world.pickups if math.dist(p.at, player.at) <= PICKUP_REACH]:
        if world.grid.walls.clear_line(player.at, pickup.at) and PICKUPS[pickup.type].give(player):
            world.pickups.remove(pickup)
            world.emit({"kind": "pickup", "type": pickup.type})


def fade_overheal(player: Player, *, fade_done: bool) -> None:
    if player.kit.hp > MAX_HP and fade_done:
        player.kit.hp -= 1
    if player.kit.hp > MAX_HP and "fade" not in player.timers:
        player.start("fade", FADE_SECONDS)


def drop_loot(world: World, at: Point) -> None:
    if world.rng.chance(LOOT_CHANCE) and world.grid.tile(cell_of(at)) != tiles.PIT:
        _drop(world, world.rng.choice(LOOT), at)


def rescue_if_empty(world: World) -> None:
    player = world.player
    if any(ammo.loaded or ammo.reserve for ammo in player.kit.weapons.values()):
        return
    boxes = (pickup.at for pickup in world.pickups if pickup.type == "ammo")
    walls = world.grid.player_walls
    if not any(
        math.dist(at, player.at) <= RESCUE_RANGE and walls.clear_line(at, player.at) for at in boxes
    ):
        at = ahead(player.at, player.angle, max(0.0, shot_length(world, 2.5) - 0.5))
        if not walls.clear_line(at, player.at):  # the line of fire can graze a wall
            at = player.at
        _drop(world, "ammo", at)
        world.show("arrival", at)
        world.emit({"kind": "rescue"})


def _drop(world: World, kind: str, at: Point) -> None:
    drops = [pickup for pickup in world.pickups if pickup.dropped]
    if len(drops) >= MAX_DROPS:
        world.pickups.remove(drops[0])
    world.pickups.append(Pickup(kind, at, dropped=True))
