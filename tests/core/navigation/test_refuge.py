from core.navigation.refuge import is_hidden
from tests.drawn import draw

PILLAR = """
    #########
    #.......#
    #@..#...#
    #.......#
    #########
"""


def test_a_body_is_not_hidden_while_a_shoulder_shows():
    world = draw(PILLAR)
    threat = world.player.at
    assert is_hidden(world, (5.5, 2.5), 0.3, threat)
    for peeping in ((5.5, 1.9), (5.5, 3.1)):
        assert is_hidden(world, peeping, 0.0, threat)
        assert not is_hidden(world, peeping, 0.3, threat)
