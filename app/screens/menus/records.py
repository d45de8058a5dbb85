"""What has been achieved: the campaign's levels to choose from, and every best time."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.widgets import OptionList

from app.model.score_keys import campaign_key, score_title
from app.screens.menus.menu import Choice, Menu
from app.storage.scores import Best, Scores
from core.base.clock import minutes_and_seconds
from core.bot.rank import count_secrets
from core.catalog.difficulty import DIFFICULTIES
from core.render.image import colours
from core.simulation import new_world
from core.world import World
from levels.campaign import LAST_LEVEL, campaign, campaign_level
from levels.problems import printable
from widgets.base.text_panel import Line, Span


def _time_and_rank(best: Best) -> str:
    return f"{minutes_and_seconds(best.ticks):>6}  {best.rank}"


class LevelSelect(Menu):
    """Behind it is the chosen level's opening view."""

    def __init__(self, scores: Scores, start: Callable[[int], object]) -> None:
        self._levels = [campaign_level(number) for number in range(1, LAST_LEVEL + 1)]
        rows = [
            Choice(f"{n:2} {level.name}", partial(start, n), self._record(scores, n), stays=True)
            for n, level in enumerate(self._levels, 1)
        ]
        super().__init__("Choose a level", rows, behind=new_world(self._levels[0]))
        self._number = 1

    def _record(self, scores: Scores, number: int) -> str:
        """The hardest difficulty's time and rank, and the most secrets found on any."""
        bests = scores.levels.get(campaign_key(number, self._levels[number - 1]), {})
        found = max((best.secrets for best in bests.values()), default=0)
        secrets = f"secrets {found}/{count_secrets(self._levels[number - 1])}"
        hardest = next((name for name in reversed(DIFFICULTIES) if name in bests), None)
        return f"{secrets}  {_time_and_rank(bests[hardest])}  {hardest}" if hardest else secrets

    def body(self, width: int) -> Sequence[Line]:
        episode = campaign().episode_of(self._number)
        return [[Span(episode.name if episode else "", colours.AMBER)]]

    def on_option_list_option_highlighted(self, message: OptionList.OptionHighlighted) -> None:
        if self._number != message.option_index + 1:
            self._number = message.option_index + 1
            self.behind = new_world(self._levels[message.option_index])
            self.text.set_lines([*self.body(0), *self.text.lines[1:]])
            self.redraw()


def best_times(scores: Scores, behind: World | None) -> Menu:
    rows = [
        Choice(
            f"{printable(score_title(level))[:60]}, {printable(name)}",
            lambda: None,
            _time_and_rank(best),
        )
        for level, bests in scores.levels.items()
        for name, best in bests.items()
    ]
    empty = [Choice("None yet: finish a level", lambda: None)]
    return Menu("Best times", rows or empty, behind=behind)
