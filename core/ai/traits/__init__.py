"""Lists every trait, under the key that catalog rows and level files name it by."""

from core.ai.traits.body import Contact, Flies, Inert, Recovery, Splits
from core.ai.traits.fuse import Fuse
from core.ai.traits.trample import Trample
from core.behaviour import Trait

TRAITS: dict[str, Trait] = {
    "contact": Contact(),
    "split": Splits(),
    "recovery": Recovery(),
    "flies": Flies(),
    "trample": Trample(),
    "inert": Inert(),
    "fuse": Fuse(),  # This comes last, since it may be the end of the enemy.
}
