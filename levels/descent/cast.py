"""The Descent's monsters: the part that each plays in a fight, and how deep it is first met."""

from typing import Literal, NamedTuple

from core.base.rng import Rng

Role = Literal["rusher", "thrower", "pouncer", "heavy", "helper"]


class Actor(NamedTuple):
    type: str
    first_depth: int
    cost: int  # This is how much trouble it is, where an imp is 1.


Cast = dict[Role, list[Actor]]

# fmt: off
ACTORS: Cast = {
    "rusher": [
        Actor("imp", 1, 1), Actor("demon", 1, 2), Actor("stalker", 3, 3), Actor("pinky", 3, 2),
        Actor("spectre", 4, 3), Actor("bomb", 5, 3), Actor("revenant", 5, 3), Actor("wisp", 6, 3),
        Actor("crab", 7, 7),
    ],
    "thrower": [
        Actor("soldier", 1, 2), Actor("stoker", 1, 3), Actor("caco", 2, 3), Actor("harpy", 4, 4),
        Actor("baron", 4, 4), Actor("sentry", 6, 6), Actor("marksman", 7, 6),
        Actor("archvile", 7, 5), Actor("rocketeer", 8, 7),
    ],
    "pouncer": [Actor("leaper", 2, 3)],
    "heavy": [
        Actor("demon", 1, 2), Actor("mancubus", 2, 3), Actor("cyber", 4, 5),
        Actor("minotaur", 6, 9), Actor("medusa", 8, 12),
    ],
    "helper": [Actor("warden", 3, 4), Actor("matron", 7, 10), Actor("necromancer", 8, 9)],
}
# fmt: on
MOST_OF_A_ROLE = 3


def cast_at(rng: Rng, depth: int) -> Cast:
    """Choose a few types for each role, of which the first is one of the newest."""
    cast: Cast = {}
    for role, actors in ACTORS.items():
        known = [actor for actor in actors if actor.first_depth <= depth]
        if known:
            newest = rng.choice(known[-2:])
            others = [actor for actor in rng.shuffled(known) if actor != newest]
            cast[role] = [newest, *others[: MOST_OF_A_ROLE - 1]]
    return cast
