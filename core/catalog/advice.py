"""Keeps an enemy's advice true where a difficulty, a level or a curse has changed its figures.

The advice itself cannot be reworded, because it is part of the fingerprint of a level.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from core.catalog.difficulty import DIFFICULTIES
from core.catalog.enemy_type import EnemyType
from core.catalog.figures import shots_to_kill
from core.catalog.weapons import Arsenal

_Test = Callable[[EnemyType, Arsenal], bool]


class Claim(NamedTuple):
    """Some words of the game's own advice that rest on a figure."""

    words: str
    holds: _Test
    otherwise: str  # This takes their place, and may name a figure of the `kind`.


def _one_shot(weapon: str) -> _Test:
    return lambda kind, arsenal: shots_to_kill(kind, arsenal[weapon], DIFFICULTIES["normal"]) == 1


def _outlasts_a_shell(kind: EnemyType, arsenal: Arsenal) -> bool:
    return not _one_shot("shotgun")(kind, arsenal)


def _has(figure: str, *values: float | None) -> _Test:
    return lambda kind, _: getattr(kind, figure) in values


CLAIMS = (
    Claim("One bullet is enough. The", _one_shot("pistol"), "It has {kind.hp} HP here. The"),
    Claim("One shotgun shell drops it.", _one_shot("shotgun"), "It has {kind.hp} HP here."),
    Claim("Quick, and too tough for one shell.", _outlasts_a_shell, "It is quick."),
    Claim("One hit defuses it; failing", _one_shot("pistol"), "Killing it defuses it; failing"),
    Claim("Step out, and one shell kills it.", _one_shot("shotgun"), "Step out, and shoot it."),
    Claim("everything within 22 steps", _has("shout", 22), "everything within {kind.shout} steps"),
    Claim("keeps three wisps in the air", _has("summon_cap", 3), "keeps wisps in the air"),
    Claim("It throws fans of five.", _has("volley", 5), "It throws bolts."),
    Claim("to fire a fan of three, and", _has("volley", 3, None), "to fire, and"),
    Claim("fires along it a second later", _has("windup", 1.1), "then fires along it"),
)


def true_advice(kind: EnemyType, hp: int, arsenal: Arsenal) -> str:
    """Return the advice on an enemy that has this many HP, after the difficulty has scaled them."""
    advice = kind.advice
    for claim in CLAIMS:
        if claim.words in advice:
            as_met = replace(kind, hp=hp)
            if not claim.holds(as_met, arsenal):
                advice = advice.replace(claim.words, claim.otherwise.format(kind=as_met))
    return advice
