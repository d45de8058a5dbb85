"""Works out what finishing a level earns: a rank, medals, perhaps a record, and the next level."""

from msgspec import Struct

from app.model.medals import Medal, medals_earned
from app.model.route import is_whole
from app.model.run import Run
from app.play.session import Session
from app.storage.files import StorageError
from app.storage.ghosts import record_ghost
from app.storage.scores import Best, record_score
from core.bot.rank import Summary, summarise
from core.level import Level
from levels.problems import BadFileError


class Finish(Struct, frozen=True):
    summary: Summary
    # This attempt earned these medals. They are kept only if it was recorded.
    medals: tuple[Medal, ...]
    # The result went into the file of scores.
    recorded: bool
    # This is the record as it stood before this attempt.
    earlier: Best | None
    next_level: tuple[Run, Level] | None
    # That was the last level of the campaign or of a pack.
    is_victory: bool


def finish_level(session: Session) -> Finish:
    """Save the game, record the score and the ghost, and find the next level.

    Whatever goes wrong with those joins the session's problems.
    """
    run = session.run
    session.autosave()
    summary = summarise(session.world)
    medals = medals_earned(session.world, summary)
    recorded, earlier = _record(session, summary, medals)
    if recorded:
        _record_ghost(session)
    try:
        next_level = run.next_level(session.world)
    except BadFileError as error:
        # A pack that came out of a save has not had its later levels checked.
        session.problems.append(error.lines[0])
        return Finish(summary, medals, recorded, earlier, next_level=None, is_victory=False)
    is_victory = next_level is None and run.series is not None
    return Finish(summary, medals, recorded, earlier, next_level, is_victory)


def _record(
    session: Session, summary: Summary, medals: tuple[Medal, ...]
) -> tuple[bool, Best | None]:
    """Return whether the score was recorded, and the best that there was before it."""
    run = session.run
    if not run.scored:
        return False, None
    key = run.score_key(session.world.level)
    title = run.score_title(session.world.level)
    try:
        best, passed_over = record_score(key, run.difficulty, summary, title, medals)
    except StorageError as error:
        session.problems.append(str(error))
        return False, None
    session.problems += passed_over
    return True, best


def _record_ghost(session: Session) -> None:
    if not is_whole(session.route, session.world):
        return
    try:
        session.problems += record_ghost(session.run, session.world.level, session.route)
    except StorageError as error:
        session.problems.append(str(error))
