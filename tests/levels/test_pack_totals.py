"""What a pack works out from all of its levels together."""

import pytest

from levels.packs.pack import pack_from
from levels.problems import BadFileError

LEVEL = b'map = "@.X"\n'


def pack_of(count, level=LEVEL, more=""):
    names = [f"{number}.toml" for number in range(count)]
    files = dict.fromkeys(names, level) | {"pack.toml": f"levels = {names}\n{more}".encode()}
    return pack_from(files.__getitem__, "pack")


def test_an_episode_includes_its_last_level():
    episodes = '[[episodes]]\nname = "Up"\nlast = 2\n[[episodes]]\nname = "Down"\nlast = 3\n'
    pack = pack_of(4, more=episodes)
    assert [pack.episode_of(number).name for number in (1, 2, 3)] == ["Up", "Up", "Down"]
    assert pack.episode_of(4) is None


def test_levels_that_are_each_small_enough_can_be_too_big_together():
    large = LEVEL + b"#" * 900_000
    assert len(pack_of(4, large).texts) == 4
    with pytest.raises(BadFileError, match="together they are over the limit of 4 MB"):
        pack_of(5, large)
