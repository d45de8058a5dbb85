"""The only module that imports numba."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import numba
from numba import types
from numba.extending import register_jitable

from core.render.compiled import HELPERS

# Kernels allocate nothing, so they need no counting of references (_nrt). Division by zero
# gives infinity, as in C, which saves a test before each division.
OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}
SCALARS = {int: types.int64, float: types.float64, bool: types.boolean}


def compile_kernel(function: Callable[..., Any], folder: Path) -> Callable[..., Any]:
    """Return the function's machine code, from this cache folder if it is there already.

    It accepts only the annotated types, so nothing can be compiled again in the middle of play.
    """
    for helper in HELPERS:
        _register(helper)
    hints = get_type_hints(function, include_extras=True)
    signature = tuple(_numba_type(hint) for name, hint in hints.items() if name != "return")
    config: Any = numba.config
    usual_folder = config.CACHE_DIR
    config.CACHE_DIR = str(folder)
    try:
        compiler = numba.njit([signature], cache=True, no_cfunc_wrapper=True, **OPTIONS)
        machine_code: Callable[..., Any] = compiler(function)
    finally:
        config.CACHE_DIR = usual_folder  # The program that imported us may use numba too.
    return machine_code


@cache
def _register(helper: Callable[..., Any]) -> None:
    register_jitable(forceinline=True, **OPTIONS)(helper)


def _numba_type(hint: Any) -> Any:
    """Translate the annotation of a number, an array, or a named tuple of those."""
    if hint in SCALARS:
        return SCALARS[hint]
    if get_origin(hint) is Annotated:
        array, dimensions = get_args(hint)
        (element,) = get_args(get_args(array)[-1])
        return types.Array(numba.from_dtype(element), dimensions, "C")
    fields = get_type_hints(hint, include_extras=True).values()
    return types.BaseTuple.from_types([_numba_type(field) for field in fields], hint)
