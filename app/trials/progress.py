"""Shows how far long work has come, on stderr."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def with_progress(items: Iterable[T], total: int, description: str) -> Iterator[T]:
    """Yield the items under a progress bar, if stderr is a terminal. The bar goes at the end."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield from items
        return

    # These are imported late, because `import hellcast` has no other need of rich.
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    bar = Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    with bar:
        yield from bar.track(items, total, description=description)
