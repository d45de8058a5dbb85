"""Turns the renderer's kernels into machine code, with numba."""

import hashlib
import os
import sys
from importlib import import_module
from pathlib import Path

from core.render.compiled import KERNELS

# Every module that holds a kernel or a helper, or a constant that one of them reads.
KERNEL_MODULES: dict[str, tuple[str, ...]] = {
    "view": (),
    "terminal": (
        "core.render.image.frame",
        "widgets.display.cells.blocks",
        "widgets.display.cells.codes",
        "widgets.display.cells.colour",
        "widgets.display.cells.encoder",
        "widgets.display.cells.fitting",
        "widgets.display.cells.grid",
        "widgets.display.cells.palette_16",
        "widgets.display.cells.palette_256",
        "widgets.display.cells.smoothing",
        "widgets.display.images.kitty",
        "widgets.display.images.sixel",
        "widgets.display.images.sixel_palette",
    ),
}


def load() -> None:
    """Give every kernel its machine code, from the cache or else by compiling it."""
    from app.compiler.machine_code import compile_kernel

    for names in KERNEL_MODULES.values():
        digest = hashlib.sha256(os.environ.get("NUMBA_BOUNDSCHECK", "").encode())
        for name in names:
            digest.update(Path(str(import_module(name).__file__)).read_bytes())
        folder = Path(sys.prefix) / "hellcast-kernels" / digest.hexdigest()[:16]
        for kernel in KERNELS:
            if kernel.function.__module__ in names and kernel.machine_code is None:
                kernel.machine_code = compile_kernel(kernel.function, folder)
