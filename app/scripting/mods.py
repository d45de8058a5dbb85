"""Loads mods, and keeps their hooks to a time limit. Only a file that the user names is run."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from types import ModuleType, TracebackType
from typing import Any, TypeVar

from app.model.errors import ScriptError
from app.scripting import clock
from app.scripting.clock import OverdueError, call_within
from app.scripting.mod_imports import builtins_for, forget_mod_modules
from app.scripting.source import Source, describe, read_source, run_source
from core.ai.built_in import BUILT_IN
from core.ai.custom.handle import Me
from core.ai.custom.pathfinder import AdaptedPathfinder, Pathfinder
from core.ai.custom.task import Adapted, Task
from core.ai.tasks import YIELDING_TASKS
from core.behaviour import Repertoire
from core.navigation.study.textbook import ALGORITHMS, ROUTER
from levels.problems import printable, shorten

Part = TypeVar("Part", Task, Pathfinder)

LONGEST_SUMMARY = 200  # A summary is cut to this many characters.
_NAME = re.compile(r"[a-z][a-z0-9_]{0,23}")


class _Guard:
    """Times the calls of one task or pathfinder, and words its faults.

    After one call has hung, all fail at once, so that the game can go on.
    """

    def __init__(self, source: Source, main_method: object, title: str) -> None:
        """`main_method` is blamed for a fault that is found only after a call has returned."""
        self.source = source
        self.hung = False
        self._title = title
        self._hung_at: TracebackType | None = None
        code = getattr(main_method, "__code__", None)
        self._line = code.co_firstlineno if code and code.co_filename == source.name else None

    def call(self, function: Callable[..., object], *arguments: Any) -> object:
        if self.hung:
            raise self._overdue_error()
        try:
            return call_within(clock.TURN_SECONDS, function, *arguments)
        except OverdueError as error:
            self.hung = True
            self._hung_at = error.__traceback__
            raise

    def explain(self, error: BaseException) -> str:
        return describe(self.source, "mod", error, self._line)

    def describe_hang(self) -> str:
        return f"{self.explain(self._overdue_error())} (in the {self._title})"

    def _overdue_error(self) -> OverdueError:
        return OverdueError(clock.TURN_SECONDS).with_traceback(self._hung_at)


class ModTask(Adapted):
    def __init__(self, own: Task, source: Source) -> None:
        task_class = type(own)
        main_hook = task_class.blocked if task_class.run is Task.run else task_class.run
        name = source.task_name or own.name
        self.guard = _Guard(source, main_hook, f"task {name}")
        super().__init__(own, self.guard.explain)
        self.name = name
        self.summary = printable(shorten(own.summary or f"from {source.name}", LONGEST_SUMMARY))

    def invoke(self, hook: Callable[[Me], object], me: Me) -> object:
        return self.guard.call(hook, me)


class _ModPathfinder(AdaptedPathfinder):
    def __init__(self, own: Pathfinder, source: Source) -> None:
        self.guard = _Guard(source, type(own).search, f"pathfinder {own.name}")
        super().__init__(own, self.guard.explain)
        summary = str(own.summary or f"that is what {source.name} yields")
        self.summary = printable(shorten(summary, LONGEST_SUMMARY))

    def invoke(self, search: Callable[[], None]) -> None:
        self.guard.call(search)


def read_mod(given: str | os.PathLike[str]) -> Source:
    """Read a mod's file. `NAME=FILE` means the one task in that file, under this name."""
    text = os.fspath(given)
    name, _, path = text.partition("=")
    if path and _NAME.fullmatch(name) and not os.path.lexists(text):
        return read_source(path)._replace(task_name=name)
    return read_source(given)


def load_only_task(source: Source) -> Task:
    """Run a file afresh, and return its one task, whatever that is called."""
    forget_mod_modules()  # Two rivals that import one file get a copy each.
    module = _run_mod(source)
    classes = _classes_in(module, Task)
    # A task that the file only imports, or only builds on, is not the one that it means.
    own = [one for one in classes if one.__module__ == module.__name__] or classes
    meant = [one for one in own if not any(one in other.__mro__[1:] for other in own)]
    if not meant:
        raise ScriptError(f"{source.name}: it has no task; define a subclass of hellcast.Task")
    if len(meant) > 1:
        names = printable(shorten(", ".join(one.__name__ for one in meant), LONGEST_SUMMARY))
        raise ScriptError(f"{source.name}: it has {len(meant)} tasks ({names}); leave just one")
    return _instance_of(meant[0], source)


