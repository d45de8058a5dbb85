"""Checks a trial's arguments, reads the files that they name, and lists the jobs to play."""

import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from app.model.choosing import choose_level, choose_pack_level, is_scenario, open_pack
from app.model.errors import UsageError
from app.model.tunings import parse_tuning, read_tunings
from app.scripting import arguments, child
from app.scripting.arguments import File
from app.scripting.mods import load_mods
from app.storage.outputs import check_output_folder, check_outputs
from app.trials.entrants import Entrant, read_entrants
from app.trials.job import Job
from app.trials.sweep import Variant, read_sweep
from core.base.clock import ticks
from core.base.codec import encode
from core.behaviour import Repertoire
from core.bot import SKILLS
from core.catalog.difficulty import DIFFICULTIES
from core.level import Level
from core.simulation import new_world
from levels.scenarios import SCENARIOS
from levels.toml.document import plain_name

MOST_SEEDS = 100_000
MOST_RUNS = 1_000_000  # Every run's result is held until the end, at about a kilobyte each.
USUAL_SECONDS = 400  # A run lasts this long, unless it is told to or is of a scenario.
MOST_SECONDS = 4 * 3600  # One run may last this long in game time.
MOST_BUDGET = 10**6
RANKING_BUDGET = 60  # Among several, each agent has this many seconds, so none holds up the rest.
MOST_DEPTH = 4  # A worker and its agent are two processes, so an agent may start one more trial.


@dataclass(frozen=True)
class Outputs:
    """Where a trial's files go. Each is written only if it is named."""

    keep: Path | None = None  # The replays of lost runs go in this folder.
    csv: Path | None = None
    summary_csv: Path | None = None
    png: Path | None = None


@dataclass(frozen=True)
class Trial(Sequence[Job]):
    """Every agent on every value, difficulty and seed. A job is made only when it is asked for.

    The jobs go seed by seed, so a trial that is stopped has tried everything about equally.
    """

    level: Level
    template: Job
    seeds: range
    difficulties: Sequence[str] = ("normal",)
    entrants: Sequence[Entrant] = (Entrant(None),)
    variants: Sequence[Variant] = ()
    outputs: Outputs = Outputs()
    stop: threading.Event = field(default_factory=threading.Event)  # Setting it ends the trial.

    @property
    def is_endless(self) -> bool:
        return isinstance(self.template.level, int)

    @property
    def groups(self) -> int:
        """Return how many jobs there are to each seed. A job's index, modulo this, is its group."""
        return len(self.entrants) * max(1, len(self.variants)) * len(self.difficulties)

    def __len__(self) -> int:
        return self.groups * len(self.seeds)

    def __getitem__(self, index: int) -> Job:  # type: ignore[override]
        seed, group = divmod(index, self.groups)
        rest, difficulty = divmod(group, len(self.difficulties))
        entrant, variant = divmod(rest, max(1, len(self.variants)))
        return replace(
            self.template,
            seed=self.seeds[seed],
            difficulty=self.difficulties[difficulty],
            agent=self.entrants[entrant].source,
            forfeit=self.entrants[entrant].forfeit,
            variant=self.variants[variant] if self.variants else None,
        )


def prepare_trial(
    level: int | File,
    *,
    seeds: int,
    difficulty: str | Iterable[str],
    seconds: float | None,
    skill: str,
    agent: File | Iterable[File] | None,
    budget: float | None,
    mods: Iterable[File],
    first_seed: int,
    god: bool,
    armory: bool,
    endless: bool,
    pack: File | None,
    sweep: str | Iterable[str] | None,
    tune: str | Iterable[str],
    outputs: Outputs,
) -> Trial:
    """Return the trial that the arguments of `hellcast.trial` ask for, or refuse them."""
    if child.depth() >= MOST_DEPTH:
        raise UsageError(
            'trials are starting trials without end; put this under `if __name__ == "__main__":`'
        )
    count = arguments.whole("seeds", seeds, 1, MOST_SEEDS)
    first = arguments.whole("first_seed", first_seed, arguments.LOWEST_SEED, 2**63 - count)
    difficulties = _difficulties(difficulty)
    name = arguments.level_name(level)
    scenario = name if is_scenario(name) else None
    if seconds is None:
        seconds = SCENARIOS[scenario].seconds if scenario else USUAL_SECONDS
    seconds = arguments.real("seconds", seconds, 0, MOST_SECONDS)
    skill = arguments.one_of("skill", skill, SKILLS)
    mod_sources = arguments.sources_of(mods)
    entrants = read_entrants(agent)
    repertoire = load_mods(mod_sources)
    if pack:
        opened = open_pack(Path(pack), repertoire)
        number, chosen = choose_pack_level(opened, name, repertoire, endless=endless)
    else:
        _, number, chosen = choose_level(name, repertoire, endless=endless, seed=first)
    template = Job(
        level=number if endless else encode(chosen).decode(),
        seconds=seconds,
        skill=skill,
        budget=_budget(budget, entrants),
        mods=mod_sources,
        god=bool(god),
        armory=bool(armory),
        tunings=tuple(map(str, arguments.as_list(tune or ()))),
        keeps_losses=outputs.keep is not None,
        scenario=scenario,
    )
    variants = read_sweep(sweep, chosen, repertoire)
    all_seeds = range(first, first + count)
    trial = Trial(chosen, template, all_seeds, difficulties, entrants, variants, outputs)
    if len(trial) > MOST_RUNS:
        raise UsageError(f"that makes {len(trial):,} runs; ask for at most {MOST_RUNS:,}")
    _check_tunings(trial, repertoire)
    _check_outputs(trial, Path(pack or name))
    return trial


def _difficulties(given: str | Iterable[str]) -> list[str]:
    """Return the difficulties that are named, once each, or else the normal one."""
    names = [arguments.one_of("difficulty", one, DIFFICULTIES) for one in arguments.as_list(given)]
    return list(dict.fromkeys(names)) or ["normal"]


def _budget(given: float | None, entrants: Sequence[Entrant]) -> float | None:
    if given is None:
        return RANKING_BUDGET if len(entrants) > 1 else None
    if entrants[0].source is None:
        raise UsageError("--budget limits an agent's thinking; give an --agent, or leave it out")
    budget = arguments.real("budget", given, 0, MOST_BUDGET)
    if budget == 0:
        raise UsageError("a budget of 0 leaves an agent no time to think; give more")
    return budget


def _check_tunings(trial: Trial, repertoire: Repertoire) -> None:
    """Try the tunings on each value of the sweep, since they build on it."""
    tunings = trial.template.tunings
    if not tunings:
        return
    levels = [variant.apply(trial.level, repertoire) for variant in trial.variants]
    for level in levels or [trial.level]:
        read_tunings(tunings, new_world(level, repertoire=repertoire))
    swept = {variant.subject for variant in trial.variants}
    for tuning in map(parse_tuning, tunings):
        if ticks(tuning.seconds) == 0 and f"{tuning.type_name}.{plain_name(tuning.key)}" in swept:
            raise UsageError(f"--tune {tuning.text} would undo the sweep; leave one of them out")


def _check_outputs(trial: Trial, level_file: Path) -> None:
    outputs = trial.outputs
    if outputs.png and trial.is_endless and len(trial.seeds) > 1:
        raise UsageError("with --endless each seed has its own map, so --png needs --seeds 1")
    if outputs.keep:
        check_output_folder(outputs.keep)
    agents = [entrant.source for entrant in trial.entrants if entrant.source]
    inputs = [level_file, *(source.path for source in (*agents, *trial.template.mods))]
    check_outputs([outputs.csv, outputs.summary_csv, outputs.png], inputs)
