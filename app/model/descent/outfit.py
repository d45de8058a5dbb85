"""Applies a course's choices: the boons and the curse to a level, and the reward to the kit."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any

from app.model.descent.depths import bare_level, ordinary_types
from core.catalog.arsenal import WeaponChanges, arsenal_with
from core.catalog.descent.boons import Boon
from core.catalog.descent.course import Course, Step
from core.catalog.descent.curses import Curse
from core.catalog.descent.minds import MindChange
from core.catalog.descent.perks import combined
from core.catalog.descent.rewards import REWARDS, Reward
from core.level import Level
from core.play.ammunition import feed
from core.play.pickups import BOXES_IN_A_WEAPON
from core.player import MAX_HP, Kit, Player


def level_of(course: Course) -> Level:
    """Return the level that a course has come to."""
    level = replace(bare_level(course.seed, course.depth), course=course)
    if course.curse:
        level = with_curse(level, course.curse)
    return with_boons(level, course.boons)


def with_curse(level: Level, curse: Curse) -> Level:
    cursed = types_changed_by(curse.minds, level)
    return replace(_with_minds(level, curse.minds), cursed=tuple(cursed))


def with_boons(level: Level, boons: Sequence[Boon]) -> Level:
    """Return the level as it is for a player who holds these boons."""
    for boon in boons:
        if boon.minds:
            level = _with_minds(level, boon.minds)
    perks = combined(boon.perks for boon in boons)
    return replace(
        level,
        perks=perks if perks.given() else None,
        weapon_changes=_weapon_changes(level, boons),
    )


def types_changed_by(minds: MindChange, level: Level) -> list[str]:
    """Return the ids of the level's types that a change would alter. A boss keeps its own mind."""
    return [kind.id for kind in ordinary_types(level) if minds.applies_to(kind)]


def _with_minds(level: Level, minds: MindChange) -> Level:
    changed = {key: minds.applied_to(level.types[key]) for key in types_changed_by(minds, level)}
    return replace(level, types=level.types | changed)


def _weapon_changes(level: Level, boons: Sequence[Boon]) -> dict[str, WeaponChanges]:
    """Replace figures first and scale them afterwards, so that the boons' order does not matter."""
    changes = dict(level.weapon_changes)
    for boon in boons:
        for name, change in boon.weapons.items():
            changes[name] = replace(changes.get(name, WeaponChanges()), **change.given())
    for boon in boons:
        for name, weapon in arsenal_with(changes).items():
            scaled: dict[str, Any] = {
                key: round(getattr(weapon, key) * factor, 3)
                for key, factor in boon.factors.items()
                if getattr(weapon, key)
            }
            if scaled:
                changes[name] = replace(changes.get(name, WeaponChanges()), **scaled)
    return changes


def kit_after(step: Step, kit: Kit, level: Level) -> Kit:
    """Return the kit with which a player who has taken this step enters the level below."""
    rewarded = kit_with_reward(kit, level, REWARDS[step.way.reward])
    return kit_with_boons(rewarded, level, step.boons)


def kit_with_reward(kit: Kit, level: Level, reward: Reward) -> Kit:
    """Return a copy of the kit that has had a reward."""
    player = _holder_of(kit, level)
    kit = player.kit
    kit.hp = max(kit.hp, min(MAX_HP, kit.hp + reward.hp))
    kit.armor = reward.armor  # What the player wore stays behind, or it would pile up.
    kit.backpack = kit.backpack or reward.backpack
    if reward.weapon:
        _give_weapon(player, reward.weapon)
    for name in kit.weapons:
        feed(player, name, reward.boxes)
    return kit


def kit_with_boons(kit: Kit, level: Level, boons: Sequence[Boon]) -> Kit:
    """Return a copy of the kit that has the weapons which these boons give."""
    player = _holder_of(kit, level)
    for boon in boons:
        for name in boon.weapons:
            _give_weapon(player, name)
    return player.kit


def _holder_of(kit: Kit, level: Level) -> Player:
    """Return a player with a copy of the kit, since the rules for feeding a weapon need one."""
    player = Player(at=level.start, kit=deepcopy(kit))
    player.arsenal = level.arsenal()
    return player


def _give_weapon(player: Player, name: str) -> None:
    """Give a weapon, or rounds for it. The one in hand stays there, so that nothing is wasted."""
    kit = player.kit
    if name in kit.weapons:
        feed(player, name, BOXES_IN_A_WEAPON)
        return
    in_hand = kit.in_hand
    kit.take_weapon(name, player.arsenal)
    kit.in_hand = in_hand
