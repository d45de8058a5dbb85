"""Every task, under the key that catalog rows and level files name it by."""

from core.ai.task import Task
from core.ai.tasks.attack import Attack
from core.ai.tasks.axe import Axe
from core.ai.tasks.burrow import Burrow
from core.ai.tasks.chase import Chase, DemonChase, DirectChase
from core.ai.tasks.hunt import Hunt
from core.ai.tasks.lunge import Lunge
from core.ai.tasks.patrol import RECTANGLE, TRIANGLE, Patrol
from core.ai.tasks.quake import Quake
from core.ai.tasks.ranged import Ranged
from core.ai.tasks.wander import Wander
from core.enemy import State
from core.navigation.follow import navigate
from core.navigation.steer import steer

TASKS: dict[str, Task] = {
    "idle": Task(),
    "wander": Wander(),
    "demon_hunt": Hunt(travel=steer, ends_in=State.DORMANT),
    "demon_chase": DemonChase(),
    "attack": Attack(),
    "hunt": Hunt(travel=navigate, ends_in=State.WANDER),
    "chase": Chase(),
    "direct_chase": DirectChase(),
    "lunge": Lunge(),
    "axe": Axe(),
    "triangle_patrol": Patrol(TRIANGLE),
    "rectangle_patrol": Patrol(RECTANGLE, is_track=True),
    "ranged": Ranged(),
    "quake": Quake(),
    "burrow": Burrow(),
}
