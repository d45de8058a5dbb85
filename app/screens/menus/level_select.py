"""Lists the campaign's levels, beside the highlighted one's view, medals and best times."""

from collections.abc import Callable
from functools import partial

from textual.geometry import NULL_REGION
from textual.widgets import OptionList

from app.model.medals import MEDALS, Medal, in_order
from app.model.score_keys import campaign_key
from app.play.cinema.postcards import Postcard
from app.screens.menus.medal_row import draw_medal_row
from app.screens.menus.menu import Choice, Menu
from app.storage.scores import Best, Scores
from core.base.clock import minutes_and_seconds, ticks
from core.bot.rank import count_secrets
from core.catalog.difficulty import DIFFICULTIES
from core.level import Level
from core.render.image import colours
from core.render.image.frame import Frame, Raster
from core.render.posters.medals import LARGE_DISC, LARGE_ROWS, SMALL_DISC, SMALL_ROWS, medal_signs
from core.render.posters.poster import Area, Poster
from levels.campaign import LAST_LEVEL, campaign, campaign_level

ROWS_FOR_LARGE_MEDALS = 44  # A window with this many rows has room for them under the view.
LEAST_VIEW_ROWS = 6


class LevelSelect(Menu):
    NARROWEST = 30

    def __init__(self, scores: Scores, start: Callable[[int], object]) -> None:
        self._levels = [campaign_level(number) for number in range(1, LAST_LEVEL + 1)]
        self._bests: list[dict[str, Best]] = []
        choices = []
        for number, level in enumerate(self._levels, 1):
            stored = scores.levels.get(campaign_key(number, level), {})
            bests = {name: stored[name] for name in DIFFICULTIES if name in stored}
            self._bests.append(bests)
            label = f"{number:2} {level.name}"
            choices.append(Choice(label, partial(start, number), _note(level, bests), stays=True))
        super().__init__("Choose a level", choices)
        self._postcard = Postcard(1, self._levels[0])

    def on_option_list_option_highlighted(self, message: OptionList.OptionHighlighted) -> None:
        number = message.option_index + 1
        if number != self._postcard.number:
            self._postcard = Postcard(number, self._levels[number - 1])
            self.redraw()

    def advance(self, ticks: int, now: float) -> None:
        if not self._postcard.is_over:
            self._postcard.advance(ticks)
            self.redraw()

    def picture_behind(self, raster: Raster) -> Frame:
        """Return the level's view, over its medals and its records, in the room beside the list."""
        page = Poster.page(raster)
        left = self.places.get(self.box, NULL_REGION).right
        columns = raster.columns - left
        if columns < 1:
            return page.frame
        number = self._postcard.number
        level = self._levels[number - 1]
        bests = self._bests[number - 1]
        is_large = raster.rows >= ROWS_FOR_LARGE_MEDALS and columns > len(MEDALS) * LARGE_DISC
        medal_rows = LARGE_ROWS if is_large else SMALL_ROWS

        # The view keeps its size from level to level, so it leaves room for the longest record.
        record_rows = 1 + max(1, *map(len, self._bests))
        below_view = 1 + medal_rows + 2 + record_rows
        view_rows = raster.rows - below_view
        # In a small window the view has all the room, and the list must do for the rest.
        if view_rows < LEAST_VIEW_ROWS or columns < len(MEDALS) * SMALL_DISC:
            view_rows = raster.rows
        view = Area(left, 0, columns, view_rows)
        self._postcard.aim()
        renderer = self.environment.renderer
        page.paste(renderer.view(self._postcard.world, page.raster_of(view), bare=True), view)

        episode = campaign().episode_of(number)
        page.caption(view, view_rows, episode.name if episode else "", colours.AMBER)
        medals = Area(left, view_rows + 1, columns, medal_rows)
        won = _medals_won(level, bests)
        draw_medal_row(page, medals, won, as_text=self.environment.maps_as_text)
        for row, (text, colour) in enumerate(_record_lines(level, bests), medal_rows + 2):
            page.caption(medals, row, text, colour)
        return page.frame


def _medals_won(level: Level, bests: dict[str, Best]) -> tuple[Medal, ...]:
    """Return the medals that have been won on any difficulty."""
    return in_order(medal for best in bests.values() for medal in best.medals_on(level))


def _note(level: Level, bests: dict[str, Best]) -> str:
    """Return a level's medals, and its best time on the hardest difficulty that has one."""
    times = [minutes_and_seconds(best.ticks) for best in bests.values()]
    return f"{medal_signs(_medals_won(level, bests))} {times[-1] if times else '-:--':>5}"


def _record_lines(level: Level, bests: dict[str, Best]) -> list[tuple[str, int]]:
    """Return a line for each difficulty that has been finished, and then par and the secrets."""
    lines = []
    for difficulty, best in bests.items():
        time = minutes_and_seconds(best.ticks)
        signs = medal_signs(best.medals_on(level))
        lines.append((f"{difficulty:9} {time:>5}  rank {best.rank}  {signs}", colours.WHITE))
    found = max((best.secrets for best in bests.values()), default=0)
    par = minutes_and_seconds(ticks(level.par))
    goals = f"par {par}, secrets {found} of {count_secrets(level)}"
    return [*(lines or [("Not finished yet", colours.WHITE)]), (goals, colours.GREY)]
