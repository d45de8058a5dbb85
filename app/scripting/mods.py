"""Loads mods, and keeps their hooks to a time limit. Only a file that the user names is run."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from types import TracebackType

from app.model.errors import ScriptError
from app.scripting import clock
from app.scripting.clock import OverdueError, call_within
from app.scripting.mod_imports import builtins_for
from app.scripting.source import Source, describe, run_source
from core.ai.built_in import BUILT_IN
from core.ai.custom.handle import Me
from core.ai.custom.task import Adapted, Task
from core.behaviour import Repertoire
from levels.problems import printable, shorten

LONGEST_SUMMARY = 200  # A task's summary is cut to this many characters.
_TASK_NAME = re.compile(r"[a-z][a-z0-9_]{0,23}")


class _ModTask(Adapted):
    """Times a mod's hooks. After one has hung, all fail at once, so that the game can go on."""

    def __init__(self, own: Task, source: Source) -> None:
        self._explain = partial(describe, source, "mod", line=_first_line(type(own), source))
        super().__init__(own, self._explain)
        self.source = source
        self.summary = printable(shorten(own.summary or f"from {source.name}", LONGEST_SUMMARY))
        self.hung = False
        self._hung_at: TracebackType | None = None

    def invoke(self, hook: Callable[[Me], object], me: Me) -> object:
        if self.hung:
            raise self._overdue_error()
        try:
            return call_within(clock.TURN_SECONDS, hook, me)
        except OverdueError as error:
            self.hung = True
            self._hung_at = error.__traceback__
            raise

    def describe_hang(self) -> str:
        return f"{self._explain(self._overdue_error())} (in the task {self.name})"

    def _overdue_error(self) -> OverdueError:
        return OverdueError(clock.TURN_SECONDS).with_traceback(self._hung_at)


def load_mods(sources: Iterable[Source]) -> Repertoire:
    """Run each file afresh, and return the built-in tasks together with theirs."""
    tasks: dict[str, _ModTask] = {}
    for source in dict.fromkeys(sources):
        for task_class in _task_classes(source):
            task = _make_task(task_class, source)
            if task.name in BUILT_IN.tasks or task.name in tasks:
                owner = tasks[task.name].source.name if task.name in tasks else "Hellcast"
                raise ScriptError(
                    f"{source.name}: {owner} has a task called {task.name}; rename it"
                )
            tasks[task.name] = task
    return BUILT_IN.with_tasks(**tasks) if tasks else BUILT_IN


def raise_if_hung(repertoire: Repertoire) -> None:
    """Raise `ScriptError` if any task has hung, after which its game is not the true one."""
    for task in _hung_tasks(repertoire):
        raise ScriptError(task.describe_hang())


def revive_hung_tasks(repertoire: Repertoire) -> None:
    """Let the tasks that have hung be called again."""
    for task in _hung_tasks(repertoire):
        task.hung = False


def _hung_tasks(repertoire: Repertoire) -> Iterator[_ModTask]:
    for task in repertoire.tasks.values():
        if isinstance(task, _ModTask) and task.hung:
            yield task


def _task_classes(source: Source) -> list[type[Task]]:
    """Run a mod, and return the classes in it that are meant as tasks."""
    module = run_source(source, "mod", builtins_for(source.path.absolute().parent))
    classes = dict.fromkeys(
        value
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, Task) and value is not Task
    )
    bases = {base for one in classes for base in one.__mro__[1:]}
    # A class that others derive from is a task itself only if it has a name of its own.
    tasks = [one for one in classes if "name" in vars(one) or one not in bases]
    if not tasks:
        raise ScriptError(f"{source.name}: it has no task; define a subclass of hellcast.Task")
    return tasks


def _make_task(task_class: type[Task], source: Source) -> _ModTask:
    if not (isinstance(task_class.name, str) and _TASK_NAME.fullmatch(task_class.name)):
        raise ScriptError(
            f"{source.name}: {printable(task_class.__name__)} has no usable name; "
            'give it one of up to 24 small letters, digits and _, such as name = "shy"'
        )
    try:
        own = call_within(clock.LOAD_SECONDS, task_class)
    except (Exception, SystemExit) as error:
        raise ScriptError(describe(source, "mod", error)) from error
    return _ModTask(own, source)


def _first_line(task_class: type[Task], source: Source) -> int | None:
    """Return the line to blame for a fault that is found only after a hook has returned."""
    main_hook = task_class.blocked if task_class.run is Task.run else task_class.run
    code = getattr(main_hook, "__code__", None)
    if code is None or code.co_filename != source.name:
        return None
    return int(code.co_firstlineno)
