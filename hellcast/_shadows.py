"""The private packages have common names, which a user's own files may have too."""

import sys
from importlib.util import find_spec
from pathlib import Path


def refuse_shadows() -> None:
    """Raise ImportError if importing one of our packages would find a user's file instead."""
    home = Path(__file__).resolve().parents[1]
    for name in ("app", "core", "levels"):
        origin = _origin_of(name)
        if not origin or Path(origin).resolve() != home / name / "__init__.py":
            raise ImportError(
                f"{origin or name} hides the package of Hellcast's that is called {name}; "
                f"rename it, to my_{name} for instance, or run your program from another folder"
            )


def _origin_of(name: str) -> str | None:
    """Return the file or folder that `import name` gives, or None."""
    spec = getattr(sys.modules[name], "__spec__", None) if name in sys.modules else find_spec(name)
    if spec is None:
        return None
    folders = list(spec.submodule_search_locations or ())
    if spec.origin is None and folders:  # It is a folder with no `__init__.py`.
        return folders[0]
    return spec.origin
