"""Watches the two mods of a match, so that any fault is laid on the side that made it."""

import re
import time

from app.model.errors import ScriptError
from app.scripting.child import leave_trail
from app.scripting.mods import ModTask, load_only_task
from app.scripting.source import Source
from core.ai.built_in import BUILT_IN
from core.ai.custom.handle import Hook
from core.ai.custom.task import Task
from core.behaviour import Repertoire
from core.enemy import Enemy
from core.world import World
from levels.duel import SIDES

# A worker that a mod ends at once can explain nothing, so it leaves one of these marks whenever a
# side begins to load or to act. No stack dump holds such characters.
_LOADING = "\x01\x02"
_ACTING = "\x03\x04"


def last_to_act(last_words: str) -> tuple[int | None, bool]:
    """Return the side whose mod ran last in a worker that ended, and whether it was loading."""
    marks = re.findall(f"[{_LOADING}{_ACTING}]", last_words)
    if not marks:
        return None, False
    is_loading = marks[-1] in _LOADING
    return (_LOADING if is_loading else _ACTING).index(marks[-1]), is_loading


class Referee:
    """Keeps each side's first fault, and the time that it has spent thinking."""

    def __init__(self, budget: float) -> None:
        self._budget = budget
        self._spent = [0.0, 0.0]
        self._faults: dict[int, str] = {}
        self._acting: int | None = None

    @property
    def faults(self) -> tuple[str | None, str | None]:
        return self._faults.get(0), self._faults.get(1)

    def admit(self, mods: tuple[Source, Source]) -> Repertoire:
        """Load each mod's task under its side's name. Raise `ScriptError` if one will not load."""
        tasks = {}
        for side, source in enumerate(mods):
            leave_trail(_LOADING[side])
            named = source._replace(task_name=SIDES[side])
            try:
                tasks[SIDES[side]] = _Contestant(load_only_task(named), named, self, side)
            except ScriptError as fault:
                self.blame(side, str(fault))
                raise
        return BUILT_IN.with_tasks(**tasks)

    def give_turn(self, side: int) -> None:
        if side != self._acting:
            self._acting = side
            leave_trail(_ACTING[side])

    def charge(self, side: int, seconds: float, name: str) -> None:
        """Count time against a side's budget. `name` is that of its file."""
        self._spent[side] += seconds
        if self._spent[side] > self._budget:
            self.blame(side, f"{name}: the mod thought for over its budget of {self._budget:g} s")

    def blame(self, side: int, fault: str) -> None:
        self._faults.setdefault(side, fault)


class _Contestant(ModTask):
    """A mod's task that tells the referee of each call."""

    def __init__(self, own: Task, source: Source, referee: Referee, side: int) -> None:
        super().__init__(own, source)
        self._file_name = source.name
        self._referee = referee
        self._side = side

    def call(self, hook: Hook, world: World, enemy: Enemy) -> str | None:
        referee = self._referee
        referee.give_turn(self._side)
        started = time.perf_counter()
        answer = super().call(hook, world, enemy)
        if world.faults:
            # The task goes by its side's name, which would mean nothing to its author.
            fault = world.faults.pop().removesuffix(f" (in the task {self.name})")
            referee.blame(self._side, fault)
        referee.charge(self._side, time.perf_counter() - started, self._file_name)
        return answer
