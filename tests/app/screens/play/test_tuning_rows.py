"""The tuning form's rows tell the whole truth, or leave a figure out."""

from app.play.knobs import priority_knob
from app.screens.menus.type_rows import knob_texts
from core.catalog import CATALOG
from tests.app.piloting import playing
from tests.drawn import drawn_level, enemy, hall


async def test_health_says_what_the_level_gives():
    level = drawn_level(hall(), enemies=[enemy("sleipnir", (12.5, 4.5), hp=380)])
    async with playing(level, debug=True, god=True) as game:
        await game.press("u")
        rows = [option.prompt.plain for option in game.screen.options.options]
        health = next(row for row in rows if row.startswith("Health"))
        assert "‹ 30 ›" in health and "This level gives it 380" in health


def test_a_present_figure_is_shown_whole_or_not_at_all():
    imp = CATALOG["imp"]
    knob = priority_knob(imp, imp, imp.task_order[0], "")
    standing = "✗ waits for health below 22% (now 100%)"
    assert knob_texts(knob, standing, 80)[1].rstrip().endswith("below 22%")
    assert standing in knob_texts(knob, standing, 160)[1]
