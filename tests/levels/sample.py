"""A small level that uses every part of the format."""

import pytest

from levels.problems import BadFileError
from levels.reader import review_level
from levels.toml.document import parse_document

SAMPLE = '''\
format = 1
name = "Café cellar"
depth = 2
chase = 1.5
respawn = true
exit = "blue"
theme = "crypt"
map = """
##T#######
#@..#....X
#...D....#
##########
"""

[player]
facing = 90
weapons = ["shotgun", "chaingun"]

[[enemies]]
type = "imp"
count = 2
max_alive = 1

[[enemies]]
type = "cinder"
at = [7.5, 1.5]
state = "aware"
hp = 7
boss = true

[[pickups]]
type = "blue_key"
at = [2.5, 2.5]

[[switches]]
at = [2, 0]
toggles = [[4, 1]]

[types.cinder]
base = "baron"
bolt_speed = 4.5
'''


def edited(old, new):
    assert old in SAMPLE
    return SAMPLE.replace(old, new, 1)


def complaints(text):
    """Return the lines that `check` would show."""
    with pytest.raises(BadFileError) as caught:
        review_level(parse_document(text, "my.toml"))
    return str(caught.value).split("\n")
