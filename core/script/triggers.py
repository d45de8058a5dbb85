"""Sets triggers off. Each fires as its cause begins to hold, and at most once in a tick."""

from core.base.clock import ticks
from core.geometry import Point
from core.script.actions import Firing, perform
from core.script.arrivals import teleport
from core.script.causes import Facts
from core.trigger import Trigger
from core.world import World


def is_live(world: World, number: int) -> bool:
    """Return whether the trigger at this place in the level's list can still be set off."""
    if number in world.delayed:
        return False
    return world.level.triggers[number].repeat or number not in world.fired


def has_passed_checkpoint(world: World) -> bool:
    """Return whether a trigger that is a checkpoint has gone off."""
    return any(world.level.triggers[number].checkpoint for number in world.fired)


def run_triggers(world: World) -> None:
    """Fire the triggers that are due on this tick, in the order in which the level lists them."""
    facts = Facts(world)
    due = _take_due(world, facts)
    if not due:
        return
    firing = Firing(world, facts)
    for number in due:
        trigger = world.level.triggers[number]
        world.emit({"kind": "trigger", "trigger": number, "message": _message_of(world, trigger)})
        for action in trigger.actions():
            perform(action, firing)
    if firing.destination:
        _move_player(world, firing.destination)


def _message_of(world: World, trigger: Trigger) -> str:
    """Return what a trigger says. It gives no news of enemies that were never there."""
    tag = trigger.when.tag
    is_moot = tag in world.vacant_tags and not world.vacant_tags[tag]
    return "" if is_moot else trigger.message


def _take_due(world: World, facts: Facts) -> list[int]:
    """Return the numbers of the triggers that fire now, and note in the world that they have."""
    due = _take_delayed(world)
    fired = {*world.fired, *due}
    held_before = set(world.holding)
    holding = []
    for number, trigger in enumerate(world.level.triggers):
        if (trigger.repeat or number not in fired) and facts.cause_holds(trigger):
            holding.append(number)
            # A state must end before it can fire again, but a moment is new on every tick.
            if trigger.when.lasts and number in held_before:
                continue
            if trigger.delay:
                world.delayed.setdefault(number, world.tick + ticks(trigger.delay))
            else:
                due.append(number)
    world.holding = holding
    world.fired = sorted(fired.union(due))
    return sorted(due)


def _take_delayed(world: World) -> list[int]:
    """Return the numbers of the triggers whose delays have run out, and stop waiting for them."""
    over = [number for number, tick in world.delayed.items() if tick <= world.tick]
    for number in over:
        del world.delayed[number]
    return over


def _move_player(world: World, destination: Point) -> None:
    teleport(world, destination)
    # Landing on a teleporter must not set it off, or two would pass the player to and fro for ever.
    areas = Facts(world).areas
    underfoot = [
        number
        for number, trigger in enumerate(world.level.triggers)
        if trigger.when.enter in areas and trigger.is_teleporter
    ]
    world.holding = sorted({*world.holding, *underfoot})
