"""The only module that uses numba, some of whose private parts it needs for its cache.

Numba's own way of loading stored code first imports the whole of its compiler, which would double
what it adds to every start. It also refuses to read from a folder that it cannot write.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import numba
import numpy as np
from numba import types
from numba.core import caching, registry
from numba.extending import overload, register_jitable

from core.render.compiled import HELPERS, float32, int32, unsigned

Function = Callable[..., Any]

# Kernels allocate nothing, so they need no counting of references (_nrt). Division by zero
# gives infinity, as in C, which saves a test before each division.
# A product and a sum may be fused into one instruction.
OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "fastmath": {"contract"}}
INLINED = OPTIONS | {"forceinline": True}
SCALARS = {int: types.int64, float: types.float64, bool: types.boolean}


def toolchain() -> str:
    """Describe the compiler, its settings and the processor, on all of which the code depends."""
    processor = registry.cpu_target.target_context.codegen().magic_tuple()
    return f"{numba.__version__} {bool(numba.config.BOUNDSCHECK)} {processor}"


def compile_kernel(function: Function, folder: Path | None) -> Function:
    """Return a function's machine code, and store it in the folder if one is given.

    It accepts only the annotated types, so nothing can be compiled again in the middle of play.
    """
    _teach_casts()
    for helper in HELPERS:
        _register(helper)
    signature = _signature(function)
    dispatcher = _dispatcher(function)
    dispatcher.compile(signature)
    dispatcher.disable_compile()
    if folder is not None:
        _cache(function, folder).save_overload(signature, dispatcher.overloads[signature])
    return _entry_to(dispatcher, signature)


def load_kernel(function: Function, folder: Path) -> Function | None:
    """Return a function's stored machine code, or None if it is missing or damaged."""
    dispatcher = _dispatcher(function)
    signature = _signature(function)
    stored = _cache(function, folder)
    try:
        compiled = stored._load_overload(signature, dispatcher.targetctx)
    except Exception:  # Unpickling a damaged file can raise almost anything.
        with suppress(OSError):
            stored.flush()
        return None
    if compiled is None:
        return None
    dispatcher.add_overload(compiled)
    dispatcher.disable_compile()
    return _entry_to(dispatcher, signature)


def _entry_to(dispatcher: Any, signature: tuple[Any, ...]) -> Function:
    """Return what to call a kernel by. Like its bounds, its types are checked only on request.

    Working out the types of its arguments takes longer than a small kernel takes to run.
    """
    entry: Function = dispatcher if numba.config.BOUNDSCHECK else dispatcher.get_overload(signature)
    return entry


def _dispatcher(function: Function) -> Any:
    return numba.njit(no_cfunc_wrapper=True, **OPTIONS)(function)


def _teach_cast(name: Function, element: Any) -> None:
    """Have one of `core.render.compiled`'s casts compile to a cast to this type."""

    def cast(value: Any) -> Any:
        return element(value)

    overload(name, jit_options=INLINED, strict=False)(lambda value: cast)


@cache
def _teach_casts() -> None:
    _teach_cast(float32, np.float32)
    _teach_cast(int32, np.int32)
    _teach_cast(unsigned, np.uint64)


@cache
def _register(helper: Function) -> None:
    register_jitable(**INLINED)(helper)


def _cache(function: Function, folder: Path) -> Any:
    """Return numba's cache of one function, kept in a folder of our choosing."""

    class Locator(caching._CacheLocator):  # type: ignore[misc]
        @classmethod
        def from_function(cls, function: Function, source: str) -> "Locator":
            return cls()

        def get_cache_path(self) -> str:
            return str(folder)

        def get_source_stamp(self) -> str:
            return folder.name  # It holds a digest of the sources.

        def get_disambiguator(self) -> str:
            return function.__module__

    class Files(caching.CompileResultCacheImpl):  # type: ignore[misc]
        _locator_classes = (Locator,)

    class Cache(caching.Cache):  # type: ignore[misc]
        _impl_class = Files

    return Cache(function)


def _signature(function: Function) -> tuple[Any, ...]:
    hints = get_type_hints(function, include_extras=True)
    return tuple(_numba_type(hint) for name, hint in hints.items() if name != "return")


@cache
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
