"""Says what each type of the catalog makes the player do, and which weapon answers it.

The answers are for the campaign's weapons. They are kept apart from the types, because a type is
part of the fingerprint of every level that uses it.
"""

from typing import NamedTuple

from core.catalog import CATALOG
from core.catalog.enemy_type import EnemyType

_SPOKEN_NAMES = {"bfg": "BFG", "rocket": "rocket launcher"}


class Counterplay(NamedTuple):
    makes_you: str  # This goes on from "It makes you".
    weapon: str
    because: str  # This says why that weapon, as a clause.

    @property
    def weapon_name(self) -> str:
        """Return the weapon as a sentence names it."""
        return _SPOKEN_NAMES.get(self.weapon, self.weapon)


COUNTERS = {
    "imp": Counterplay("keep backing away", "pistol", "one bullet goes through a whole line"),
    "demon": Counterplay("step back from its bite", "shotgun", "one shell drops it as it arrives"),
    "caco": Counterplay("keep moving sideways", "chaingun", "it is slow, and throws from afar"),
    "baron": Counterplay(
        "dodge, for no door stops its bolts", "chaingun", "it reaches further than they are thrown"
    ),
    "cyber": Counterplay("give ground as you fire", "shotgun", "it is tough, and has to come near"),
    "spectre": Counterplay(
        "listen, and watch the crosshair", "shotgun", "the spread forgives your aim"
    ),
    "revenant": Counterplay("stop its swing", "chainsaw", "every bite makes it flinch"),
    "archvile": Counterplay("sidestep at once", "chaingun", "it dies before its second bolt"),
    "mancubus": Counterplay(
        "respect its long reach", "shotgun", "one shell does it, and fire cannot"
    ),
    "pinky": Counterplay("hold a doorway", "incinerator", "the flames take the whole queue"),
    "stalker": Counterplay("sidestep late", "shotgun", "one shell meets the lunge"),
    "crab": Counterplay("keep room behind you", "incinerator", "the flames take its young too"),
    "bomb": Counterplay("shoot before it touches you", "pistol", "one bullet defuses it"),
    "medusa": Counterplay("keep firing without a pause", "chaingun", "every wound stops her"),
    "harpy": Counterplay(
        "take a wide step aside", "chaingun", "you can stay beyond the fan's range"
    ),
    "giant": Counterplay("stay out of corners", "shotgun", "it is slow, and every pellet lands"),
    "minotaur": Counterplay("step out of its arc", "shotgun", "two shells do it from close by"),
    "sleipnir": Counterplay("keep off its track", "chaingun", "bullets catch what rockets miss"),
    "snake": Counterplay("leave the ring, then strike", "bfg", "it is up only for a moment"),
    "marksman": Counterplay(
        "cross open ground under a beam", "chaingun", "no gun is quicker from afar"
    ),
    "sentry": Counterplay(
        "come at it from behind", "shotgun", "one shell kills it before it turns"
    ),
    "wisp": Counterplay("put your back to a wall", "incinerator", "the flames sweep up a pack"),
    "matron": Counterplay("push past her wisps", "rocket", "the blast takes the wisps with her"),
    "necromancer": Counterplay(
        "choose whom to kill first", "bfg", "it falls with all that it would raise"
    ),
    "rocketeer": Counterplay(
        "lead its missile into a pillar", "chaingun", "it dies before it reloads"
    ),
    "overmind": Counterplay("keep a pillar at hand", "bfg", "two shots end it, and its wisps"),
    "soldier": Counterplay("step off its red line", "pistol", "any hit spoils its aim"),
    "stoker": Counterplay(
        "sidestep a slow fireball", "chaingun", "it stands far off, and fire is wasted"
    ),
    "leaper": Counterplay("look up, and leave the ring", "shotgun", "it lands winded at your feet"),
    "warden": Counterplay(
        "follow the link and kill it first", "chaingun", "any hit breaks the link"
    ),
    "soul_stone": Counterplay(
        "follow the thread, and break it", "shotgun", "it stands still for every pellet"
    ),
}


def counter_to(kind: EnemyType) -> Counterplay | None:
    """Return the counter to a type, or None if it is a level's own or fights in another way."""
    original = CATALOG.get(kind.id)
    if original is None or (kind.tasks, kind.resists) != (original.tasks, original.resists):
        return None
    return COUNTERS[kind.id]
