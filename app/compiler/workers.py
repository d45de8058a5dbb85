"""Compiles in other processes, so that two cores share the work and Ctrl+C can end it at once.

It also keeps the compiler's memory out of the game's own process.
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from app.compiler.groups import KERNEL_MODULES, kernels_in
from app.compiler.machine_code import compile_kernel, load_kernel

MOST_WORKERS = 3  # Each takes 200 MB, and more would only wait for the longest kernel.


def compile_all(folders: dict[str, Path], advance: Callable[[], None]) -> None:
    """Compile each group into its folder, and call `advance` as each kernel is done."""
    if not folders:
        return
    count = min(MOST_WORKERS, os.cpu_count() or 1)
    jobs = json.dumps({str(folder): KERNEL_MODULES[group] for group, folder in folders.items()})
    # With -P and this path, no folder of the user's that is called `app` can hide ours.
    home = Path(__file__).parents[2]
    search_path = os.pathsep.join([str(home), os.environ.get("PYTHONPATH", "")])
    environment = os.environ | {"PYTHONPATH": search_path.rstrip(os.pathsep)}

    reading, writing = os.pipe()
    with ExitStack() as stack:
        reports = stack.enter_context(os.fdopen(reading, "rb"))
        with os.fdopen(writing, "wb") as shared_output, suppress(OSError):
            for number in range(count):
                worker = subprocess.Popen(
                    [sys.executable, "-P", "-m", __name__, str(number), str(count), jobs],
                    stdin=subprocess.DEVNULL,
                    stdout=shared_output,
                    stderr=subprocess.DEVNULL,
                    env=environment,
                )
                stack.callback(worker.wait)
                stack.callback(worker.kill)
        for _ in reports:  # The pipe ends when the last worker does.
            advance()


def _work(number: int, count: int, modules: dict[str, list[str]]) -> None:
    """Compile one worker's share of each folder's modules.

    If its parent has gone, its next report ends it.
    """
    jobs = [(kernel, Path(folder)) for folder in modules for kernel in kernels_in(modules[folder])]
    for kernel, folder in jobs[number::count]:
        # An earlier run that was interrupted, or another program, may have done this one.
        if load_kernel(kernel.function, folder) is None:
            compile_kernel(kernel.function, folder)
        print(kernel.function.__name__, flush=True)


if __name__ == "__main__":
    _work(int(sys.argv[1]), int(sys.argv[2]), json.loads(sys.argv[3]))
