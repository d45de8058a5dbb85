"""Sets the four medals side by side, each over its name."""

from collections.abc import Collection

from app.model.medals import MEDALS, Medal
from core.render.image import colours
from core.render.posters.medals import DESIGNS, GOLD, draw_medal
from core.render.posters.poster import Area, Poster


def medal_column(area: Area, medal: Medal) -> Area:
    """Return the quarter of an area that belongs to a medal."""
    columns = area.columns // len(MEDALS)
    margin = area.columns % len(MEDALS) // 2
    return area._replace(left=area.left + margin + MEDALS.index(medal) * columns, columns=columns)


def draw_medal_row(page: Poster, area: Area, won: Collection[Medal], *, as_text: bool) -> None:
    """Draw the medals in an area. Their names go on the row beneath it."""
    for medal in MEDALS:
        column = medal_column(area, medal)
        draw_medal(page, column, medal, is_won=medal in won, as_text=as_text)
        page.caption(column, area.rows, DESIGNS[medal].name, GOLD if medal in won else colours.GREY)
