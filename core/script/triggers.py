"""Sets triggers off. One fires as its cause begins to hold, and at most once a tick."""

from collections import defaultdict
from functools import cached_property

from core.ai.foes import rouse
from core.base.clock import ticks
from core.enemy import Enemy
from core.geometry import cell_of
from core.level import Cause, Trigger
from core.play.fixtures import close_cells, open_cells
from core.script.arrivals import call_for, teleport
from core.world import World


class _Facts:
    """What causes ask about, each worked out once in a tick, and only if it is asked."""

    def __init__(self, world: World) -> None:
        self.world = world

    @cached_property
    def areas(self) -> set[str | None]:
        cell = cell_of(self.world.player.at)
        return {area.name for area in self.world.level.areas if area.holds(cell)}

    @cached_property
    def tagged(self) -> dict[str | None, list[Enemy]]:
        tagged = defaultdict(list)
        for enemy in self.world.enemies:
            if enemy.group is not None:
                tagged[self.world.tag_of(enemy)].append(enemy)
        return tagged

    def hold(self, cause: Cause, *, repeats: bool) -> bool:
        world = self.world
        if cause.enter is not None:
            return cause.enter in self.areas
        if cause.time is not None:
            period = max(1, ticks(cause.time))
            return world.tick % period == 0 if repeats else world.tick >= period
        if cause.switch is not None:
            return {"kind": "switch", "at": list(cause.switch)} in world.events
        if cause.pickup is not None:
            return {"kind": "pickup", "type": cause.pickup} in world.events
        members = self.tagged[cause.dead or cause.wounded]
        if any(enemy.unborn or enemy.waiting for enemy in members):
            return False
        if cause.dead is not None:
            return not any(enemy.alive for enemy in members)
        return 2 * sum(enemy.hp for enemy in members) <= sum(enemy.max_hp for enemy in members)


def is_live(world: World, number: int) -> bool:
    return world.level.triggers[number].repeat or number not in world.fired


def run_triggers(world: World) -> None:
    facts, triggers, fired = _Facts(world), world.level.triggers, set(world.fired)
    holding = [
        number
        for number, trigger in enumerate(triggers)
        if (trigger.repeat or number not in fired)
        and facts.hold(trigger.when, repeats=trigger.repeat)
    ]
    due = sorted(set(holding).difference(world.holding))
    world.holding, world.fired = holding, sorted(fired.union(due))
    for number in due:
        world.emit({"kind": "trigger", "trigger": number, "message": triggers[number].message})
        _act(world, triggers[number], facts)
    if goal := next(filter(None, (triggers[number].teleport for number in due)), None):
        teleport(world, goal)
        # Landing on a teleporter does not set it off, or two would pass the player for ever.
        here = _Facts(world).areas
        pads = (n for n, t in enumerate(triggers) if t.teleport and t.when.enter in here - {None})
        world.holding = sorted({*holding, *pads})


def _act(world: World, trigger: Trigger, facts: _Facts) -> None:
    if trigger.open:
        open_cells(world, trigger.open)
        world.emit({"kind": "open", "at": list(trigger.open[0])})
    if trigger.close:
        close_cells(world, trigger.close)
        world.emit({"kind": "close", "at": list(trigger.close[0])})
    if trigger.spawn:
        call_for(world, facts.tagged[trigger.spawn])
    for enemy in facts.tagged[trigger.wake] if trigger.wake else ():
        if enemy.alive:
            rouse(world, enemy, "a trigger")
