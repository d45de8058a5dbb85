"""When its pain is over, an enemy goes back to what it knew."""

import pytest

from core.ai.brain import stagger
from core.enemy import State
from tests.drawn import draw, enemy, run

OUT_OF_SIGHT = """
    ############
    #@#.......i#
    ############
"""


@pytest.mark.parametrize(("lkp", "state"), [((3.5, 1.5), State.HUNTING), (None, State.WANDER)])
def test_without_a_target_it_hunts_only_if_it_knows_of_a_place(lkp, state):
    world = draw(OUT_OF_SIGHT, i=enemy("imp"))
    imp = world.enemies[0]
    imp.lkp = lkp
    stagger(world, imp, 0.1, "pain")
    run(world, 8)
    assert (imp.state, imp.lkp, imp.log[-1].cause) == (state, lkp, "pain over")
