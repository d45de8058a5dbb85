"""Checks a tournament's arguments, and turns them into the matches that it will play."""

import os
import re
import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, combinations, product
from pathlib import Path
from typing import NamedTuple

from app.model.choosing import choose_battleground, choose_level, choose_type
from app.model.errors import ScriptError, UsageError
from app.scripting import arguments, child
from app.scripting.arguments import File
from app.scripting.source import Source, read_source
from app.storage.outputs import check_output_folder
from app.trials.entrants import files_meant_by
from app.trials.plan import MOST_DEPTH, MOST_SEEDS
from core.catalog.difficulty import DIFFICULTIES
from core.catalog.enemy_type import EnemyType
from levels.battleground import COURT, DUELLIST, Battleground
from levels.duel import LIMIT_SECONDS, MOST_A_SIDE, SIDES
from levels.problems import printable
from levels.reader import read_level

SEEDS = 5  # These four are the defaults.
COUNT = 3
SECONDS = 60
BUDGET = 20
MOST_BUDGET = 3600
MOST_MATCHES = 1_000_000
LONGEST_TITLE = 24  # A mod's name is cut to this many characters, on screen and in a file's name.
SIDE_COLOURS = (196, 33)  # These are xterm's red and blue.
# These notice foes for a mod, and move its enemy while its task is blocked. None of them attacks.
FALLBACK_TASKS = {"demon_chase": 10, "demon_hunt": 5, "wander": 1}
MOD_PRIORITY = 100


class Entry(NamedTuple):
    path: str  # This is as it was given.
    title: str  # This is a short form of it, which no other entry has.
    source: Source | None  # This is None if the file could not be read,
    fault: str | None = None  # and then this says why.

    @property
    def name(self) -> str:
        return printable(self.path)


class Fixture(NamedTuple):
    """One match that is to be played. `red` and `blue` are indices of entries."""

    seed: int
    red: int
    blue: int


@dataclass(frozen=True)
class Tournament:
    entries: list[Entry]
    ranked: int  # This many of the entries are ranked. The rest are only their opponents.
    ground: Battleground
    seeds: range
    difficulty: str
    seconds: float
    budget: float
    keep: Path | None  # The replays go in this folder.
    stop: threading.Event = field(default_factory=threading.Event)  # Setting it ends the play.

    def fixtures(self) -> Iterator[Fixture]:
        """Yield every match, seed by seed. Each pair meets twice, with the sides swapped."""
        for seed in self.seeds:
            for one, other in self._pairs():
                yield Fixture(seed, one, other)
                yield Fixture(seed, other, one)

    def _pairs(self) -> Iterator[tuple[int, int]]:
        ranked = range(self.ranked)
        opponents = range(self.ranked, len(self.entries))
        return product(ranked, opponents) if opponents else combinations(ranked, 2)

    @property
    def match_count(self) -> int:
        opponents = len(self.entries) - self.ranked
        each_plays = 2 * opponents if opponents else self.ranked - 1
        return self.ranked * each_plays * len(self.seeds)

    def replay_path(self, fixture: Fixture) -> Path | None:
        if self.keep is None:
            return None
        red = self.entries[fixture.red].title
        blue = self.entries[fixture.blue].title
        return self.keep / f"{red}.v.{blue}.{fixture.seed}.replay"


