"""Works out what finishing a level earns: a rank, perhaps a record, and the next level."""

from msgspec import Struct

from app.model.run import Run
from app.play.session import Session
from app.storage.files import StorageError
from app.storage.scores import Best, record_score
from core.bot.rank import Summary, summarise
from core.level import Level
from levels.problems import BadFileError


class Finish(Struct, frozen=True):
    summary: Summary
    # The result went into the file of scores.
    recorded: bool
    # This is the earlier best, if the player did not better it.
    to_beat: Best | None
    next_level: tuple[Run, Level] | None
    # That was the last level of the campaign or of a pack.
    is_victory: bool


def finish_level(session: Session) -> Finish:
    """Save the game, record the score and find the next level.

    Whatever goes wrong with those joins the session's problems.
    """
    run = session.run
    session.autosave()
    summary = summarise(session.world)
    recorded, best = _record(session, summary)
    try:
        next_level = run.next_level(session.world)
    except BadFileError as error:
        # A pack that came out of a save has not had its later levels checked.
        session.problems.append(error.lines[0])
        return Finish(summary, recorded, to_beat=None, next_level=None, is_victory=False)
    to_beat = best if best and best.ticks <= summary.ticks else None
    is_victory = next_level is None and run.series is not None
    return Finish(summary, recorded, to_beat, next_level, is_victory)


def _record(session: Session, summary: Summary) -> tuple[bool, Best | None]:
    """Return whether the score was recorded, and the best that there was before it."""
    run = session.run
    if not run.scored:
        return False, None
    key = run.score_key(session.world.level)
    title = run.score_title(session.world.level)
    try:
        best, passed_over = record_score(key, run.difficulty, summary, title)
    except StorageError as error:
        session.problems.append(str(error))
        return False, None
    session.problems += passed_over
    return True, best
