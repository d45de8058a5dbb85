"""What finishing a level earns: a rank, perhaps a record, and the way on."""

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
    recorded: bool
    to_beat: Best | None  # the best that it did not better
    next_level: tuple[Run, Level] | None
    is_victory: bool


def finish_level(session: Session) -> Finish:
    """Records the score. What goes wrong with that joins the session's problems."""
    run, world = session.run, session.world
    session.autosave()
    summary, before, recorded = summarise(world), None, False
    if run.scored:
        try:
            before, passed_over = record_score(run.score_key(world.level), run.difficulty, summary)
        except StorageError as error:
            passed_over = [str(error)]
        else:
            recorded = True
        session.problems += passed_over
    try:
        next_level = run.next_level(world)
    except BadFileError as error:  # a pack that came out of a save
        session.problems.append(error.lines[0])
        return Finish(summary, recorded, None, None, is_victory=False)
    to_beat = before if before and before.ticks <= summary.ticks else None
    return Finish(summary, recorded, to_beat, next_level, not next_level and run.series is not None)
