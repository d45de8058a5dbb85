"""Shows the one-time compiling of the renderer, for the commands that draw."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial

from app import compiler
from app.commands.output import complain
from app.compiler.groups import KERNEL_MODULES
from app.scripting.clock import off_the_clock

BAR_WIDTH = 30  # At 80 columns, this leaves room for the ^C that a terminal echoes.
TITLE = "Compiling Hellcast's renderer"
NOTE = "This happens once, and takes about half a minute. Ctrl+C stops it."


def prepare_to_draw(groups: Iterable[str] = KERNEL_MODULES) -> None:
    """Load the kernels, with a progress bar if any must be compiled first."""
    with off_the_clock():  # A mod may be loaded already, and its last resort set.
        compiler.load(groups, _progress_bar if sys.stderr.isatty() else _one_line)


@contextmanager
def _one_line(count: int) -> Iterator[Callable[[], None]]:
    complain(f"{TITLE}. {NOTE}")
    yield lambda: None


@contextmanager
def _progress_bar(count: int) -> Iterator[Callable[[], None]]:
    # Most starts have nothing to compile, and should not wait for these imports.
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn

    console = Console(stderr=True, highlight=False)
    console.print(NOTE, style="dim")
    columns = TITLE, BarColumn(BAR_WIDTH), TaskProgressColumn(), TimeElapsedColumn()
    with Progress(*columns, console=console, refresh_per_second=4) as bar:
        yield partial(bar.advance, bar.add_task(TITLE, total=count))
