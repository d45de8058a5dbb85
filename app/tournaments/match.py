"""Plays one match in a worker process. A match is plain data, so any machine can play it."""

import random
import tempfile
from contextlib import ExitStack, chdir, closing
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from app.model.errors import ScriptError
from app.scripting.child import serve
from app.scripting.mod_imports import forget_mod_folders
from app.scripting.source import Source, describe_end
from app.storage.recorder import Recorder
from app.tournaments.referee import Referee, last_to_act
from app.trials.workers import JobKind
from core.base.clock import TICK, ticks
from core.base.codec import decode, from_plain
from core.command import IDLE
from core.level import Level
from core.simulation import new_world, step
from core.world import World
from levels.duel import SIDES, is_settled, winner

Faults = tuple[str | None, str | None]  # These are what red and blue did wrong, if anything.


@dataclass(frozen=True, slots=True)
class Match:
    level: str  # This is the level as JSON. Each side's type, and its task, has that side's name.
    mods: tuple[Source, Source]
    titles: tuple[str, str]  # A replay calls the two sides' enemies by these names.
    seed: int
    difficulty: str
    seconds: float
    budget: float
    keeps_replay: bool


@dataclass(frozen=True, slots=True)
class MatchResult:
    winner: int | None = None  # This is 0 for red, 1 for blue, or None if neither won.
    seconds: float = 0.0
    hp: tuple[int, int] = (0, 0)  # Each side has this much left, in all.
    faults: Faults = (None, None)
    replay: bytes | None = None
    played: bool = True  # This is False if the tournament was stopped first.


def forfeit(faults: Faults) -> MatchResult:
    """Return the result of a match that a fault has ended. If both sides faulted, both lose."""
    blameless = [side for side, fault in enumerate(faults) if fault is None]
    return MatchResult(blameless[0] if len(blameless) == 1 else None, faults=faults)


def play(match: Match) -> MatchResult:
    """Load both mods afresh, and let them fight."""
    _forget_earlier_matches(match.seed)
    referee = Referee(match.budget)
    with chdir(Path.cwd()):  # A mod that changes folder must not take later matches with it.
        try:
            repertoire = referee.admit(match.mods)
        except ScriptError:
            return forfeit(referee.faults)
        level = _titled(decode(Level, match.level.encode()), match.titles)
        world = new_world(
            level, seed=match.seed, difficulty=match.difficulty, repertoire=repertoire
        )
        replay = _fight(match, world, referee)
    result = forfeit(referee.faults) if any(referee.faults) else MatchResult(winner(world))
    red, blue = (sum(one.hp for one in world.enemies if one.side == side) for side in SIDES)
    return replace(result, seconds=round(world.tick * TICK, 3), hp=(red, blue), replay=replay)


def _forget_earlier_matches(seed: int) -> None:
    """Reset what mods usually share, so that it makes no difference which worker plays a match."""
    forget_mod_folders()
    random.seed(seed)
    np.random.seed(seed % 2**32)


def _titled(level: Level, titles: tuple[str, str]) -> Level:
    sides = {
        side: replace(level.types[side], name=title)
        for side, title in zip(SIDES, titles, strict=True)
    }
    return replace(level, name=" v ".join(titles), types=level.types | sides)


def _fight(match: Match, world: World, referee: Referee) -> bytes | None:
    """Play until a side has fallen or faulted, or time is up. Return the replay, if one is kept."""
    with ExitStack() as stack:
        recorder = None
        if match.keeps_replay:
            path = Path(stack.enter_context(tempfile.TemporaryDirectory()), "match.replay")
            recorder = stack.enter_context(closing(Recorder(path, world)))
        last_tick = ticks(match.seconds)
        while world.tick < last_tick and not (is_settled(world) or any(referee.faults)):
            step(world, IDLE)
            if recorder:
                recorder.record(IDLE)
        if recorder is None:
            return None
        recorder.close()
        return recorder.path.read_bytes()


def _lost(match: Match, last_words: str) -> MatchResult:
    """Blame the end of a worker on the mod that was acting in it."""
    side, loading = last_to_act(last_words)
    if side is None:
        fault = "the process that was to play this match ended before either mod had run"
        return forfeit((fault, fault))
    fault = describe_end(match.mods[side], "mod", last_words, loading=loading)
    return forfeit((fault, None) if side == 0 else (None, fault))


MATCHES = JobKind(__name__, MatchResult, MatchResult(played=False), _lost)


def main() -> None:
    """Play matches as a worker process."""
    serve(lambda match: play(from_plain(Match, match)))
