"""Play Hellcast from Python, write a player for it, or give its enemies new tasks and searches.

This is the only public package. Everything in `__all__` keeps working in later versions.
"""

from hellcast._shadows import refuse_shadows

refuse_shadows()

from app.films.api import film  # noqa: E402
from app.model.errors import HellcastError  # noqa: E402
from app.scripting.bot import Bot  # noqa: E402
from app.scripting.command import Command  # noqa: E402
from app.scripting.game import Game  # noqa: E402
from app.scripting.observation import Seen  # noqa: E402
from app.scripting.recorded import RecordedGame, read_replay  # noqa: E402
from app.scripting.wayfinding import bearing, line_of_sight, route  # noqa: E402
from app.searches.grid import search_grid  # noqa: E402
from app.tournaments.report import tournament  # noqa: E402
from app.trials.api import trial  # noqa: E402
from core.ai.custom.handle import Me  # noqa: E402
from core.ai.custom.pathfinder import Pathfinder, SearchGrid  # noqa: E402
from core.ai.custom.task import Task  # noqa: E402

del refuse_shadows

__all__ = [
    "Bot",
    "Command",
    "Game",
    "HellcastError",
    "Me",
    "Pathfinder",
    "RecordedGame",
    "SearchGrid",
    "Seen",
    "Task",
    "bearing",
    "film",
    "line_of_sight",
    "read_replay",
    "route",
    "search_grid",
    "tournament",
    "trial",
]
