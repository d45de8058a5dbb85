"""Writes keys and values as TOML."""

import json
import re
from typing import Any


def as_toml(value: Any) -> str:
    if isinstance(value, dict):
        pairs = (f"{bare_key(k)} = {as_toml(v)}" for k, v in value.items() if v is not None)
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(as_toml, value))}]"
    return json.dumps(value, ensure_ascii=False, default=str).removesuffix(".0")


def bare_key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else json.dumps(key, ensure_ascii=False)
