"""The pages of the AI panel give the reasons that the rules give, and fit their width."""

import pytest

from core.simulation import step
from tests.core.ai.test_any_mind import any_world
from tests.core.ai.test_uneven_ground import LEDGE, terrace
from tests.drawn import enemy, facing_one, run
from widgets.ai.pages import history_page, route_page, senses_page, tasks_page
from widgets.base.text_panel import width_of


@pytest.mark.parametrize(("stairs", "label"), [(True, "Detour"), (False, "Trouble")])
def test_the_route_page_names_the_ledge(stairs, label):
    world, imp = terrace((10, 3), enemy("imp", (8.5, 3.5), "aware"), stairs=stairs, chase=3)
    run(world, 25)
    rows = ["".join(span.text for span in line) for (line,) in route_page(world, imp, 200)]
    assert any(row.startswith(label) and row.endswith(LEDGE) for row in rows)


def test_every_page_of_any_mind_fits_the_narrowest_panel():
    world, script = any_world(5)
    for tick, command in enumerate(script):
        step(world, command)
        if tick % 60:
            continue
        for foe in world.enemies:
            for page in (tasks_page, senses_page, route_page, history_page):
                assert all(width_of(line) <= 40 for entry in page(world, foe, 40) for line in entry)


def test_places_are_told_from_the_enemy_and_one_of_a_thing_is_singular():
    world, imp = facing_one("imp", 5, chase=0, types={"imp": {"hearing": 1}})
    run(world, 2)
    imp.lkp = (imp.at[0] - 2, imp.at[1] - 2)
    text = "".join(span.text for (line,) in senses_page(world, imp, 200) for span in line)
    assert "a spot 3 cells to its north-west." in text
    assert "hears 1 step." in text
