"""Loads mods. Only a file that the user has named is ever run."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from app.model.errors import ScriptError
from app.scripting.source import Source, describe, run_source
from core.ai.built_in import BUILT_IN
from core.ai.custom.task import Adapted, Task
from core.behaviour import Repertoire
from levels.problems import printable, shorten

_NAME = re.compile(r"[a-z][a-z0-9_]{0,23}")


def load_mods(sources: Iterable[Source]) -> Repertoire:
    tasks: dict[str, Adapted] = {}
    origins: dict[str, str] = {}
    for source in dict.fromkeys(sources):
        for task in _tasks_of(source):
            if task.name in BUILT_IN.tasks or task.name in tasks:
                owner = origins.get(task.name, "Hellcast")
                raise ScriptError(
                    f"{source.path}: {owner} has a task called {task.name}; rename it"
                )
            tasks[task.name], origins[task.name] = task, source.path
    return BUILT_IN.with_tasks(**tasks) if tasks else BUILT_IN


def _tasks_of(source: Source) -> Iterator[Adapted]:
    found = (one for one in vars(run_source(source)).values() if isinstance(one, type))
    classes = [one for one in dict.fromkeys(found) if issubclass(one, Task) and one is not Task]
    # One with no name of its own is a base for the others, if it is a base at all.
    named = [
        c for c in classes if "name" in vars(c) or not any(c in o.__mro__[1:] for o in classes)
    ]
    if not named:
        raise ScriptError(f"{source.path}: it has no task; define a subclass of hellcast.Task")
    for kind in named:
        if not (isinstance(kind.name, str) and _NAME.fullmatch(kind.name)):
            cure = 'give it one of up to 24 small letters, digits and _, such as name = "shy"'
            raise ScriptError(f"{source.path}: {kind.__name__} has no usable name; {cure}")
        try:
            own = kind()
        except Exception as error:
            raise ScriptError(describe(source, error)) from error
        code = getattr(kind.blocked if kind.run is Task.run else kind.run, "__code__", None)
        line = code.co_firstlineno if code and code.co_filename == source.path else None
        task = Adapted(own, partial(describe, source, line=line))
        task.summary = printable(shorten(own.summary or f"from {source.path}", 200))
        yield task
