"""A run: one player's way through the campaign, endless mode, the Descent, a pack or a level.

It holds what outlasts a level. Saves store `Run` and `Totals` by their fields' names.
"""

import secrets
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from app.model.fingerprints import design_digest
from app.model.score_keys import campaign_key, endless_key, own_level_key, pack_level_key
from core.ai.built_in import BUILT_IN
from core.base.bounds import Count, between
from core.behaviour import Repertoire
from core.bot.rank import count_killed, count_secrets
from core.level import Level
from core.player import Kit
from core.simulation import new_world, starting_kit
from core.world import World
from levels.campaign import campaign, campaign_level
from levels.packs.pack import Pack

Mode = Literal["campaign", "endless", "custom", "practice", "pack", "descent"]
SEEDS = 10**6  # A new game's seed is below this, so that it is short enough to type.


@dataclass(frozen=True, slots=True)
class Totals:
    """The sums over the levels that a run has finished."""

    levels: Count = 0
    ticks: Count = 0
    kills: Count = 0
    secrets: Count = 0
    secrets_total: Count = 0
    damage: Count = 0

    def adding(self, world: World) -> "Totals":
        """Return these totals with one more finished level counted in."""
        return Totals(
            levels=self.levels + 1,
            ticks=self.ticks + world.tick,
            kills=self.kills + count_killed(world),
            secrets=self.secrets + world.tally.secrets,
            secrets_total=self.secrets_total + count_secrets(world.level),
            damage=self.damage + world.tally.damage_taken,
        )


def _new_run_id() -> int:
    return secrets.randbelow(10**9)


@dataclass(frozen=True, slots=True)
class Run:
    mode: Mode
    # The player came into the current level with this, and has it again on a retry.
    entry_kit: Kit
    # The current level's number counts from 1. In endless mode it is the depth.
    number: Annotated[int, between(1, 99_999)] = 1
    seed: int = 0
    difficulty: str = "normal"
    god: bool = False
    full_map: bool = False
    # This turns false once the player has had help, and then no best time is recorded.
    scored: bool = True
    # The run began on level 1, so its progress was earned.
    from_start: bool = True
    # The id tells this run's saves from those of other runs.
    id: Count = field(default_factory=_new_run_id)
    # This is set only in the mode "pack".
    pack: Pack | None = None
    # These count the levels before the current one.
    earlier: Totals = field(default_factory=Totals)

    @property
    def series(self) -> Pack | None:
        """Return the pack whose levels the run goes through, if any.

        The campaign is such a pack.
        """
        if self.mode == "campaign":
            return campaign()
        return self.pack

    def begin(self, level: Level, repertoire: Repertoire = BUILT_IN) -> World:
        """Return the world in which this run starts the level."""
        return new_world(
            level,
            seed=self.seed,
            difficulty=self.difficulty,
            god=self.god,
            kit=self.entry_kit,
            repertoire=repertoire,
        )

    def next_level(self, world: World) -> "tuple[Run, Level] | None":
        """Return the run and the level that follow a finished world, or None after the last."""
        if not self._has_next_level:
            return None
        run = replace(
            self,
            number=self.number + 1,
            entry_kit=world.player.kit,
            god=world.god,
            earlier=self.earlier.adding(world),
        )
        series = self.series
        if series is None:
            return run, numbered_level("endless", run.number, run.seed)
        return run, series.level(run.number, world.repertoire)

    @property
    def _has_next_level(self) -> bool:
        if self.mode == "endless":
            return True
        series = self.series
        return series is not None and self.number < len(series.texts)

    def title(self, level: Level) -> str:
        """Return the level's name with its place in the run, as in "Level 3: The Cistern"."""
        if self.mode == "campaign":
            return f"Level {self.number}: {level.name}"
        if self.mode == "endless":
            return f"Depth {self.number}: {level.name}"
        if self.mode == "descent":
            return f"Descent {self.number}: {level.name}"
        if self.mode == "pack" and self.pack:
            return f"{self.pack.about.name} {self.number}: {level.name}"
        return level.name

    def score_key(self, level: Level) -> str:
        """Return the key that best times on this level are stored under."""
        if self.mode == "campaign":
            return campaign_key(self.number, level)
        if self.mode == "endless":
            return endless_key(self.number, level)
        if self.mode == "pack" and self.pack:
            return pack_level_key(self.pack, self.number, level)
        return own_level_key(level)

    def score_title(self, level: Level) -> str | None:
        """Return what to list a user's level as, or None if its key says that already.

        A key keeps the spelling that the first scores had, which may not be the one shown.
        """
        if self.mode in ("campaign", "endless"):
            return None
        title = f"{self.title(level)} {design_digest(level)}"
        return None if title == self.score_key(level) else title


def numbered_level(mode: Mode, number: int, seed: int) -> Level:
    """Return a level of the campaign or, in endless mode, the one generated for that depth."""
    if mode != "endless":
        return campaign_level(number)
    # The generator is imported only when it is needed, to keep other starts quick.
    from levels.endless import endless_level

    return endless_level(seed, number)


def new_run(
    mode: Mode,
    level: Level,
    *,
    number: int = 1,
    seed: int = 0,
    difficulty: str = "normal",
    god: bool = False,
    armory: bool = False,
    full_map: bool = False,
    pack: Pack | None = None,
) -> Run:
    """Return a run that starts on this level. One that starts with any help sets no score."""
    has_help = god or armory or full_map or level.entry is not None
    return Run(
        mode=mode,
        entry_kit=starting_kit(level, armory=armory),
        number=number,
        seed=seed,
        difficulty=difficulty,
        god=god,
        full_map=full_map,
        scored=mode != "practice" and not has_help,
        from_start=number == 1,
        pack=pack,
    )
