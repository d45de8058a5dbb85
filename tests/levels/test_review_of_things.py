"""A thing to break must matter, through a trigger or through tasks of its own."""

import pytest

from app.cli import run as run_command

LEVEL = '''
map = """
########
#@.....X
########
"""
enemies = [{{ type = "idol", at = [5.5, 1.5] }}]

[types.idol]
base = "soul_stone"
{keys}
'''
SHIELDS = "sight = 9\nrange = 9\ntasks = { shield = 20, demon_chase = 10 }"


@pytest.mark.parametrize(("keys", "is_pointless"), [("", True), (SHIELDS, False)])
def test_check_warns_only_of_one_that_does_nothing(tmp_path, capsys, keys, is_pointless):
    path = tmp_path / "idol.toml"
    path.write_text(LEVEL.format(keys=keys))
    run_command(["check", str(path)])
    assert ("breaking it does nothing" in "".join(capsys.readouterr())) == is_pointless