def _run_mod(source: Source) -> ModuleType:
    return run_source(source, "mod", builtins_for(source.path.absolute().parent))


def load_mods(sources: Iterable[Source]) -> Repertoire:
    """Run each file afresh, and return the built-in tasks together with all that they define."""
    tasks: dict[str, ModTask] = {}
    pathfinders: dict[str, _ModPathfinder] = {}
    task_owners = dict.fromkeys(BUILT_IN.tasks.keys() - YIELDING_TASKS, "Hellcast")
    pathfinder_owners = dict.fromkeys([*ALGORITHMS, ROUTER], "Hellcast")
    for source in dict.fromkeys(sources):
        if source.task_name:
            _claim(source.task_name, "task", source, task_owners)
            tasks[source.task_name] = ModTask(load_only_task(source), source)
            continue
        module = _run_mod(source)
        own_tasks = [_make(one, source) for one in _classes_in(module, Task)]
        own_pathfinders = [_make(one, source) for one in _classes_in(module, Pathfinder)]
        if not (own_tasks or own_pathfinders):
            cure = "define a subclass of hellcast.Task, or of hellcast.Pathfinder"
            raise ScriptError(f"{source.name}: it has no task; {cure}")
        for task in own_tasks:
            _claim(task.name, "task", source, task_owners)
            tasks[task.name] = ModTask(task, source)
        for pathfinder in own_pathfinders:
            _claim(pathfinder.name, "pathfinder", source, pathfinder_owners)
            pathfinders[pathfinder.name] = _ModPathfinder(pathfinder, source)
    if not (tasks or pathfinders):
        return BUILT_IN
    return replace(BUILT_IN.with_tasks(**tasks), pathfinders={**pathfinders})


def raise_if_hung(repertoire: Repertoire) -> None:
    """Raise `ScriptError` if any part of a mod has hung, after which its game is not true."""
    for guard in _hung_guards(repertoire):
        raise ScriptError(guard.describe_hang())


def revive_hung_tasks(repertoire: Repertoire) -> None:
    """Let the tasks and the pathfinders that have hung be called again."""
    for guard in _hung_guards(repertoire):
        guard.hung = False


def _hung_guards(repertoire: Repertoire) -> Iterator[_Guard]:
    for part in (*repertoire.tasks.values(), *repertoire.pathfinders.values()):
        if isinstance(part, ModTask | _ModPathfinder) and part.guard.hung:
            yield part.guard


def _classes_in(module: ModuleType, base: type[Part]) -> list[type[Part]]:
    """Return the classes of a mod that derive from `base`, and are meant to be used."""
    classes = dict.fromkeys(
        value
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, base) and value is not base
    )
    bases = {base for one in classes for base in one.__mro__[1:]}
    # A class that others derive from is used itself only if it has a name of its own.
    return [one for one in classes if "name" in vars(one) or one not in bases]


def _make(part_class: type[Part], source: Source) -> Part:
    if not (isinstance(part_class.name, str) and _NAME.fullmatch(part_class.name)):
        raise ScriptError(
            f"{source.name}: {printable(part_class.__name__)} has no usable name; "
            'give it one of up to 24 small letters, digits and _, such as name = "shy"'
        )
    return _instance_of(part_class, source)


def _instance_of(part_class: type[Part], source: Source) -> Part:
    try:
        return call_within(clock.LOAD_SECONDS, part_class)
    except (Exception, SystemExit) as error:
        raise ScriptError(describe(source, "mod", error)) from error


def _claim(name: str, what: str, source: Source, owners: dict[str, str]) -> None:
    """Note that a name belongs to this file. Raise `ScriptError` if it is taken."""
    if name in owners:
        raise ScriptError(f"{source.name}: {owners[name]} has a {what} called {name}; rename it")
    owners[name] = source.name
