"""The one place where an enemy's state, or its task, changes."""

from core.enemy import Enemy, State, Transition
from core.navigation.motion import halt
from core.world import World

LOG_LENGTH = 12
FLIP_TICKS = 10  # a change undone this soon is a flip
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
    change, log = Transition(world.tick, enemy.state, state, cause), enemy.log
    if log and log[-1].before is state and world.tick - log[-1].tick <= FLIP_TICKS:
        change.flips += log.pop().flips
    enemy.log = [*log[1 - LOG_LENGTH :], change]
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


def wake(world: World, enemy: Enemy, cause: str) -> None:
    if enemy.asleep:
        enemy.asleep = False
        set_state(world, enemy, State.WANDER, cause)


def switch_task(world: World, enemy: Enemy, key: str) -> None:
    if key != enemy.task:
        enemy.running.stop(world, enemy)
        enemy.task, enemy.phase = key, ""
        # A demon that glimpses the player halfway round a corner must not go back to sidestepping.
        routing = enemy.journey.routing and enemy.lkp is not None
        halt(enemy)
        enemy.journey.routing = routing


def stand_down(world: World, enemy: Enemy, cause: str) -> None:
    """End an attack, unless something else already has."""
    if enemy.state is State.ATTACKING:
        set_state(world, enemy, State.AWARE if enemy.has_target else State.WANDER, cause)
