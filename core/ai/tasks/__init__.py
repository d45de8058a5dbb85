"""Lists every task, under the key that catalog rows and level files name it by."""

from core.ai.task import Task
from core.ai.tasks.alert import Alert
from core.ai.tasks.attack import Attack
from core.ai.tasks.axe import Axe
from core.ai.tasks.burrow import Burrow
from core.ai.tasks.chase import Chase, DemonChase, DirectChase
from core.ai.tasks.conjure import Raise, Summon
from core.ai.tasks.fetch import FetchHelp
from core.ai.tasks.flank import Flank
from core.ai.tasks.footwork import KeepDistance, Strafe
from core.ai.tasks.foresee import Foresee
from core.ai.tasks.hunt import Hunt
from core.ai.tasks.lunge import Lunge
from core.ai.tasks.overheat import Overheat
from core.ai.tasks.patrol import RECTANGLE, TRIANGLE, OwnPatrol, Patrol
from core.ai.tasks.pounce import Pounce
from core.ai.tasks.quake import Quake
from core.ai.tasks.ranged import Ranged
from core.ai.tasks.retreat import Flee, TakeCover
from core.ai.tasks.shield import Shield
from core.ai.tasks.snipe import AimedShot, Snipe
from core.ai.tasks.wander import Wander
from core.enemy import State
from core.navigation.steer import steer, travel

TASKS: dict[str, Task] = {
    "idle": Task(),
    "wander": Wander(),
    "demon_hunt": Hunt(travel=steer, ends_in=State.DORMANT),
    "demon_chase": DemonChase(),
    "attack": Attack(),
    "hunt": Hunt(travel=travel, ends_in=State.WANDER),
    "chase": Chase(),
    "direct_chase": DirectChase(),
    "lunge": Lunge(),
    "axe": Axe(),
    "triangle_patrol": Patrol(TRIANGLE),
    "rectangle_patrol": Patrol(RECTANGLE, is_track=True),
    "ranged": Ranged(),
    "quake": Quake(),
    "burrow": Burrow(),
    "flee": Flee(),
    "keep_distance": KeepDistance(),
    "strafe": Strafe(),
    "take_cover": TakeCover(),
    "flank": Flank(),
    "alert": Alert(),
    "patrol": OwnPatrol(),
    "snipe": Snipe(),
    "raise": Raise(),
    "summon": Summon(),
    "aimed_shot": AimedShot(),
    "foresee": Foresee(),
    "pounce": Pounce(),
    "shield": Shield(),
    "fetch_help": FetchHelp(),
    "overheat": Overheat(),
}

# Mods were once free to use these keys, so a mod's task of the same name takes the place of ours.
YIELDING_TASKS = ("aimed_shot", "foresee", "pounce", "shield", "fetch_help", "overheat")
