"""A cutscene is a row of shots, in which the rules run while a camera glides."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from app.play.cinema.glide import Glide
from core.base.clock import LONG_AGO, ticks
from core.combat.death import kill
from core.command import IDLE
from core.enemy import Enemy
from core.events import Event
from core.geometry import ahead
from core.simulation import step
from core.world import World

FADE_TICKS = ticks(0.4)
GOLDEN_ANGLE = 2.4  # Turning by this many radians each time spreads blasts evenly round a body.
_SENTENCE_END = re.compile(r"(?<=[.!?…])\s+")

Act = Literal["lie dead", "die", "blaze", "rest", "vanish"]


class Cue(NamedTuple):
    """At this many seconds into a shot, the enemies with this tag do something."""

    seconds: float
    tag: str
    act: Act


class Shot(NamedTuple):
    world: World  # If the last shot had the same world, it goes on from where that left off.
    glide: Glide
    seconds: float
    cues: Sequence[Cue] = ()


class Cutscene:
    def __init__(self, shots: Sequence[Shot], text: str) -> None:
        self.text = text
        self.length = sum(ticks(shot.seconds) for shot in shots)
        self._shots = shots
        self._number = 0  # This is the index of the shot that is playing.
        self._ticks_in_shot = 0
        self._tick = 0
        self._set_the_shot()

    @property
    def world(self) -> World:
        return self._shot.world

    @property
    def _shot(self) -> Shot:
        return self._shots[self._number]

    @property
    def light(self) -> float:
        """Return how bright the picture is. Each shot fades in, and all but the last fade out."""
        ticks_left = ticks(self._shot.seconds) - self._ticks_in_shot
        is_last = self._number == len(self._shots) - 1
        fading_out = 1.0 if is_last else ticks_left / FADE_TICKS
        return min(1.0, self._ticks_in_shot / FADE_TICKS, fading_out)

    @property
    def subtitle(self) -> str:
        """Return the sentence that is due. Each has a share of the time, by its length."""
        read = self._tick / self.length * len(self.text)
        for sentence in _SENTENCE_END.split(self.text):
            read -= len(sentence) + 1
            if read < 0:
                return sentence
        return ""

    def play_to(self, tick: int) -> list[Event]:
        """Play on to a tick, and return what has happened in the world that is then on view."""
        events: list[Event] = []
        while self._tick < min(tick, self.length):
            if self._ticks_in_shot == ticks(self._shot.seconds):
                self._number += 1
                self._ticks_in_shot = 0
                self._set_the_shot()
                events = []
            self._tick += 1
            self._ticks_in_shot += 1
            self._pass_a_tick()
            self._set_the_shot()
            events += self.world.events
        return events

    def _pass_a_tick(self) -> None:
        step(self.world, IDLE)
        # The rules leave a finished level as it is, but its flames should still burn.
        if self.world.outcome != "playing":
            self.world.tick += 1

    def _set_the_shot(self) -> None:
        """Place the camera for this tick, and act out the cues that fall on it."""
        shot = self._shot
        world = shot.world
        shot.glide.place_camera(world, self._ticks_in_shot / ticks(shot.seconds))
        for cue in shot.cues:
            if ticks(cue.seconds) == self._ticks_in_shot:
                for enemy in world.enemies:
                    if world.tag_of(enemy) == cue.tag:
                        _act(world, enemy, cue.act)


def _act(world: World, enemy: Enemy, act: Act) -> None:
    match act:
        case "lie dead":
            kill(world, enemy)
            enemy.died_at = LONG_AGO
        case "die":
            kill(world, enemy)
        case "blaze":
            angle = world.tick * GOLDEN_ANGLE
            world.show("blast", ahead(enemy.at, angle, enemy.radius), 0.6 * enemy.type.height)
            world.emit({"kind": "explode", "enemy": enemy.id})
        case "rest":
            enemy.rested_at = world.tick
            world.emit({"kind": "rest", "enemy": enemy.id})
        case "vanish":
            world.show("arrival" if enemy.alive else "dust", enemy.at, enemy.type.height / 2)
            if enemy.alive:
                enemy.hp = 0
                world.crowd.remove(enemy)
            enemy.unborn = True
