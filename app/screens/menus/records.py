"""These menus show what has been achieved: the campaign's levels, and every best time."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.widgets import OptionList

from app.model.score_keys import campaign_key, score_title
from app.screens.menus.menu import Choice, Menu, do_nothing
from app.storage.scores import Best, Scores
from core.base.clock import minutes_and_seconds
from core.base.text import drawable, elided
from core.bot.rank import count_secrets
from core.catalog.difficulty import DIFFICULTIES
from core.level import Level
from core.render.image import colours
from core.simulation import new_world
from core.world import World
from levels.campaign import LAST_LEVEL, campaign, campaign_level
from levels.problems import printable
from widgets.base.text_panel import Line, Span

TITLE_COLUMNS = 50  # A longer title would push the difficulty out of a window of 80 columns.


class LevelSelect(Menu):
    """The campaign's levels with their records, over the highlighted one's opening view."""

    def __init__(self, scores: Scores, start: Callable[[int], object]) -> None:
        self._levels = [campaign_level(number) for number in range(1, LAST_LEVEL + 1)]
        choices = []
        for number, level in enumerate(self._levels, 1):
            label = f"{number:2} {level.name}"
            record = _level_record(scores, number, level)
            choices.append(Choice(label, partial(start, number), record, stays=True))
        super().__init__("Choose a level", choices, behind=new_world(self._levels[0]))
        self._number = 1

    def body(self, width: int) -> Sequence[Line]:
        return [self._episode_line()]

    def _episode_line(self) -> Line:
        episode = campaign().episode_of(self._number)
        return [Span(episode.name if episode else "", colours.AMBER)]

    def on_option_list_option_highlighted(self, message: OptionList.OptionHighlighted) -> None:
        number = message.option_index + 1
        if number == self._number:
            return
        self._number = number
        self.behind = new_world(self._levels[message.option_index])
        # Rebuilding the whole menu would lose the place that the list has scrolled to.
        self.text.set_lines([self._episode_line(), *self.text.lines[1:]])
        self.redraw()


def best_times(scores: Scores, behind: World | None) -> Menu:
    """Return a menu with a row for each level and difficulty that has been finished."""
    choices = []
    for key, bests in scores.levels.items():
        whole_title = scores.titles.get(key) or score_title(key)
        title = elided(drawable(whole_title), TITLE_COLUMNS)
        for difficulty, best in bests.items():
            label = f"{title}, {printable(difficulty)}"
            choices.append(Choice(label, do_nothing, _time_and_rank(best)))
    if not choices:
        choices.append(Choice("None yet: finish a level", do_nothing))
    return Menu("Best times", choices, behind=behind)


def _level_record(scores: Scores, number: int, level: Level) -> str:
    """Return the most secrets found on any difficulty, and the best run on the hardest."""
    bests = scores.levels.get(campaign_key(number, level), {})
    found = max((best.secrets for best in bests.values()), default=0)
    secrets = f"secrets {found}/{count_secrets(level)}"
    for difficulty in reversed(DIFFICULTIES):
        if difficulty in bests:
            return f"{secrets}  {_time_and_rank(bests[difficulty])}  {difficulty}"
    return secrets


def _time_and_rank(best: Best) -> str:
    return f"{minutes_and_seconds(best.ticks):>6}  {best.rank}"
