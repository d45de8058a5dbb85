"""Says which modules hold kernels. Each group is compiled, stored and loaded as a whole."""

from collections.abc import Iterable
from importlib import import_module
from typing import Any

from core.render.compiled import KERNELS, Kernel

# A group lists every module that holds one of its kernels or helpers, or a constant that they
# read, since a change to any of those must compile it again.
KERNEL_MODULES: dict[str, tuple[str, ...]] = {
    "view": (
        "core.render.kernels.bars",
        "core.render.kernels.cast",
        "core.render.kernels.colour",
        "core.render.kernels.finish",
        "core.render.kernels.glyphs",
        "core.render.kernels.light",
        "core.render.kernels.marks",
        "core.render.kernels.scenery",
        "core.render.kernels.sight",
        "core.render.kernels.spans",
        "core.render.kernels.sprites",
        "core.render.kernels.terrain",
        "core.render.kernels.view",
    ),
    "terminal": (
        "core.render.image.frame",
        "widgets.display.cells.blocks",
        "widgets.display.cells.changes",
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


def kernels_of(group: str) -> list[Kernel[..., Any]]:
    return kernels_in(KERNEL_MODULES[group])


def kernels_in(modules: Iterable[str]) -> list[Kernel[..., Any]]:
    """Return the kernels of these modules, always in the same order."""
    kernels = []
    for name in modules:
        import_module(name)
        kernels += [kernel for kernel in KERNELS if kernel.function.__module__ == name]
    return kernels
