"""Feeds the player's weapons, and chooses the boxes that are dropped or come to the rescue."""

from core.catalog.figures import resists
from core.catalog.weapons import Weapon
from core.player import Player
from core.world import World

MIXED_BOX = "ammo"  # This pickup feeds every weapon.


def feed(player: Player, name: str, boxes: int = 1) -> bool:
    """Add boxes of rounds for a weapon, if the player has it. Return whether any fitted."""
    ammo = player.kit.weapons.get(name)
    if ammo is None:
        return False
    room = player.reserve_cap(name) - ammo.reserve
    added = min(boxes * player.arsenal[name].box, room)
    if added <= 0:
        return False
    ammo.reserve += added
    return True


def feed_all(player: Player) -> bool:
    """Add a box of rounds for every weapon that the player has, and return whether any fitted."""
    fitted = [feed(player, name) for name in player.kit.weapons]
    return any(fitted)


def box_to_drop(world: World, player: Player) -> str:
    """Return the ammunition that an enemy leaves. It is for a weapon that the player has."""
    chances = [weapon.box_pickup for weapon in _fed_by_loot(player) for _ in range(weapon.loot)]
    return world.rng.choice(chances) if chances else MIXED_BOX


def box_to_rescue(world: World, player: Player) -> str | None:
    """Return the box that a player needs in order to fight on, or None if they need none.

    Where the dead drop each weapon's own boxes, the rescue is as mean as it can be: it feeds only
    the first such weapon. It then does not wait until the rarer weapons are empty too.
    """
    owned = player.kit.weapons
    # This is asked on every tick, so the usual answer comes first.
    if player.ammo.has_rounds and (player.weapon.loot or not world.level.weapon_changes):
        return None
    common = _fed_by_loot(player)
    if any(owned[weapon.name].has_rounds for weapon in common):
        return None
    if common and not _is_resisted(world, common[0]):
        return common[0].box_pickup
    if any(ammo.has_rounds for ammo in owned.values()):
        return None
    can_be_fed = any(player.arsenal[name].magazine for name in owned)
    return MIXED_BOX if can_be_fed else None


def _fed_by_loot(player: Player) -> list[Weapon]:
    """Return the player's weapons whose own boxes the dead drop, in the order of their keys."""
    return [
        weapon
        for weapon in player.arsenal.values()
        if weapon.loot and weapon.rounds and weapon.name in player.kit.weapons
    ]


def _is_resisted(world: World, weapon: Weapon) -> bool:
    return any(enemy.alive and resists(enemy.type, weapon) for enemy in world.enemies)
