from dataclasses import dataclass
from itertools import permutations

import pytest

from core.space.crowd import Crowd, stands_in_way


@dataclass
class Body:
    id: int
    at: tuple[float, float]
    radius: float = 0.3
    alive: bool = True
    solid: bool = True


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_the_blocker_is_the_lowest_id_whatever_order_the_crowd_was_built_in(order):
    """A snapshot does not store that order, so a loaded game would otherwise play differently."""
    mover = Body(9, (5.5, 5.5))
    in_the_way = [Body(2, (7.5, 5.5)), Body(3, (6.5, 5.5)), Body(4, (8.5, 5.5))]
    flying = Body(0, (7.0, 5.5), solid=False)
    aside = Body(1, (6.5, 7.5))
    crowd = Crowd([mover, flying, aside, *(in_the_way[index] for index in order)])
    assert crowd.blocker(mover, mover.at, (9.5, 5.5)).id == 2


def test_bodies_that_overlap_may_part_but_not_go_deeper():
    other = Body(0, (5.5, 5.5))
    start = (5.9, 5.5)
    assert not stands_in_way(other, start, (6.0, 5.5), 0.3)
    assert stands_in_way(other, start, (5.8, 5.5), 0.3)
