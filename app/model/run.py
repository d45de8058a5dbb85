"""A run through the campaign, through endless mode, or on one level: what outlasts a level."""

import hashlib
import json
import operator
import re
import secrets
from dataclasses import astuple, dataclass, field, replace
from typing import Annotated, Literal

from core.ai.built_in import BUILT_IN
from core.base.bounds import Count, between
from core.base.codec import to_plain
from core.behaviour import Repertoire
from core.bot.rank import count_secrets
from core.level import EnemyGroup, Level
from core.player import Kit
from core.simulation import new_world, starting_kit
from core.world import World
from levels.campaign import campaign, campaign_level
from levels.packs.pack import Pack

_LATER_KEYS = ("facing", "deaf", "side", "patrol", "area", "tag", "waiting")

Mode = Literal["campaign", "endless", "custom", "practice", "pack"]


@dataclass(frozen=True, slots=True)
class Totals:
    levels: Count = 0
    ticks: Count = 0
    kills: Count = 0
    secrets: Count = 0
    secrets_total: Count = 0
    damage: Count = 0

    def adding(self, world: World) -> "Totals":
        tally = world.tally
        more = (
            1,
            world.tick,
            tally.kills,
            tally.secrets,
            count_secrets(world.level),
            tally.damage_taken,
        )
        return Totals(*map(operator.add, astuple(self), more))


@dataclass(frozen=True, slots=True)
class Run:
    mode: Mode
    entry_kit: Kit  # what the player came into this level with, and has again on a retry
    number: Annotated[int, between(1, 99_999)] = 1
    seed: int = 0
    difficulty: str = "normal"
    god: bool = False
    full_map: bool = False
    scored: bool = True
    from_start: bool = True  # it began on level 1, so its progress was earned
    id: Count = field(default_factory=lambda: secrets.randbelow(10**9))  # names its autosave
    pack: Pack | None = None  # in that mode
    earlier: Totals = field(default_factory=Totals)  # of the levels that it has finished

    @property
    def series(self) -> Pack | None:
        return campaign() if self.mode == "campaign" else self.pack

    def begin(self, level: Level, repertoire: Repertoire = BUILT_IN) -> World:
        return new_world(
            level,
            seed=self.seed,
            difficulty=self.difficulty,
            god=self.god,
            kit=self.entry_kit,
            repertoire=repertoire,
        )

    def next_level(self, world: World) -> "tuple[Run, Level] | None":
        """The level after this one, if there is one."""
        series = self.series
        if self.mode != "endless" and (series is None or self.number >= len(series.texts)):
            return None
        run = replace(
            self, number=self.number + 1, entry_kit=world.player.kit, god=world.god,
            earlier=self.earlier.adding(world),
        )  # fmt: skip
        if series is None:
            return run, numbered_level("endless", run.number, run.seed)
        return run, series.level(run.number, world.repertoire)

    def title(self, level: Level) -> str:
        numbered = {"campaign": f"Level {self.number}: ", "endless": f"Depth {self.number}: "}
        numbered["pack"] = f"{self.pack.about.name} {self.number}: " if self.pack else ""
        return numbered.get(self.mode, "") + level.name

    def score_key(self, level: Level) -> str:
        if self.mode in ("campaign", "endless"):
            # A save may hold one of the earlier maps, none of which had areas.
            return numbered_key(self.mode, self.number, earlier_map=not level.areas)
        packed = to_plain(level)
        for group, kept in zip(level.enemies, packed["enemies"], strict=True):
            for key in _LATER_KEYS:  # where they are not used, the key is as it always was
                if getattr(group, key) == getattr(EnemyGroup(group.type), key):
                    del kept[key]
        design = [packed[part] for part in ("rows", "enemies", "pickups", "exit", "chase")]
        design += [packed["triggers"]] * bool(level.triggers)
        return f"{self.title(level)} {hashlib.sha256(json.dumps(design).encode()).hexdigest()[:8]}"


def numbered_key(mode: str, number: int, *, earlier_map: bool = False) -> str:
    """What a level of the campaign or of endless mode has its scores kept under."""
    return f"{mode} {number}" if earlier_map else f"{mode} level {number}"


def score_title(key: str) -> str:
    return f"{key} (earlier map)" if re.fullmatch(r"(campaign|endless) \d+", key) else key


def numbered_level(mode: Mode, number: int, seed: int) -> Level:
    if mode != "endless":
        return campaign_level(number)
    from levels.endless import endless_level  # here, to keep other starts quick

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
    scored = mode != "practice" and not (god or armory or full_map or level.entry)
    return Run(
        mode,
        starting_kit(level, armory=armory),
        number,
        seed,
        difficulty,
        god,
        full_map,
        scored,
        number == 1,
        pack=pack,
    )