def prepare_tournament(
    mods: Iterable[File],
    *,
    against: Iterable[File],
    level: int | File | None,
    type_name: str,
    count: int,
    seeds: int,
    first_seed: int,
    difficulty: str,
    seconds: float,
    budget: float,
    keep: File | None,
) -> Tournament:
    """Check the arguments of `hellcast.tournament`, and read the files. No mod is run."""
    if child.depth() >= MOST_DEPTH:
        cure = 'put this under `if __name__ == "__main__":`'
        raise UsageError(f"tournaments are starting tournaments without end; {cure}")
    seeds = arguments.whole("seeds", seeds, 1, MOST_SEEDS)
    first = arguments.whole("first_seed", first_seed, arguments.LOWEST_SEED, 2**63 - seeds)
    ranked = _files(mods)
    opponents = _files(against)
    if len(ranked) < (1 if opponents else 2):
        raise UsageError("a tournament needs two mods or more, or one and an opponent")
    tournament = Tournament(
        entries=_entries(ranked + opponents),
        ranked=len(ranked),
        ground=_ground(level, str(type_name), arguments.whole("count", count, 1, MOST_A_SIDE)),
        seeds=range(first, first + seeds),
        difficulty=arguments.one_of("difficulty", difficulty, DIFFICULTIES),
        seconds=arguments.real("seconds", seconds, 1, LIMIT_SECONDS),
        budget=arguments.real("budget", budget, 0, MOST_BUDGET),
        keep=Path(keep) if keep else None,
    )
    if tournament.budget == 0:
        raise UsageError("a budget of 0 leaves a mod no time to think; give more")
    if tournament.match_count > MOST_MATCHES:
        over = f"{tournament.match_count:,} matches are over the limit of {MOST_MATCHES:,}"
        raise UsageError(f"{over}; give fewer seeds or mods")
    if tournament.keep:
        check_output_folder(tournament.keep)
    return tournament


def _files(given: File | Iterable[File]) -> list[str]:
    """Return the paths as text. Each must be a file, and be named only once."""
    paths = {}
    for path in chain(*(files_meant_by("mod", one) for one in arguments.as_list(given))):
        if not Path(path).is_file():
            raise UsageError(f"{path}: there is no such file; give the path of a Python file")
        real = os.path.realpath(path)
        if real in paths:
            raise UsageError(f"{path} is named twice; to set a mod against itself, copy it")
        paths[real] = path
    return list(paths.values())


def _entries(paths: list[str]) -> list[Entry]:
    """Read the files. One that is not Python text loses its matches, and stops nobody else's."""
    entries = []
    for path, title in zip(paths, _titles(paths), strict=True):
        try:
            entries.append(Entry(path, title, read_source(path)))
        except ScriptError as fault:
            entries.append(Entry(path, title, None, str(fault)))
    return entries


def _titles(paths: list[str]) -> list[str]:
    """Name each mod after its file or, if another has that name, after its folder."""
    files = [Path(path).absolute() for path in paths]
    stems = [file.stem for file in files]
    titles = []
    taken = set()
    for number, file in enumerate(files, 1):
        name = file.stem if stems.count(file.stem) == 1 else file.parent.name
        title = re.sub(r"[^\w-]+", "_", name)[:LONGEST_TITLE] or "mod"
        while title.casefold() in taken:  # Some file systems ignore case.
            title += f"-{number}"
        taken.add(title.casefold())
        titles.append(title)
    return titles


def _ground(name: int | File | None, type_name: str, count: int) -> Battleground:
    """Return the level, made fair, with a type for each side that the side's mod drives."""
    level = court = read_level(COURT)
    if name is not None:
        _, _, level = choose_level(arguments.level_name(name))
    types = {DUELLIST: court.types[DUELLIST]} | level.types
    kind = types[choose_type(type_name, types)]
    for side, colour in zip(SIDES, SIDE_COLOURS, strict=True):
        types[side] = _driven(kind, side, colour)
    return choose_battleground(replace(level, fair=True), types, SIDES, (count, count))


def _driven(kind: EnemyType, side: str, colour: int) -> EnemyType:
    """Return a type's body in a side's colour, which does no harm but what its mod makes it do."""
    return replace(
        kind,
        id=side,
        tasks={side: MOD_PRIORITY, **FALLBACK_TASKS},
        when={},
        traits=tuple(trait for trait in kind.traits if trait not in ("contact", "trample", "fuse")),
        body=colour,
        tint=colour,
    )
