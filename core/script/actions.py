"""Carries out each of a trigger's actions in play. `core.trigger` describes them."""

from dataclasses import dataclass
from functools import singledispatch

from core.ai.foes import rouse
from core.geometry import Point, cell_of
from core.play.fixtures import close_cells, open_cells
from core.play.platforms import start_move
from core.play.resting import lay_to_rest
from core.script.arrivals import queue_arrivals
from core.script.causes import Facts
from core.trigger import Action, Checkpoint, Close, Move, Open, Rest, Secret, Spawn, Teleport, Wake
from core.world import World


@dataclass
class Firing:
    """Holds what the triggers that go off in one tick share."""

    world: World
    facts: Facts
    destination: Point | None = None  # The player is moved here once they have all acted.


@singledispatch
def perform(action: Action, firing: Firing) -> None:
    """Carry out one action."""
    raise NotImplementedError(f"nothing carries out the action {action.key}")


@perform.register
def _open(action: Open, firing: Firing) -> None:
    open_cells(firing.world, action.cells)
    firing.world.emit({"kind": "open", "at": list(action.cells[0])})


@perform.register
def _close(action: Close, firing: Firing) -> None:
    close_cells(firing.world, action.cells)
    firing.world.emit({"kind": "close", "at": list(action.cells[0])})


@perform.register
def _move(action: Move, firing: Firing) -> None:
    start_move(firing.world, action.order)


@perform.register
def _spawn(action: Spawn, firing: Firing) -> None:
    queue_arrivals(firing.world, firing.facts.tagged[action.tag])


@perform.register
def _wake(action: Wake, firing: Firing) -> None:
    for enemy in firing.facts.tagged[action.tag]:
        if enemy.alive:
            rouse(firing.world, enemy, "a trigger")


@perform.register
def _rest(action: Rest, firing: Firing) -> None:
    lay_to_rest(firing.world, action)


@perform.register
def _teleport(action: Teleport, firing: Firing) -> None:
    # Of several teleports in one tick, the first counts.
    firing.destination = firing.destination or action.to


@perform.register
def _secret(action: Secret, firing: Firing) -> None:
    world = firing.world
    world.tally.secrets += 1
    world.emit({"kind": "secret", "at": list(cell_of(world.player.at))})


@perform.register
def _checkpoint(action: Checkpoint, firing: Firing) -> None:
    # The rules keep no files, so whoever runs the game saves it on seeing this event.
    firing.world.emit({"kind": "checkpoint"})
