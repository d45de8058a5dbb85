"""The one place where an enemy's state changes."""

from core.enemy import Enemy, State, Transition
from core.world import World

LOG_LENGTH = 12
UNALERT = (State.DORMANT, State.WANDER, State.HUNTING)


def set_state(world: World, enemy: Enemy, state: State, cause: str) -> None:
    if state is enemy.state:
        return
    world.emit(
        {
            "kind": "state",
            "enemy": enemy.id,
            "from": enemy.state.value,
            "to": state.value,
            "cause": cause,
        }
    )
    enemy.log = [*enemy.log[1 - LOG_LENGTH :], Transition(world.tick, enemy.state, state, cause)]
    enemy.state, enemy.state_since = state, world.tick
    if state is State.AWARE:
        enemy.has_target = True
    elif state in UNALERT:
        enemy.has_target = False
    if state in (State.DORMANT, State.WANDER):
        enemy.lkp = None


def take_target(world: World, enemy: Enemy, cause: str) -> None:
    enemy.has_target, enemy.lkp = True, world.foe_of(enemy).at
    if enemy.state in UNALERT:
        set_state(world, enemy, State.AWARE, cause)


def lose_target(world: World, enemy: Enemy, cause: str) -> None:
    enemy.has_target, enemy.lkp = False, None
    if enemy.state is not State.PAIN:
        set_state(world, enemy, State.WANDER, cause)


def stand_down(world: World, enemy: Enemy, cause: str) -> None:
    """End an attack, unless something else already has."""
    if enemy.state is State.ATTACKING:
        set_state(world, enemy, State.AWARE if enemy.has_target else State.WANDER, cause)
