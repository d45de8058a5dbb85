"""The fifteen levels of the campaign."""

from importlib.resources import files

from core.level import Level
from levels.reader import parse_level

LAST_LEVEL = 15


def campaign_level(number: int) -> Level:
    name = f"{number:02}.toml"
    return parse_level(files(__name__).joinpath(name).read_text(encoding="utf-8"), name)
