"""Plays the lessons without a screen, as someone would who does what each step says."""

import math

from app.lessons.attempt import Attempt
from core.base.clock import TICK
from core.command import IDLE, Command, MakeNoise, Retype
from core.geometry import bearing, turn_between
from core.play.movement import TURN_SPEED
from levels.tuning import tuned

FIRE = Command(fire=True)


def face(attempt, point):
    """Turn to a point at the speed of the keys."""
    while True:
        player = attempt.world.player
        turn = turn_between(player.angle, bearing(player.at, point))
        if abs(turn) < 0.02:
            return
        yield Command(turn=max(-1, min(1, turn / (TURN_SPEED * TICK))))


def walk(attempt, *points):
    """Walk to each point in turn, one key at a time, with half a second's thought before each."""
    for point in points:
        yield from [IDLE] * 30
        yield from face(attempt, point)
        while math.dist(attempt.world.player.at, point) > 0.2:
            yield Command(forward=1)


def leave(attempt, *points):
    yield from walk(attempt, *points[:-1])
    yield from face(attempt, points[-1])
    yield Command(use=True)


def noise_at(attempt, point):
    yield from face(attempt, point)
    yield Command(stage=MakeNoise())


def bursts(attempt):
    while True:
        yield from [IDLE] * 90
        yield from [FIRE] * 20


def back_out(attempt):
    return [Command(forward=-1)] * 80


def tune(attempt, **changes):
    """Change the subject's type as the tuning form does, and close the form."""
    world = attempt.world
    kind = world.enemies[0].type
    for key, value in changes.items():
        kind = tuned(kind, key.replace("__", "."), value, world.types, world.repertoire.tasks)
    attempt.play(Command(stage=Retype((kind,))))
    attempt.judge()


# For each lesson, this holds what is done in each step that asks for something, in order.
SOLUTIONS = {
    "sight": [
        lambda a: walk(a, (4.2, 2.3), (10.5, 2.0)),
        lambda a: walk(a, (13.8, 2.4), (14.5, 5.0)),
        lambda a: leave(a, (16.4, 6.5), (17.5, 6.5)),
    ],
    "noise": [
        lambda a: walk(a, (3.5, 5.5)),
        lambda a: noise_at(a, (3.5, 1.0)),
        lambda a: leave(a, (4.5, 10.5), (9.0, 10.5), (10.4, 7.5), (11.5, 7.5)),
    ],
    "chase": [
        lambda a: walk(a, (9.0, 8.5)),
        lambda a: walk(a, (9.0, 2.0)),
        lambda a: walk(a, (8.8, 2.0), (1.8, 2.5)),
    ],
    "flinch": [
        lambda a: walk(a, (4, 4.5)),
        lambda a: [FIRE],
        lambda a: [Command(weapon=3)],
        lambda a: [FIRE] * 60,
        bursts,
    ],
    "routes": [lambda a: walk(a, (5.3, 5.5)), {"routes": "true"}],
    "priorities": [{"tasks__flee": "25"}],
    "doorway": [back_out, {"radius": "0.55"}, back_out],
    "boss": [{"damage": "1"}],
}


def run_step(attempt, commands=()):
    """Go on, and give these commands and then none, until the step ends one way or the other."""
    commands = iter(commands)
    attempt.go_on()
    while attempt.status == "running":
        attempt.play(next(commands, IDLE))


def played(lesson, moves, *, stop_at=None):
    """Return an attempt in which these moves were made, up to the step that needs another."""
    attempt = Attempt(lesson)
    moves = list(moves)
    while attempt.status == "waiting" and attempt.index != stop_at:
        if attempt.step.kind not in ("act", "tune"):
            run_step(attempt)
        elif not moves:
            break
        elif attempt.step.kind == "tune":
            tune(attempt, **moves.pop(0))
        else:
            run_step(attempt, moves.pop(0)(attempt))
    return attempt
