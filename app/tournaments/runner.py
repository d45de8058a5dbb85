"""Plays a tournament's matches, on our own workers or on a user's executor."""

from collections.abc import Generator, Iterable
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace
from functools import lru_cache

from app.scripting import arguments
from app.storage.files import write_atomically
from app.tournaments.match import MATCHES, Match, MatchResult, forfeit
from app.tournaments.plan import Fixture, Tournament
from app.trials.scheduler import MOST_JOBS, run_jobs
from core.base.codec import encode

Results = Generator[tuple[Fixture, MatchResult], None, None]


def run_tournament(
    tournament: Tournament, processes: int | None, executor: Executor | None = None
) -> Results:
    """Yield each fixture with its result as it finishes. Closing it ends all that it started."""
    if processes is not None:
        processes = arguments.whole("jobs", processes, 1, MOST_JOBS)
    faults = _loading_faults(tournament, processes, executor)
    if tournament.stop.is_set():
        return
    playable = []
    for fixture in tournament.fixtures():
        both = (faults[fixture.red], faults[fixture.blue])
        if any(both):
            yield fixture, forfeit(both)
        else:
            playable.append(fixture)
    with closing(_play(tournament, playable, processes, executor)) as results:
        for fixture, result in results:
            path = tournament.replay_path(fixture)
            if path and result.replay:
                write_atomically(path, result.replay)
                result = replace(result, replay=b"")  # Only the fact that there is one is kept.
            yield fixture, result


def _loading_faults(
    tournament: Tournament, processes: int | None, executor: Executor | None
) -> list[str | None]:
    """Return why each mod will not load, so that one that hangs there is waited for only once."""
    faults = [entry.fault for entry in tournament.entries]
    # A match of no length against itself does nothing but load a mod.
    rehearsal = replace(tournament, seconds=0, keep=None)
    seed = tournament.seeds[0]
    fixtures = [Fixture(seed, entry, entry) for entry, fault in enumerate(faults) if not fault]
    with closing(_play(rehearsal, fixtures, processes, executor)) as results:
        for fixture, result in results:
            faults[fixture.red] = result.faults[0] or result.faults[1]
    return faults


def _play(
    tournament: Tournament,
    fixtures: list[Fixture],
    processes: int | None,
    executor: Executor | None,
) -> Results:
    matches = _matches(tournament, fixtures)
    with closing(run_jobs(MATCHES, matches, processes, executor, tournament.stop)) as results:
        for index, result in results:
            if result.played:
                yield fixtures[index], result


def _matches(tournament: Tournament, fixtures: Iterable[Fixture]) -> Iterable[Match]:
    @lru_cache(1)  # Fixtures come seed by seed.
    def level_for(seed: int) -> str:
        return encode(tournament.ground.level_for(seed)).decode()

    for fixture in fixtures:
        red = tournament.entries[fixture.red]
        blue = tournament.entries[fixture.blue]
        assert red.source and blue.source
        yield Match(
            level=level_for(fixture.seed),
            mods=(red.source, blue.source),
            titles=(red.title, blue.title),
            seed=fixture.seed,
            difficulty=tournament.difficulty,
            seconds=tournament.seconds,
            budget=tournament.budget,
            keeps_replay=tournament.keep is not None,
        )
