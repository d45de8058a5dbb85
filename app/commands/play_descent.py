"""Turns the options of `hellcast play --descent` into a run."""

from argparse import Namespace

from app.descent.session import DescentSession
from app.descent.starting import random_course, resume_or_begin
from app.model.descent.progress import DAILY_DIFFICULTY, daily_course
from app.model.errors import UsageError
from app.storage.files import StorageError
from core.behaviour import Repertoire
from core.catalog.descent.course import Course


def check_options(options: Namespace) -> None:
    """Refuse the options that make no sense in the Descent."""
    for name in ("level", "endless", "pack", "at"):
        if getattr(options, name):
            raise UsageError(f"the Descent chooses its own levels and starts; leave out --{name}")
    if options.daily and options.seed is not None:
        raise UsageError("--daily takes its seed from the date; leave out --seed")
    if options.daily and options.difficulty not in (None, DAILY_DIFFICULTY):
        raise UsageError(f"everyone plays --daily on {DAILY_DIFFICULTY}; leave out --difficulty")


def open_session(options: Namespace, repertoire: Repertoire) -> DescentSession:
    """Return the run that the options ask for. One with any help is always a new one."""
    course = None
    if options.daily:
        course = daily_course()
    elif options.seed is not None:
        course = Course(options.seed)
    helps = {name: getattr(options, name) for name in ("god", "armory", "full_map")}
    if options.agent or options.bot or any(helps.values()):
        difficulty = options.difficulty or "normal"
        session = DescentSession.begin(course or random_course(), difficulty, repertoire, **helps)
    else:
        session = resume_or_begin(course, options.difficulty, repertoire)
    if options.record:
        try:
            session.copy_replay_to(options.record)
        except StorageError:
            session.close()
            raise
    return session
