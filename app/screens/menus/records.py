"""This menu lists every best time, with its rank and its medals."""

from app.model.score_keys import score_title
from app.screens.menus.menu import Choice, Menu, do_nothing
from app.storage.scores import Best, Scores
from core.base.clock import minutes_and_seconds
from core.base.text import drawable, elided
from core.render.posters.medals import medal_signs
from core.world import World
from levels.problems import printable

TITLE_COLUMNS = 42  # A longer title would push the difficulty out of a window of 80 columns.


def best_times(scores: Scores, behind: World | None) -> Menu:
    """Return a menu with a row for each level and difficulty that has been finished."""
    choices = []
    for key, bests in scores.levels.items():
        whole_title = scores.titles.get(key) or score_title(key)
        title = elided(drawable(whole_title), TITLE_COLUMNS)
        for difficulty, best in bests.items():
            label = f"{title}, {printable(difficulty)}"
            choices.append(Choice(label, do_nothing, _record(best)))
    if not choices:
        choices.append(Choice("None yet: finish a level", do_nothing))
    return Menu("Best times", choices, behind=behind)


def _record(best: Best) -> str:
    return f"{minutes_and_seconds(best.ticks):>6}  {best.rank}  {medal_signs(best.medals)}"
