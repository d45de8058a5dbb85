"""Gives the renderer's kernels their machine code, which numba compiles once for an installation.

Importing this package does not import numba. Only `load` and `why_not` do, so a program that
never draws never pays for it.
"""

import threading
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from importlib import import_module

from app.compiler import store
from app.compiler.groups import KERNEL_MODULES, kernels_of

VIEW = "view"  # This group draws a picture. The other turns pictures into a terminal's bytes.

# Given the number of kernels to compile, it yields a function to call as each one is done.
Progress = Callable[[int], AbstractContextManager[Callable[[], None]]]

_lock = threading.Lock()
_loaded: set[str] = set()
_unstored: set[str] = set()


def _silently(count: int) -> AbstractContextManager[Callable[[], None]]:
    return nullcontext(lambda: None)


def load(groups: Iterable[str] = KERNEL_MODULES, progress: Progress = _silently) -> None:
    """Make these groups of kernels ready to run, compiling any that have not been compiled.

    Without numba this does nothing, and the kernels go on running as Python.
    """
    with _lock:
        wanted = [group for group in groups if group not in _loaded]
        if wanted and why_not() is None:
            missing = [group for group in wanted if not _load_stored(group)]
            if missing:
                _compile(missing, progress)
        _loaded.update(wanted)


def is_stored() -> bool:
    """Say whether all that has been loaded will be there at the next start too."""
    return not _unstored


@cache
def why_not() -> str | None:
    """Return the reason that nothing can be compiled here, or None if it can be."""
    try:
        numba = import_module("numba")
    except ModuleNotFoundError as error:
        return f"{error.name} is not installed"
    except (ImportError, OSError) as error:  # Its wheel does not suit this numpy or this system.
        return f"numba cannot be loaded: {str(error).splitlines()[0]}"
    return "NUMBA_DISABLE_JIT is set" if numba.config.DISABLE_JIT else None


def _load_stored(group: str) -> bool:
    """Load a group's machine code, and say whether all of it was there to load."""
    from app.compiler.machine_code import load_kernel

    for folder in store.folders_of(group):
        if not folder.is_dir():
            continue
        for kernel in kernels_of(group):
            kernel.machine_code = load_kernel(kernel.function, folder)
            if kernel.machine_code is None:
                break
        else:
            return True
    return False


def _compile(groups: list[str], progress: Progress) -> None:
    from app.compiler import workers
    from app.compiler.machine_code import compile_kernel

    folders = {group: store.writable_folder(group) for group in groups}
    with progress(sum(len(kernels_of(group)) for group in groups)) as advance:
        workers.compile_all({group: path for group, path in folders.items() if path}, advance)
        for group, folder in folders.items():
            if _load_stored(group):
                store.remove_old(group)
                continue
            # No folder can be written, or the workers failed, so it is compiled for this run.
            _unstored.add(group)
            for kernel in kernels_of(group):
                kernel.machine_code = compile_kernel(kernel.function, None)
                if folder is None:
                    advance()
