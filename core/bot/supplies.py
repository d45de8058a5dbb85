"""Says which pickups the bot wants, and how far it would walk for each."""

from core.bot.gunnery import firepower
from core.bot.skill import is_tactical
from core.play.pickups import ARMOR_CAP, HEART_HP, SHARD_CAP
from core.player import MAX_HP
from core.world import Pickup, World

DETOUR_CELLS = 8  # It walks this far for a pickup.
URGENT_DETOUR_CELLS = 24  # It walks this far for a new weapon, or for what it badly needs.
PASSING_DETOUR_CELLS = 3  # It walks only this far for ammunition when it is well armed.
BADLY_HURT = 4  # It is badly hurt with this much HP or less.
WELL_ARMED = 60  # It is well armed with this many points of damage in reserve.
NEARLY_UNARMED = 25  # It badly needs ammunition when all that it has would do less than this.


def detour_limit(world: World, pickup: Pickup) -> int:
    """Return how many cells the bot would walk for a pickup."""
    kit = world.player.kit
    is_new_weapon = pickup.type in world.arsenal and pickup.type not in kit.weapons
    is_first_aid = pickup.type == "heart" and kit.hp <= BADLY_HURT
    if is_new_weapon or is_first_aid:
        return URGENT_DETOUR_CELLS
    is_ammo = pickup.type == "ammo" or _weapon_fed_by(world, pickup)
    if is_ammo and is_tactical(world):
        return URGENT_DETOUR_CELLS if firepower(world) < NEARLY_UNARMED else DETOUR_CELLS
    if pickup.type == "ammo":
        owned = kit.weapons.items()
        if sum(world.arsenal[name].damage * ammo.reserve for name, ammo in owned) >= WELL_ARMED:
            return PASSING_DETOUR_CELLS
    return DETOUR_CELLS


def is_wanted(world: World, pickup: Pickup) -> bool:
    """Return whether the bot could make good use of a pickup now."""
    player = world.player
    kit = player.kit
    if pickup.type in ("heart", "soulsphere"):
        return kit.hp <= MAX_HP - HEART_HP
    if pickup.type == "armor":
        return kit.armor < ARMOR_CAP
    if pickup.type == "shard":
        return kit.armor < SHARD_CAP
    if pickup.type == "ammo":
        owned = kit.weapons.items()
        return any(2 * ammo.reserve < world.arsenal[name].reserve_cap for name, ammo in owned)
    if name := _weapon_fed_by(world, pickup):
        if name not in kit.weapons:
            return False
        cap = player.reserve_cap(name)
        # It waits until at least half of the box would fit.
        return 2 * (cap - kit.weapons[name].reserve) >= max(1, min(cap, world.arsenal[name].box))
    return True


def _weapon_fed_by(world: World, pickup: Pickup) -> str | None:
    """Return the name of the one weapon that a pickup is ammunition for, or None."""
    return next((one.name for one in world.arsenal.values() if one.box_pickup == pickup.type), None)
