"""Keeps tuned types in files, as tables to paste into a level."""

import re
from itertools import count
from pathlib import Path

from app.storage.files import data_folder, exists, write_atomically
from core.catalog.enemy_type import EnemyType
from levels.tuning import type_table


def write_type(kind: EnemyType) -> Path:
    """Write a type to a new file, and return its path. An earlier one may be worth keeping."""
    folder = data_folder() / "types"
    stem = re.sub(r"[^\w-]", "_", kind.id)
    paths = (folder / f"{stem}-{number}.toml" for number in count(1))
    path = next(path for path in paths if not exists(path))
    write_atomically(path, type_table(kind).encode())
    return path
