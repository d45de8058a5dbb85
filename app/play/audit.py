"""What help a recording had, so that a fair run can be told from another."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from core.ai.built_in import BUILT_IN
from core.base.codec import decode, encode
from core.base.rng import STRIDE
from core.command import MakeNoise, Retype, Spawn, ToggleCloak, ToggleGod
from core.history.agreement import difference
from core.history.timeline import Chapter, Timeline
from core.level import Level
from core.player import Kit
from core.simulation import new_world, starting_kit
from core.world import World
from levels.campaign import LAST_LEVEL, campaign_level
from levels.endless import endless_level

_ORDERS = {
    ToggleGod: "god",
    ToggleCloak: "cloak",
    Spawn: "spawn",
    MakeNoise: "noise",
    Retype: "tune",
}
MOST_DRAWS, LARGEST_LOST_SEED = 200_000, 2**40


def fingerprint(level: Level) -> str:
    """Of all that it holds but its name, and the types that it does not use."""
    used = {group.type for group in level.enemies}
    used |= {level.types[name].summons or name for name in used}
    types = {name: level.types[name] for name in sorted(used)}
    as_stored = decode(
        Level, encode(replace(level, name="", entry=None, types=types))
    )  # 2 becomes 2.0
    return hashlib.sha256(encode(as_stored)).hexdigest()[:16]


class Audit:
    """Plays a recording through. `expected` is the level that it should begin on."""

    def __init__(self, timeline: Timeline, expected: Level | None) -> None:
        self.assists: dict[str, None] = {}  # in the order met
        self.first = timeline.chapters[0].opening(timeline.world.repertoire)
        self.seed = self._begin(self.first, None)
        self._check_level(self.first.level, expected)
        for chapter in timeline.chapters:
            for command in chapter.commands:
                self._note(_ORDERS.get(type(command.stage)))  # type: ignore[arg-type]
        for chapter in (chapter for chapter in timeline.chapters[1:] if chapter.cut):
            while timeline.position < chapter.start - 1:
                timeline.follow()
            before = timeline.world  # the last step is taken on this, which is then let go
            timeline.follow()
            self._cut(before, chapter)
        while timeline.position < timeline.end:
            timeline.follow()

    def _note(self, assist: str | None) -> None:
        if assist:
            self.assists[assist] = None

    def _cut(self, before: World, chapter: Chapter) -> None:
        world = chapter.opening(before.repertoire)
        if world.tick:
            self._note("rewind")
        elif before.outcome == "exit" and world.level.depth == before.level.depth + 1:
            self._begin(world, before.player.kit)
            self._check_level(world.level, None)
            self._note("edited-start" if world.difficulty_name != before.difficulty_name else None)
        else:
            self._note("restart")

    def _begin(self, world: World, carried: Kit | None) -> int | None:
        """The seed, if this is how the level really starts."""
        level, kit = world.level, world.player.kit
        self._note("at" if level.entry else None)
        self._note("god" if world.god else None)
        self._note("mod" if BUILT_IN.lacking(level.types.values()) else None)
        if kit != (carried or starting_kit(level)):
            self._note("armory" if kit == starting_kit(level, armory=True) else "edited-start")
        for seed in _seeds_of(world):
            fresh = new_world(
                level, seed=seed, difficulty=world.difficulty_name, god=world.god, kit=kit,
                repertoire=world.repertoire,
            )  # fmt: skip
            if difference(fresh, world) is None:
                return seed
        self._note("edited-start")
        return None

    def _check_level(self, level: Level, expected: Level | None) -> None:
        known = [campaign_level(number) for number in range(1, LAST_LEVEL + 1) if not expected]
        known += [endless_level(self.seed, level.depth)] if self.seed is not None else []
        meant = [expected] if expected else [one for one in known if one.name == level.name]
        if meant and fingerprint(level) not in map(fingerprint, meant):
            self._note("other-level")


def _seeds_of(world: World) -> Iterator[int]:
    """Format 1 kept no seed. Each draw only adds a constant to the state, so it can be found."""
    if world.seed is not None:
        yield world.seed - 2**64 * (world.seed >= 2**63)
        return
    earlier = np.uint64(world.rng.state) - np.arange(MOST_DRAWS, dtype=np.uint64) * np.uint64(
        STRIDE
    )
    signed = earlier.view(np.int64)
    yield from signed[np.abs(signed) < LARGEST_LOST_SEED].tolist()
