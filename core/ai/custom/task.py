"""The class that a mod derives from, and what makes a built-in task of it."""

from collections.abc import Callable

from core import behaviour
from core.ai.custom.handle import Hook, Me
from core.ai.custom.notes import Notes
from core.ai.state import stand_down
from core.enemy import Enemy
from core.world import World

MOST_FAULTS = 8  # that wait to be told


class Task:
    """One object serves every enemy, and is never saved: keep what changes in `me.memory`."""

    name: str = ""
    summary: str = ""

    def sense(self, me: Me) -> None:
        """Called every tick, running or not, before a task is chosen."""

    def blocked(self, me: Me) -> str | None:
        """Why it cannot run now, or None. The AI panel asks this too, so it changes nothing."""
        return None

    def run(self, me: Me) -> None:
        """Take this tick's turn."""

    def stop(self, me: Me) -> None:
        """It has lost its turn."""


class Adapted(behaviour.Task):
    """A hook that raises does nothing more in that call, and the world is told of the fault."""

    remembers = Notes

    def __init__(self, own: Task, describe: Callable[[BaseException], str]) -> None:
        self._own, self._describe = own, describe
        self.name, self.summary = own.name, own.summary
        self.takes_target = self._overrides("sense")

    def _overrides(self, hook: Hook) -> bool:
        return getattr(type(self._own), hook) is not getattr(Task, hook)

    @property
    def always_eligible(self) -> bool:
        return not self._overrides("blocked")

    def _call(self, hook: Hook, world: World, enemy: Enemy) -> str | None:
        me = Me(world, enemy, self.name, hook)
        try:
            answer = getattr(self._own, hook)(me)
            me._close()
            if hook == "blocked" and not isinstance(answer, str | None):
                raise TypeError(f"blocked() returned {repr(answer)[:30]}; return a reason, or None")
        except (Exception, SystemExit) as error:
            fault = f"{self._describe(error)} (in the task {self.name})"
            if fault not in world.faults and len(world.faults) < MOST_FAULTS:
                world.faults.append(fault)
            return f"failed with {type(error).__name__}"
        return (
            "".join(filter(str.isprintable, answer[:120])) or None
            if isinstance(answer, str)
            else None
        )

    def sense(self, world: World, enemy: Enemy) -> None:
        if self.takes_target:
            self._call("sense", world, enemy)

    def blocked(self, world: World, enemy: Enemy) -> str | None:
        return self._call("blocked", world, enemy)

    def run(self, world: World, enemy: Enemy) -> None:
        self._call("run", world, enemy)

    def stop(self, world: World, enemy: Enemy) -> None:
        self._call("stop", world, enemy)
        enemy.cancel("windup")
        stand_down(world, enemy, f"{self.name} called off")
