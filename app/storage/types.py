"""Tuned types, kept as tables to paste into a level."""

import re
from itertools import count
from pathlib import Path

from app.storage.files import data_folder, exists, write_atomically
from core.catalog.enemy_type import EnemyType
from levels.tuning import type_table


def write_type(kind: EnemyType) -> Path:
    """In a new file: an earlier one may have been edited, or be the better of the two."""
    stem = data_folder() / "types" / re.sub(r"[^\w-]", "_", kind.id)
    paths = (stem.with_name(f"{stem.name}-{number}.toml") for number in count(1))
    path = next(path for path in paths if not exists(path))
    write_atomically(path, type_table(kind).encode())
    return path
