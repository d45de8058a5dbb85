"""Marks the loops that numba compiles. Without numba, the same functions run as Python.

A kernel is called from Python, and its annotations are its one signature. A helper is called
by kernels. Both allocate nothing, and use only whole indexing (`image[y, x]`), `shape`, `len`
and `math`, because as Python they are given memoryviews: those are quicker to index than
arrays, and their elements are plain numbers, which cannot overflow.

Nothing here imports numba. `app.compiler` does, and hands each kernel its machine code.
"""

from collections.abc import Callable
from typing import Annotated, Any, Generic, ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray

# The arrays that a kernel may take: contiguous and writable, with this many dimensions.
Bool1 = Annotated[NDArray[np.bool_], 1]
Bool2 = Annotated[NDArray[np.bool_], 2]
Byte1 = Annotated[NDArray[np.uint8], 1]
Byte2 = Annotated[NDArray[np.uint8], 2]
Byte3 = Annotated[NDArray[np.uint8], 3]
Int1 = Annotated[NDArray[np.int32], 1]
Int2 = Annotated[NDArray[np.int32], 2]
Int3 = Annotated[NDArray[np.int32], 3]
Word1 = Annotated[NDArray[np.uint32], 1]
Word2 = Annotated[NDArray[np.uint32], 2]
Word3 = Annotated[NDArray[np.uint32], 3]
Float1 = Annotated[NDArray[np.float32], 1]
Float2 = Annotated[NDArray[np.float32], 2]
Float3 = Annotated[NDArray[np.float32], 3]
# Numba keeps an element's own type, and a named tuple must always be made of the same types.
# So whatever is read into one comes from these, whose elements are those of `int` and `float`.
Long2 = Annotated[NDArray[np.int64], 2]
Double2 = Annotated[NDArray[np.float64], 2]

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

KERNELS: list["Kernel[..., Any]"] = []
HELPERS: list[Callable[..., Any]] = []


class Kernel(Generic[Arguments, Result]):
    """A function that runs as machine code once it has been given some, and as Python till then."""

    def __init__(self, function: Callable[Arguments, Result]) -> None:
        self.function = function
        self.machine_code: Callable[Arguments, Result] | None = None

    def __call__(self, *arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
        if self.machine_code is not None:
            return self.machine_code(*arguments, **named)
        function: Callable[..., Result] = self.function
        return function(*map(_for_python, arguments), **named)


def kernel(function: Callable[Arguments, Result]) -> Kernel[Arguments, Result]:
    """Mark a loop that Python calls. Pass its arguments by position."""
    marked = Kernel(function)
    KERNELS.append(marked)
    return marked


def helper(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Mark a function that kernels call. It stays an ordinary function for other callers."""
    HELPERS.append(function)
    return function


def int32(value: float) -> int:
    """Return the whole part of a number that fits in 32 bits.

    Use it in place of `int` in a loop that should be vectorised, since most processors cannot
    convert several floats to 64 bits at once.
    """
    return int(value)


def float32(value: float) -> float:
    """Return a number that needs little precision. Twice as many fit in a vectorised loop."""
    return value


def unsigned(index: int) -> int:
    """Return an index that is known not to be negative. Do no more sums with it.

    Numba tests any other index for counting from the end, which keeps a loop from being vectorised.
    """
    return index


def is_compiled() -> bool:
    """Say whether kernels run as machine code. If they do not, pictures should be small."""
    return any(marked.machine_code is not None for marked in KERNELS)


def _for_python(argument: Any) -> Any:
    """Replace each array, in a named tuple too, with a memoryview of it."""
    if isinstance(argument, np.ndarray):
        return argument.data
    if isinstance(argument, tuple) and hasattr(argument, "_make"):
        return argument._make(map(_for_python, argument))
    return argument
