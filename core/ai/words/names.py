"""Names tasks, states, timers and foes in words that need no manual."""

from core.base.figures import limit_text
from core.catalog.enemy_type import EnemyType
from core.enemy import Enemy, State
from core.world import World

TASK_TITLES = {
    "idle": "Stand still",
    "wander": "Stroll",
    "demon_hunt": "Search",
    "demon_chase": "Chase",
    "attack": "Strike",
    "hunt": "Search by route",
    "chase": "Chase by route",
    "direct_chase": "Chase straight",
    "lunge": "Lunge",
    "axe": "Swing its axe",
    "triangle_patrol": "Walk a triangle",
    "rectangle_patrol": "Run its track",
    "ranged": "Fire volleys",
    "quake": "Shake the ground",
    "burrow": "Tunnel",
    "flee": "Run away",
    "keep_distance": "Back off",
    "strafe": "Circle",
    "take_cover": "Take cover",
    "flank": "Go round",
    "alert": "Shout for help",
    "patrol": "Walk its round",
    "snipe": "Snipe",
    "raise": "Raise the dead",
    "summon": "Summon",
    "foresee": "Foresee",
    "aimed_shot": "Aim and fire",
    "pounce": "Pounce",
    "shield": "Shield an ally",
    "fetch_help": "Fetch help",
    "overheat": "Overheat",
}

STATE_MEANINGS = {
    State.DORMANT: "It stands still, and has noticed nobody.",
    State.WANDER: "It moves about, and is after nobody.",
    State.AWARE: "It has a target, and knows where that is.",
    State.HUNTING: "It goes to where it last saw or heard its target.",
    State.ATTACKING: "It has begun an attack.",
    State.PAIN: "It flinches from a hit, and can do nothing.",
}

_TIMER_TITLES = {
    "ally": "next look for an ally",
    "axe": "next swing",
    "circle": "next look for room",
    "contact": "next touch",
    "cooldown": "next attack",
    "dig": "digging in",
    "errand": "running for help",
    "exposed": "above ground",
    "flank": "next look for a side",
    "flee": "next look for a refuge",
    "foresee": "next rings",
    "give way": "giving way",
    "grudge": "bearing a grudge",
    "heading": "next turn",
    "leap": "leaping",
    "overheated": "shield down",
    "pain": "flinching",
    "pick exit": "next look for an exit",
    "raise": "next raising",
    "replan": "next route",
    "respawn": "coming back",
    "ring": "warning ring",
    "seek": "next look for a corpse",
    "shield": "next link",
    "stand off": "standing off",
    "summon": "next summons",
    "take_cover": "next look for cover",
    "turned": "turned on its allies",
    "windup": "winding up",
}

_PHASE_TITLES = {
    "dash": "dashing",
    "dig": "digging in",
    "exposed": "above ground",
    "quake": "shaking",
    "ring": "marking its ring",
    "warn": "warning",
    "windup": "winding up",
}


def task_title(key: str, kind: EnemyType | None = None) -> str:
    """Return a task's name in words, as this type performs it. A mod's key is spelled out."""
    if key == "attack" and kind is not None and kind.attack == "ranged":
        return "Throw"
    return TASK_TITLES.get(key) or key.replace("_", " ").capitalize()


def phase_title(phase: str) -> str:
    """Return how far a task has got. Most phases, and a mod's, are plain words already."""
    return _PHASE_TITLES.get(phase, phase)


def timer_title(name: str) -> str:
    """Return what a timer counts down to, or what goes on while it runs."""
    return _TIMER_TITLES.get(name) or name.replace("_", " ")


def enemy_name(enemy: Enemy) -> str:
    return f"{enemy.type.name} #{enemy.id}"


def foe_name(world: World, enemy: Enemy) -> str:
    """Return "you", or the name of the enemy that this one is fighting."""
    return "you" if enemy.foe is None else enemy_name(world.enemies[enemy.foe])


def is_after_an_onlooker(world: World, enemy: Enemy) -> bool:
    """Return whether the enemy's foe is a player who only looks on at a duel, and is unseen."""
    return enemy.foe is None and world.level.watching


def exact_cells(limit: float) -> str:
    return "1 cell" if limit == 1 else f"{limit_text(limit)} cells"


def cells(distance: float) -> str:
    """Return a distance in whole cells, which keeps a sentence still enough to read."""
    return exact_cells(max(1, round(distance)))
