"""Plays runs of the Descent whose exit is one step ahead, and whose monsters are behind a door."""

from dataclasses import replace
from functools import cache

from app.descent.session import DescentSession
from app.model.descent.offers import boons_offered, ways_offered
from app.storage.saves import find_saves
from core.catalog.descent.course import Course, Step
from core.command import IDLE, Command
from tests.drawn import drawn_level, enemy

PICTURE = """
    #########
    #a.b.D.@X
    #########
"""


@cache
def _drawn():
    types = {"cyber": {"damage": 50, "speed": 8}}
    return drawn_level(PICTURE, a="caco", b=enemy("cyber"), types=types, campaign_weapons=True)


def short_level(seed, depth):
    return replace(_drawn(), name=f"Room {seed}", depth=depth)


def begin(seed=7):
    return DescentSession.begin(Course(seed), "normal")


def idle(session, ticks):
    for _ in range(ticks):
        session.play(IDLE)


def play_out(session, forward):
    for _ in range(900):
        if session.world.outcome != "playing":
            return
        session.play(Command(forward=forward))
    raise AssertionError("the depth did not end")


def reach_exit(session):
    play_out(session, 1)


def die(session):
    play_out(session, -1)


def first_offer(course, way=1):
    return Step(boons_offered(course)[0].id, ways_offered(course)[way])


def go_down(session, depths=1):
    for _ in range(depths):
        reach_exit(session)
        session.descend(first_offer(session.course))


def kill(session):
    """Leave the files as a killed game would, with nothing flushed or closed properly."""
    session._recorder._file.close()


def resume():
    (save,), problems = find_saves()
    assert not problems
    return DescentSession.resume(save.path)
