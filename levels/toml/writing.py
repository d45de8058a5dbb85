"""Writes keys and values as TOML."""

import json
import re
from collections.abc import Mapping
from typing import Any


def as_toml(value: Any) -> str:
    """Return the value as TOML on one line."""
    if isinstance(value, dict):
        return "{ " + ", ".join(pairs_of(value)) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(as_toml, value)) + "]"
    # TOML writes text, numbers and booleans as JSON does, but for the delete character.
    written = json.dumps(value, ensure_ascii=False, default=str).replace("\x7f", r"\u007f")
    return written.removesuffix(".0")


def bare_key(key: str) -> str:
    """Return the key as TOML, in quotes only if it needs them."""
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else as_toml(key)


def pairs_of(table: Mapping[Any, Any]) -> list[str]:
    """Return a `key = value` for each item of the table. TOML has no None, so those are omitted."""
    return [
        f"{bare_key(key)} = {as_toml(value)}" for key, value in table.items() if value is not None
    ]
