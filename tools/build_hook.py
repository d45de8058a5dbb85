"""Bakes the art whenever a wheel is built, editable or not."""

import os
import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BakeArt(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # The myths' arrays are small, so more threads in numpy would only spin.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        sys.path.insert(0, self.root)
        try:
            from tools.bake_art import bake

            bake()
        finally:
            sys.path.remove(self.root)
