"""Says where machine code is kept: in the installation, or else in the user's cache.

A folder's name holds a digest of everything that its code depends on. Numba's own cache would
notice a change only in a kernel's own file, and not in a helper's.
"""

import hashlib
import os
import shutil
import sys
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path

import platformdirs

from app.compiler.groups import KERNEL_MODULES

# These modules decide how any kernel is compiled.
COMPILER_MODULES = ("core.render.compiled", "app.compiler.machine_code")
# Each group keeps this many versions, since several installations may share the user's cache.
VERSIONS_KEPT = 8


def places() -> list[Path]:
    """Return the folders that may hold machine code, best first. HELLCAST_HOME moves none."""
    installation = Path(__file__).parent / "__pycache__" / "kernels"
    usual = [installation, platformdirs.user_cache_path("hellcast", appauthor=False) / "kernels"]
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    return [Path(chosen).absolute() / "hellcast"] if chosen else usual


def folders_of(group: str) -> list[Path]:
    return [place / f"{group}-{_digest(group)}" for place in places()]


def writable_folder(group: str) -> Path | None:
    """Return the first of a group's folders that can be written, or None."""
    for folder in folders_of(group):
        # Only a real write tells, since Windows and network drives keep permissions of their own.
        probe = folder / f"probe-{os.getpid()}"
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            probe.touch()
            probe.unlink()
            return folder
    return None


def remove_old(group: str) -> None:
    """Remove all but the newest versions of a group's code."""
    for place in places():
        with suppress(OSError):
            versions = sorted(place.glob(f"{group}-*"), key=os.path.getmtime, reverse=True)
            for folder in versions[VERSIONS_KEPT:]:
                shutil.rmtree(folder)


@cache
def _digest(group: str) -> str:
    from app.compiler.machine_code import toolchain

    digest = hashlib.sha256(f"{sys.version} {toolchain()}".encode())
    for name in (*COMPILER_MODULES, *KERNEL_MODULES[group]):
        digest.update(Path(str(import_module(name).__file__)).read_bytes())
    return digest.hexdigest()[:16]
