"""A stage is a level that is only watched. The endings and the roll call are played on these."""

from functools import cache
from importlib.resources import files

from core.level import Level
from levels.reader import parse_level


@cache
def stage_level(name: str) -> Level:
    file_name = f"{name}.toml"
    text = (files(__name__) / file_name).read_text(encoding="utf-8")
    return parse_level(text, file_name)
