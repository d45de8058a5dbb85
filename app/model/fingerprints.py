"""Digests that identify a level, and that stay the same from one release to the next.

Users keep them: a fingerprint is printed by `replay --json`, and a design digest is part of a key
in `scores.json`. So they are not taken from the level's dataclasses as they are today, but from a
fixed form, in which a field added later appears only where a level sets it.
"""

import hashlib
import json
from dataclasses import MISSING, Field, fields, is_dataclass, replace
from typing import Any

from core.base.codec import decode, encode
from core.catalog.enemy_type import EnemyType, When
from core.level import Area, EnemyGroup, Level, PlacedPickup, PlacedProp, Switch
from core.trigger import Cause, Trigger

# These fields are always digested, in this order. Never add to them: every digest would change.
_ORIGINAL_FIELDS: dict[type, str] = {
    Level: (
        "rows name hint depth chase respawn infighting missiles exit theme par facing entry "
        "watching weapons enemies pickups props switches areas triggers types"
    ),
    EnemyGroup: "type count at state hp max_alive boss facing deaf side patrol area tag waiting",
    PlacedPickup: "type at",
    PlacedProp: "type at solid",
    Switch: "at toggles",
    Area: "first last name height sky light flicker theme",
    Cause: "enter pickup dead wounded switch time",
    Trigger: "when spawn wake open close teleport message repeat",
    When: "hp_below hp_above closer_than farther_than sees allies_below allies_above",
    EnemyType: (
        "id name family debut hp speed radius height lift attack range windup cooldown "
        "contact_cooldown bolt_speed bolt_life bolt_homing bolt_blast volley spread damage "
        "pain_chance resists tasks when sight view hearing shout summons summon_cap routes traits "
        "head body legs glyphs faces sprite tint opacity sounds advice speed_unit aggression "
        "bolts_die themed_bolts"
    ),
}
# Score keys are older than fingerprints, and date from when a group of enemies had only these.
_FIRST_GROUP_FIELDS = ("type", "count", "at", "state", "hp", "max_alive", "boss")


def fingerprint(level: Level) -> str:
    """Return a digest of the whole level, but for its name, its entry and its unused types."""
    level = in_plain_text(level)
    placed = {group.type for group in level.enemies}
    summoned = {level.types[name].summons or name for name in placed}
    types = {name: level.types[name] for name in sorted(placed | summoned)}
    trimmed = replace(level, name="", entry=None, types=types)
    # Storing a level turns 2 into 2.0, and a stored level must have the same fingerprint.
    as_stored = decode(type(level), encode(trimmed))
    return hashlib.sha256(encode(_fixed_form(as_stored))).hexdigest()[:16]


def design_digest(level: Level) -> str:
    """Return a digest of what makes times on a level comparable, for its score key.

    A level's looks, hint and par are left out, so that polishing it keeps its best times.
    """
    level = in_plain_text(level)
    design = [
        _fixed_form(level.rows),
        [_group_design(group) for group in level.enemies],
        _fixed_form(level.pickups),
        level.exit,
        level.chase,
    ]
    if level.triggers:
        design.append(_fixed_form(level.triggers))
    later = _later_fields(level)
    for name in ("props", "switches", "areas"):
        entries = getattr(level, name)
        if any(_later_fields(entry) for entry in entries):
            later[name] = _fixed_form(entries)
    if later:
        design.append(later)
    return hashlib.sha256(json.dumps(design).encode()).hexdigest()[:8]


def in_plain_text(level: Level) -> Level:
    """Return the level with its names and messages as they go into fingerprints and score keys."""
    if not level.plain_text:
        return level

    def plain(text: str) -> str:
        return level.plain_text.get(text, text)

    triggers = tuple(replace(trigger, message=plain(trigger.message)) for trigger in level.triggers)
    types = {
        key: replace(kind, name=plain(kind.name), advice=plain(kind.advice))
        for key, kind in level.types.items()
    }
    return replace(
        level,
        name=plain(level.name),
        hint=plain(level.hint),
        triggers=triggers,
        types=types,
        plain_text={},
    )


def _fixed_form(value: Any) -> Any:
    """Return any part of a level as plain data, without the later fields that it leaves unset."""
    if is_dataclass(value):
        names = _original_fields(value)
        original = {name: _fixed_form(getattr(value, name)) for name in names}
        return original | _later_fields(value)
    if isinstance(value, dict):
        return {key: _fixed_form(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [_fixed_form(item) for item in value]
    return value


def _original_fields(part: Any) -> list[str]:
    for kind, names in _ORIGINAL_FIELDS.items():
        if isinstance(part, kind):
            return names.split()
    return []


def _later_fields(part: Any) -> dict[str, Any]:
    """Return the later fields that differ from their defaults, sorted by name."""
    original = _original_fields(part)
    used = {}
    for field in sorted(fields(part), key=lambda field: field.name):
        value = getattr(part, field.name)
        if field.name not in original and value != _default_of(field):
            used[field.name] = _fixed_form(value)
    return used


def _default_of(field: Field[Any]) -> Any:
    if field.default_factory is not MISSING:
        return field.default_factory()
    return field.default


def _group_design(group: EnemyGroup) -> dict[str, Any]:
    defaults = _fixed_form(EnemyGroup(group.type))
    return {
        name: value
        for name, value in _fixed_form(group).items()
        if name in _FIRST_GROUP_FIELDS or value != defaults.get(name, MISSING)
    }
