"""Defines the class that a mod derives from, and the adapter that lets the brain run it."""

from collections.abc import Callable

from core import behaviour
from core.ai.custom.handle import Hook, Me
from core.ai.custom.notes import Notes
from core.ai.state import stand_down
from core.enemy import Enemy
from core.world import World

LONGEST_REASON = 120  # The reason that `blocked` returns is cut to this many characters.


class Task:
    """One object serves every enemy, and is never saved: keep what changes in `me.memory`."""

    name: str = ""
    summary: str = ""

    def sense(self, me: Me) -> None:
        """Take or lose the target. This is called on every tick, before a task is chosen."""

    def blocked(self, me: Me) -> str | None:
        """Say why the task cannot run now, or return None.

        The AI panel asks this too, so it must change nothing.
        """
        return None

    def run(self, me: Me) -> None:
        """Take this tick's turn."""

    def stop(self, me: Me) -> None:
        """Clean up after losing the turn."""


class Adapted(behaviour.Task):
    """Wraps a user's task as a built-in one.

    A hook that raises does nothing more in that call, and the world is told of the fault.
    """

    remembers = Notes

    def __init__(self, own: Task, describe: Callable[[BaseException], str]) -> None:
        """Wrap the user's task, `own`. `describe` words an exception that it raises."""
        self._own = own
        self._describe = describe
        self.name = own.name
        self.summary = own.summary
        self.takes_target = self._overrides("sense")

    def _overrides(self, hook: Hook) -> bool:
        return getattr(type(self._own), hook) is not getattr(Task, hook)

    @property
    def always_eligible(self) -> bool:
        return not self._overrides("blocked")

    def call(self, hook: Hook, world: World, enemy: Enemy) -> str | None:
        """Call one of the user's hooks, and return its answer as text that is safe to show."""
        me = Me(world, enemy, self.name, hook)
        try:
            answer = self.invoke(getattr(self._own, hook), me)
            me._close()
            if hook == "blocked" and not isinstance(answer, str | None):
                raise TypeError(f"blocked() returned {repr(answer)[:30]}; return a reason, or None")
        except (Exception, SystemExit) as error:
            world.report_fault(f"{self._describe(error)} (in the task {self.name})")
            return f"failed with {type(error).__name__}"
        finally:
            me._expire()
        if not isinstance(answer, str):
            return None
        return "".join(filter(str.isprintable, answer[:LONGEST_REASON])) or None

    def invoke(self, hook: Callable[[Me], object], me: Me) -> object:
        """Run the user's code. The core has no clock, so a subclass adds the time limit."""
        return hook(me)

    def sense(self, world: World, enemy: Enemy) -> None:
        if self.takes_target:
            self.call("sense", world, enemy)

    def blocked(self, world: World, enemy: Enemy) -> str | None:
        return self.call("blocked", world, enemy)

    def run(self, world: World, enemy: Enemy) -> None:
        self.call("run", world, enemy)

    def stop(self, world: World, enemy: Enemy) -> None:
        self.call("stop", world, enemy)
        enemy.cancel("windup")
        stand_down(world, enemy, f"{self.name} called off")
