"""This is the one place where an enemy's state, or its task, changes."""

from core.enemy import Enemy, State, Transition
from core.navigation.motion import halt
from core.world import World

LOG_LENGTH = 12  # An enemy remembers this many changes of state, for the AI panel.
FLIP_TICKS = 10  # A change that is undone this soon is a flip, and shares one line of the log.
UNALERT = (State.DORMANT, State.WANDER, State.HUNTING)  # In these states it has no target.


def set_state(world: World, enemy: Enemy, state: State, cause: str) -> None:
    """Change the enemy's state, report and log the change, and keep its target in step."""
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
    _log(enemy, Transition(world.tick, enemy.state, state, cause))
    enemy.state = state
    enemy.state_since = world.tick
    if state is State.AWARE:
        enemy.has_target = True
    elif state in UNALERT:
        enemy.has_target = False
    if state in (State.DORMANT, State.WANDER):
        enemy.lkp = None


def _log(enemy: Enemy, change: Transition) -> None:
    log = enemy.log
    if log and log[-1].before is change.after and change.tick - log[-1].tick <= FLIP_TICKS:
        change.flips += log.pop().flips
    enemy.log = [*log, change][-LOG_LENGTH:]


def take_target(world: World, enemy: Enemy, cause: str) -> None:
    """Set the enemy after its foe, and note where the foe is."""
    enemy.has_target = True
    enemy.lkp = world.foe_of(enemy).at
    if enemy.state in UNALERT:
        set_state(world, enemy, State.AWARE, cause)


def lose_target(world: World, enemy: Enemy, cause: str) -> None:
    """Make the enemy give up on its foe, and forget where the foe was."""
    enemy.has_target = False
    enemy.lkp = None
    if enemy.state is not State.PAIN:
        set_state(world, enemy, State.WANDER, cause)


def wake(world: World, enemy: Enemy, cause: str) -> None:
    """Wake an enemy that its level put to sleep."""
    if enemy.asleep:
        enemy.asleep = False
        set_state(world, enemy, State.WANDER, cause)


def switch_task(world: World, enemy: Enemy, key: str) -> None:
    """Stop the running task and give the turn to another, unless it is the same one."""
    if key != enemy.task:
        enemy.running.stop(world, enemy)
        enemy.task = key
        enemy.phase = ""
        # A demon that glimpses the player halfway round a corner must not go back to sidestepping.
        routing = enemy.journey.routing and enemy.lkp is not None
        halt(enemy)
        enemy.journey.routing = routing


def stand_down(world: World, enemy: Enemy, cause: str) -> None:
    """End an attack, unless something else already has."""
    if enemy.state is State.ATTACKING:
        set_state(world, enemy, State.AWARE if enemy.has_target else State.WANDER, cause)
