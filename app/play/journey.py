"""Works out what the intermission's two maps show: the way through an episode, and a level."""

from itertools import pairwise

from app.model.route import Route
from app.model.run import Run
from core.catalog.themes import THEMES
from core.render.posters.episode_map import Journey, Stop
from core.render.posters.route_map import Stride
from levels.packs.pack import Pack
from levels.problems import BadFileError

USUAL_THEME = "stone"


def journey_of(run: Run, pack: Pack, most_stops: int) -> Journey:
    """Return the levels of the run's episode or, if it has too many, those nearest to this one."""
    lasts = [episode.last for episode in pack.about.episodes]
    first = max((last + 1 for last in lasts if last < run.number), default=1)
    last = min([len(pack.texts), *(last for last in lasts if last >= run.number)])
    # There is always room for the next level as well as for this one.
    most_stops = max(2, most_stops)
    first = max(first, min(run.number - (most_stops - 1) // 2, last - most_stops + 1))
    last = min(last, first + most_stops - 1)
    stops = [Stop(number, _theme_of(pack, number)) for number in range(first, last + 1)]
    began = max(first, run.number - run.earlier.levels)
    return Journey(stops, began - first, run.number - first)


def _theme_of(pack: Pack, number: int) -> str:
    """Return a level's theme. Only its TOML is read, which is far quicker than the whole level."""
    try:
        theme = str(pack.document(number).data.get("theme", "")).lower()
    except BadFileError:  # That is reported when the player comes to the level.
        return USUAL_THEME
    return theme if theme in THEMES else USUAL_THEME


def strides_of(route: Route) -> list[Stride]:
    """Return the parts of a route that were walked. Standing still takes no time to draw."""
    strides = []
    for before, after in pairwise(route):
        was_hurt = after.damage > before.damage
        if before.leads_to(after) and (was_hurt or after.at != before.at):
            strides.append(Stride(before.at, after.at, was_hurt))
    return strides
