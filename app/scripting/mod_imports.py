"""Lets each mod import the files beside it, even if another mod has files of the same names.

Python keeps one module for each name. So each folder of mods becomes a private package, and its
files get an `__import__` that turns `import utils` into an import from that package.
"""

import builtins
import sys
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any

_OUR_PACKAGES = frozenset({"hellcast", "app", "core", "css", "levels", "widgets"})
_LIBRARY_FOLDERS = frozenset({"site-packages", "dist-packages"})
_PACKAGE_PREFIX = "hellcast_mods_"

_added_to_path: set[str] = set()


@cache
def builtins_for(folder: Path) -> dict[str, Any]:
    """Return the builtins with which to run the mods in this folder."""
    return _ModFolder(str(folder)).builtins


def own_path() -> list[str]:
    """Return `sys.path` as the program set it, without the folders of mods."""
    return [str(folder) for folder in sys.path if folder not in _added_to_path]


def forget_mod_modules() -> None:
    """Have the files beside mods run afresh when they are next imported."""
    for name in [name for name in sys.modules if name.startswith(_PACKAGE_PREFIX)]:
        package, _, inner = name.partition(".")
        if inner:
            del sys.modules[name]
            vars(sys.modules[package]).pop(inner, None)


def forget_mod_folders() -> None:
    """Undo all that loading mods has done to Python's imports. None of them may be run again."""
    for name in [name for name in sys.modules if name.startswith(_PACKAGE_PREFIX)]:
        del sys.modules[name]
    sys.meta_path[:] = [finder for finder in sys.meta_path if not isinstance(finder, _ModFolder)]
    sys.path[:] = own_path()
    _added_to_path.clear()
    builtins_for.cache_clear()


class _ModFolder:
    """Makes a private package of one folder, and finds that package's modules for Python."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._package = f"{_PACKAGE_PREFIX}{sha256(ascii(folder).encode()).hexdigest()[:12]}"
        self._private_names: dict[str, bool] = {}
        self.builtins = vars(builtins) | {"__import__": self._import}
        spec = ModuleSpec(self._package, None)
        spec.submodule_search_locations = [folder]
        sys.modules[self._package] = module_from_spec(spec)
        sys.meta_path.insert(0, self)
        # `pickle` and `importlib` look modules up by their plain names.
        if folder not in sys.path:
            sys.path.append(folder)
            _added_to_path.add(folder)

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        # C code, such as `pickle`, passes a list, and then expects the plain name in `sys.modules`.
        is_statement = not isinstance(fromlist, list)
        if level == 0 and is_statement and self._is_private(name.partition(".")[0]):
            return builtins.__import__(name, {"__package__": self._package}, None, fromlist, 1)
        return builtins.__import__(name, globals, locals, fromlist, level)

    def _is_private(self, name: str) -> bool:
        if name not in self._private_names:
            self._private_names[name] = self._should_be_private(name)
        return self._private_names[name]

    def _should_be_private(self, name: str) -> bool:
        """Decide whether a top-level name means a file in this folder, and no other module."""
        if name in sys.stdlib_module_names or name in _OUR_PACKAGES:
            return False
        beside = PathFinder.find_spec(name, [self._folder])
        if beside is None:
            return False
        usual = PathFinder.find_spec(name, own_path())
        if usual is None:
            return True
        if usual.origin is None:  # It is a folder with no `__init__.py`, which any file outranks.
            return beside.origin is not None
        if beside.origin is None or usual.origin == beside.origin:
            return False  # In the second case, the program and the mod share the module.
        return _LIBRARY_FOLDERS.isdisjoint(Path(usual.origin).parts)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not name.startswith(f"{self._package}."):
            return None
        spec = PathFinder.find_spec(name, path)
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.loader.path, self.builtins)
        return spec


class _Loader(SourceFileLoader):
    """Runs a file beside a mod with the mod's builtins, so that its imports work alike."""

    def __init__(self, name: str, path: str, own_builtins: dict[str, Any]) -> None:
        super().__init__(name, path)
        self._builtins = own_builtins

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = self._builtins
        super().exec_module(module)
