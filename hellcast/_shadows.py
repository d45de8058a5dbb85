"""The private packages have common names, which a user's own files may have too."""

import sys
from importlib.util import find_spec
from pathlib import Path


def refuse_shadows() -> None:
    home = Path(__file__).resolve().parents[1]
    for name in ("app", "core", "levels"):
        spec = (
            getattr(sys.modules[name], "__spec__", None) if name in sys.modules else find_spec(name)
        )
        origin = spec and (spec.origin or next(iter(spec.submodule_search_locations or ()), None))
        if not origin or Path(origin).resolve() != home / name / "__init__.py":
            raise ImportError(
                f"{origin or name} hides the package of Hellcast's that is called {name}; "
                f"rename it, to my_{name} for instance, or run your program from another folder"
            )
