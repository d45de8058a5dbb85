"""What every task has in common. A task holds no state of its own: that is on the enemy."""

from dataclasses import dataclass

from core.enemy import Enemy
from core.geometry import Point
from core.world import World


@dataclass(frozen=True)
class Task:
    """As it is, the idle task: always eligible, and does nothing."""

    name = "idle"  # as the trace and the AI panel call it
    summary = "stands still"
    sleeps = True  # False if an enemy with this task never starts dormant

    def blocked(self, world: World, enemy: Enemy) -> str | None:
        """Why it cannot run now. The AI panel asks this too, so it must change nothing."""
        return None

    def run(self, world: World, enemy: Enemy) -> None:
        """Take this tick's turn. Only the running task may move the body."""

    def stop(self, world: World, enemy: Enemy) -> None:
        """It has lost its turn. The brain clears `phase`, `spot` and the route afterwards."""

    def prepare(self, world: World, enemy: Enemy) -> None:
        """The enemy has just entered the level."""

    def sense(self, world: World, enemy: Enemy) -> None:
        """Take or lose the target. Called every tick, running or not, before one is chosen."""

    def follow_through(self, world: World, enemy: Enemy) -> None:
        """Called every tick, running or not, after the body has moved."""

    def hear(self, world: World, enemy: Enemy, origin: Point) -> None:
        """A noise has reached it."""

    def provoke(self, world: World, enemy: Enemy) -> bool:
        """The player has hit it. True keeps the news from tasks of lower priority."""
        return False

    def ranges(self, enemy: Enemy) -> tuple[float, float] | None:
        """The distances inside which this task takes and keeps the target, if it does."""
        return None


def cooling_down(enemy: Enemy, timer: str = "cooldown") -> str | None:
    return f"cooldown {enemy.seconds_left(timer):.1f} s" if timer in enemy.timers else None


def out_of_range(world: World, enemy: Enemy, reach: float) -> str | None:
    distance = world.distance_to_player(enemy)
    return f"out of range ({distance:.1f} > {reach:g})" if distance > reach + 1e-9 else None


def no_target(world: World, enemy: Enemy) -> str | None:
    if world.player.concealed:
        return "player hidden"
    return None if enemy.has_target else "no target"
