"""The title screen, the settings and the help."""

from app.play.places import Title
from tests.app.piloting import showing


def highlighted(game):
    return game.screen.options.highlighted_option.prompt.plain


async def test_the_title_s_highlight_stays_on_the_row_that_was_left():
    async with showing(Title(), graphics="glyphs") as game:
        for label in ("The Descent", "Lessons"):
            await game.choose(label)
            await game.press("escape")
            assert highlighted(game) == label
