"""Finds what help a recording had, so that a fair run can be told from an assisted one."""

from collections.abc import Iterator

import numpy as np

from app.model.campaign_maps import ALL_MAPS
from app.model.fingerprints import fingerprint
from app.play import descent_audit
from core.ai.built_in import BUILT_IN
from core.base.rng import STRIDE
from core.command import MakeNoise, Retype, Spawn, ToggleCloak, ToggleGod
from core.history.agreement import difference
from core.history.timeline import Timeline
from core.level import Level
from core.player import Kit
from core.simulation import new_world, starting_kit
from core.world import World
from levels.campaign import LAST_LEVEL, campaign_level
from levels.endless import endless_level

_ASSIST_OF_ORDER: dict[type, str] = {
    ToggleGod: "god",
    ToggleCloak: "cloak",
    Spawn: "spawn",
    MakeNoise: "noise",
    Retype: "tune",
}
# The search for a seed that was not stored assumes that setting a level up drew at most this many
# random numbers, and that the seed's magnitude is below this limit.
MOST_DRAWS = 200_000
LARGEST_LOST_SEED = 2**40


class Audit:
    """Plays a recording to its end, and lists its `assists` in the order that they were found.

    `expected` is the level that it should begin on, if the user has named one.
    """

    def __init__(self, timeline: Timeline, expected: Level | None) -> None:
        self.assists: list[str] = []
        self.first = timeline.chapters[0].opening(timeline.world.repertoire)
        self.seed = self._check_start(self.first, carried=None)
        self._check_level(self.first, expected)
        if self.first.level.course and self.first.level.course.steps:
            self._note("edited-start")
        self._check_orders(timeline)
        self._play_through(timeline)

    def _note(self, assist: str) -> None:
        if assist not in self.assists:
            self.assists.append(assist)

    def _check_orders(self, timeline: Timeline) -> None:
        for chapter in timeline.chapters:
            for command in chapter.commands:
                assist = _ASSIST_OF_ORDER.get(type(command.stage))
                if assist:
                    self._note(assist)

    def _play_through(self, timeline: Timeline) -> None:
        cuts = [chapter for chapter in timeline.chapters[1:] if chapter.cut]
        for chapter in cuts:
            while timeline.position < chapter.start - 1:
                timeline.follow()
            # The timeline takes its last step on this world before it cuts to another, so
            # afterwards `before` shows how the chapter ended.
            before = timeline.world
            timeline.follow()
            self._check_cut(before, chapter.opening(before.repertoire))
        while timeline.position < timeline.end:
            timeline.follow()

    def _check_cut(self, before: World, after: World) -> None:
        """Judge a jump from one world to another. Only going on to the next level is fair."""
        if after.tick > 0:
            self._note("rewind")
        elif before.outcome == "exit" and _is_next_level(before, after):
            carried = before.player.kit
            if after.level.course:
                carried = descent_audit.kit_due(before, after)
                if not descent_audit.is_fair_choice(before, after):
                    self._note("choice")
            self._check_start(after, carried)
            self._check_level(after, expected=None)
            if after.difficulty_name != before.difficulty_name:
                self._note("edited-start")
        else:
            self._note("restart")

    def _check_start(self, world: World, carried: Kit | None) -> int | None:
        """Note any help at a level's start. Return the seed that gives this start, or None."""
        level = world.level
        kit = world.player.kit
        if level.entry:
            self._note("at")
        if world.god:
            self._note("god")
        if BUILT_IN.lacking(level.types.values()):
            self._note("mod")
        if kit != (carried or starting_kit(level)):
            is_armory = kit == starting_kit(level, armory=True)
            self._note("armory" if is_armory else "edited-start")
        seed = _find_seed(world)
        if seed is None:
            self._note("edited-start")
        return seed

    def _check_level(self, world: World, expected: Level | None) -> None:
        if expected is None and world.level.course:
            if not descent_audit.is_genuine(world):
                self._note("other-level")
            return
        if expected is None:
            genuine = self._fingerprints_by_name(world)
        else:
            genuine = _fingerprints_of_every_map(expected)
        if genuine and fingerprint(world.level) not in genuine:
            self._note("other-level")

    def _fingerprints_by_name(self, world: World) -> set[str]:
        """Return the fingerprints of the game's own levels that have this level's name."""
        level = world.level
        built_in = list(_campaign_levels().values())
        # A world without a seed is from the first release, which generated other endless levels.
        if self.seed is not None and world.seed is not None:
            built_in.append(endless_level(self.seed, level.depth))
        current = {fingerprint(one) for one in built_in if one.name == level.name}
        earlier = {known.fingerprint for known in ALL_MAPS if known.name == level.name}
        return current | earlier


def _is_next_level(before: World, after: World) -> bool:
    if before.level.course or after.level.course:
        return descent_audit.is_one_step_on(before, after)
    return after.level.depth == before.level.depth + 1


def _campaign_levels() -> dict[int, Level]:
    return {number: campaign_level(number) for number in range(1, LAST_LEVEL + 1)}


def _fingerprints_of_every_map(level: Level) -> set[str]:
    """Return a level's fingerprint and, if it is in the campaign, those of its earlier maps."""
    numbers = [number for number, one in _campaign_levels().items() if one == level]
    earlier = {known.fingerprint for known in ALL_MAPS if known.number in numbers}
    return {fingerprint(level)} | earlier


def _find_seed(world: World) -> int | None:
    """Return the seed with which the level starts exactly as this world is, or None."""
    for seed in _possible_seeds(world):
        fresh = new_world(
            world.level,
            seed=seed,
            difficulty=world.difficulty_name,
            god=world.god,
            kit=world.player.kit,
            repertoire=world.repertoire,
        )
        if difference(fresh, world) is None:
            return seed
    return None


def _possible_seeds(world: World) -> Iterator[int]:
    """Yield the world's seed or, since format 1 stored none, each that it may have had."""
    if world.seed is not None:
        # It is stored as an unsigned 64-bit number, but may have been given as a negative one.
        yield world.seed - 2**64 if world.seed >= 2**63 else world.seed
        return
    # Each draw only adds a constant to the generator's state, so the earlier states are known.
    draws = np.arange(MOST_DRAWS, dtype=np.uint64)
    earlier_states = np.uint64(world.rng.state) - draws * np.uint64(STRIDE)
    seeds = earlier_states.view(np.int64)
    yield from seeds[np.abs(seeds) < LARGEST_LOST_SEED].tolist()
