"""Turns a monster on its allies, and keeps it on them for as long as that lasts."""

from core.ai.foes import neighbours, set_against
from core.ballistics.sight import in_sight
from core.catalog.descent.perks import TURN_REST_SECONDS
from core.combat.perks.common import note_use
from core.enemy import TURNED, Enemy
from core.world import World

TURN_REST = "turn rest"  # While the player's timer of this name runs, no shot turns a monster.
TURNED_BLOW_FACTOR = 3  # A turned monster's hits on its allies are multiplied by this.
RIVAL_REACH = 8.0  # It turns only on an ally within this many cells.


def try_to_turn(world: World, enemy: Enemy, seconds: float) -> bool:
    """Turn an enemy, if the perk is ready and it has an ally to fight. Say whether it turned."""
    can_fight = enemy.damage > 0 and any(task.takes_target for task in enemy.makeup.tasks.values())
    if TURN_REST in world.player.timers or enemy.boss or not can_fight:
        return False
    rival = _rival_for(world, enemy)
    if rival is None:
        return False
    world.player.start(TURN_REST, TURN_REST_SECONDS)
    enemy.start(TURNED, seconds)
    set_against(world, enemy, rival, "turned")
    set_against(world, rival, enemy, f"saw #{enemy.id}")
    world.show("arrival", enemy.at)
    note_use(world, "turn_seconds", is_news=True)
    return True


def keep_turned(world: World, enemy: Enemy) -> None:
    """Give a turned enemy another rival once it has none. With nobody left, it turns back."""
    if enemy.foe is not None and world.enemies[enemy.foe].alive:
        return
    if rival := _rival_for(world, enemy):
        set_against(world, enemy, rival, "turned")
    else:
        enemy.cancel(TURNED)


def _rival_for(world: World, enemy: Enemy) -> Enemy | None:
    near = neighbours(world, enemy, RIVAL_REACH, allied=True)
    return next((ally for ally in near if not ally.buried and in_sight(world, enemy, ally)), None)
