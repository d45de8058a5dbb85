"""Plays a replay once, in order, and decides what each frame shows.

All that one frame takes from those before it is settled here. So a clip needs no other, and the
film is the same however many processes draw it.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from app.films.attention import Attention
from app.films.clip import Clip, Shot
from app.films.plan import CLIP_TICKS, Film
from app.films.sides import is_match, team_of
from app.model.descent.progress import is_won
from app.play.viewer import LAST_LOOK_TICKS
from app.storage.moments import Moment, moments_of
from core.ai.words.sentence import says
from core.base.clock import ticks
from core.base.codec import encode
from core.history.snapshot import take_snapshot
from core.level import Level
from core.world import World
from levels.duel import SIDES, is_settled, winner

HOLD_TICKS = ticks(1.5)  # The end of a level stays on screen for this long.


def clips_of(film: Film) -> Iterator[Clip]:
    """Yield a clip for each second of the replay that is to be filmed."""
    director = _Director(film)
    last_clip = film.clip_count - 1

    def clip_number(shot: Shot) -> int:
        return min(last_clip, (shot.position - film.first) // CLIP_TICKS)

    for _, shots in groupby(director.shots(), clip_number):
        yield director.clip(list(shots))


class _Director:
    def __init__(self, film: Film) -> None:
        self._film = film
        self._attention = Attention(film.look.size, film.enemy)
        self._clock = 0  # The film has run for this many ticks.
        self._levels: list[Level] = []

    def shots(self) -> Iterator[Shot]:
        film = self._film
        has_ended = False
        for moment in moments_of(film.replay, film.first):
            if moment.is_cut:
                self._attention.forget()
            ending = _ending_of(moment.world)
            if ending and not has_ended:
                yield from self._last_shots(moment, ending)
            has_ended = bool(ending)
            if moment.position == film.last:
                return
            is_due = (moment.position - film.first) % film.frame_ticks == 0
            if is_due and not moment.is_before_cut:
                yield self._shoot(moment, film.frame_ticks, ending)

    def clip(self, shots: list[Shot]) -> Clip:
        first = shots[0].level
        levels = self._levels[first : shots[-1].level + 1]
        return Clip(
            self._film.look,
            self._film.mods,
            levels=tuple(encode(level).decode() for level in levels),
            shots=tuple(replace(shot, level=shot.level - first) for shot in shots),
        )

    def _last_shots(self, moment: Moment, ending: str) -> Iterator[Shot]:
        """Turn to the killer, if the player has died, and then hold the picture."""
        frame_ticks = self._film.frame_ticks
        if moment.world.outcome == "dead":
            for tick in range(0, LAST_LOOK_TICKS, frame_ticks):
                yield self._shoot(moment, frame_ticks, last_look=tick / LAST_LOOK_TICKS)
        yield self._shoot(moment, HOLD_TICKS, ending)

    def _shoot(self, moment: Moment, length: int, ending: str = "", last_look: float = 1) -> Shot:
        world = moment.world
        if not self._levels or self._levels[-1] is not world.level:
            self._levels.append(world.level)
        subject = None
        if self._film.look.has_map:
            subject = self._attention.follow(world, moment.position)
        self._clock += length
        return Shot(
            level=len(self._levels) - 1,
            snapshot=take_snapshot(world).decode(),
            position=moment.position,
            shown=(self._clock - length, self._clock),
            centre=self._attention.centre,
            subject=subject.id if subject else None,
            sentence=says(world, subject) if subject else "",
            ending=ending,
            last_look=last_look,
        )


def _ending_of(world: World) -> str:
    """Say how a level or a match has ended. The text is empty while it goes on."""
    if world.outcome == "exit":
        return "Won the Descent" if world.level.course and is_won(world) else "Reached the exit"
    if world.outcome == "dead":
        return f"Killed by {world.killer.type.the_name}" if world.killer else "Died"
    if is_match(world) and is_settled(world):
        side = winner(world)
        return "A draw" if side is None else f"Won by {team_of(world, SIDES[side])[0].type.name}"
    return ""
