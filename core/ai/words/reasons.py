"""Rewords the terse reasons that the rules give.

The terse forms are what the trace prints and what saves hold, so they cannot change. Each table
here pairs a pattern of them with its plain form, in which `{0}` and `{1}` are the pattern's groups
and `{foe}` is whoever the enemy is after. A reason that no pattern matches, such as a mod's, is
shown as it was written.
"""

import re
from decimal import Decimal
from functools import lru_cache

from core.ai.words.names import foe_name, is_after_an_onlooker, task_title
from core.enemy import Enemy
from core.world import World

Phrases = tuple[tuple[str, str], ...]

_WAITS: Phrases = (
    ("dead", "cannot run, as it is dead"),
    ("waiting for a trigger|waiting to enter", "waits for it to arrive"),
    ("asleep|it is dormant", "waits for it to wake"),
    ("in pain", "waits out the flinch"),
    ("underground", "waits for it to come up"),
    ("no target", "waits for a target"),
    ("no sight|sees true: it does not", "waits to see {foe}"),
    ("sees false: it does", "waits to lose sight of {foe}"),
    ("player hidden", "waits for your cloak to end"),
    (r"#\d+ hidden", "waits for {foe} to come up"),
    (r"cooldown (\S+) s", "waits {0} s to be ready again"),
    (r"out of range \((\S+) > (\S+)\)", "waits for {foe} within {1} cells (now {0})"),
    (
        r"out of reach \((\S+) (above|below) > (\S+)\)",
        "waits for {foe} within {2} of its own height (now {0} {1})",
    ),
    (r"far enough \((\S+) of (\S+)\)", "waits for {foe} nearer than {1} cells (now {0})"),
    (r"(?:closer|farther)_than \S+: no target", "waits for a target"),
    (r"closer_than (\S+): it is (.+) off", "waits for {foe} nearer than {0} cells (now {1})"),
    (r"farther_than (\S+): it is (.+) off", "waits for {foe} beyond {0} cells (now {1})"),
    (r"allies_below (\d+): it has (\d+)", "waits for its allies to be fewer than {0} (now {1})"),
    (r"allies_above (\d+): it has (\d+)", "waits for its allies to be more than {0} (now {1})"),
    ("above half HP", "waits for its health to fall to half"),
    ("it has shouted", "waits for a new target to shout about"),
    ("unhurt", "waits to be wounded"),
    ("no idle ally near", "waits for an ally nearby who has noticed nothing"),
    ("it has fetched help", "never runs twice"),
    ("mid-attack", "waits for its other attack to end"),
    ("mid-swing", "waits for its swing to end"),
    ("no free corpse in sight", "waits to see a corpse with room to rise"),
    ("its type names no summons", "waits for its type to name what it summons"),
    ("it was itself summoned", "never runs in one that was itself summoned"),
    (r"summon_cap: (\d+) of (\d+) alive", "waits for a helper to die ({0} of {1} alive)"),
    ("no room", "waits for room beside it"),
    ("no room behind", "waits for room behind it"),
    ("no room behind: (.+)", "waits for room behind it: {0}"),
    ("no ally is after its target", "waits for an ally to join the fight"),
    ("no ally is on its side", "waits for an ally to crowd its side"),
    ("no ally to shield", "waits to see an ally that has no shield"),
    (r"heat (\d+) of (\d+)", "waits for it to have made {1} attacks (now {0})"),
    ("no side is free", "waits for a free side"),
    ("line blocked by (.+)", "waits for a clear line, past {0}"),
    ("line blocked: (.+)", "waits for a clear line: {0}"),
    ("no clear floor on its line", "waits for clear floor to dash over"),
    ("it has no waypoints", "waits for its level to give it waypoints"),
    ("cornered", "waits for somewhere to run to"),
    ("no cover near", "waits for cover nearby"),
    ("its attack is ready", "waits until it has attacked"),
    (r"failed with (\w+)", "waits for its mod to be mended ({0})"),
)

_OBSTACLES: Phrases = (
    ("giving way", "it is giving way to another"),
    ("its speed is 0", "it cannot walk"),
    ("no route", "it finds no way there"),
    ("no route: (its goal .+)", "{0}"),
    ("no route: (.+)", "it finds no way there: {0}"),
    ("no route past (.+)", "it finds no way past {0}"),
    ("blocked by (.+); routes is false", "it is stuck at {0}, and cannot plan a way round"),
    ("blocked by (.+)", "it is held up by {0}"),
    ("(.+); routes is false", "{0}, and it cannot plan a way round"),
)

_BLINDNESS: Phrases = (
    ("dead", "it is dead"),
    ("waiting for a trigger|waiting to enter", "it has not arrived"),
    ("cloak", "you are cloaked"),
    ("underground", "{foe} is underground"),
    (r"out of range \((\S+) > sight (\S+)\)", "{0} cells is beyond its sight of {1}"),
    (r"out of view \((\S+) > (\S+)\)", "it is facing {0} away, and sees only {1} to each side"),
    (r"([a-z ]+) at \d+,\d+", "a {0} is in the way"),
    (r"([a-z]+) at \d+,\d+, (\S+) high", "a {0}, {1} high, is in the way"),
    ("the corner of a wall", "the corner of a wall is in the way"),
)

_HEARING: Phrases = (
    ("deaf", "it is deaf"),
    ("waiting for a trigger|waiting to enter", "it has not arrived"),
    ("no noise yet", "there has been no noise"),
    ("a wall or door is between", "a wall or a door stopped the noise"),
    (
        r"too far \((\S+) steps > hearing (\S+)\)",
        "the noise was {0} steps off; it hears only {1}",
    ),
    (r"(\d+) steps off", "the noise was {0} steps away"),
    (r"(\d+) steps off, but .+", "the noise was {0} steps away, but it never searches"),
)

_CAUSES: Phrases = (
    ("sight", "it saw its target"),
    ("sight lost", "it lost sight of its target"),
    ("noise", "it heard a noise"),
    (r"shout from (#\d+)", "it heard {0} shout"),
    (r"saw (#\d+)", "it saw {0}"),
    ("hit", "you hit it"),
    (r"hit by (#\d+)", "{0} hit it"),
    ("a trigger", "a trigger roused it"),
    ("player near", "you came near"),
    (r"(#\d+) near", "{0} came near"),
    ("player hidden", "you were cloaked"),
    (r"(#\d+) hidden", "{0} went underground"),
    ("in range", "its target was in reach"),
    ("out of range", "its target got too far away"),
    ("windup over", "it finished its attack"),
    ("pain", "a hit made it flinch"),
    ("stunned", "your boon stunned it"),
    ("terror", "your boon made a death terrify it"),
    ("turned", "your boon turned it on its allies"),
    ("fetched help", "it had fetched help"),
    ("recovery", "it reeled from a hit"),
    ("pain over", "the flinch passed"),
    ("nobody there", "it found nobody there"),
    ("no route", "it found no way there"),
    ("no route: (.+)", "it found no way there: {0}"),
    ("felt footsteps", "it felt footsteps"),
    ("no safe exit|exit unsafe", "it had nowhere safe to come up"),
    ("warning ring", "it marked where it will come up"),
    ("came up", "it came up"),
    ("axe swing", "it began a swing"),
    ("lunge warning", "it began a lunge"),
    ("crouching to leap", "it crouched to leap"),
    ("quake", "it began to shake the ground"),
    ("taking aim", "it took aim"),
    ("shot fired", "it fired"),
    ("back on patrol", "it went back to its round"),
    ("(swing|dash|leap|quakes|volleys) over", "its {0} ended"),
    ("(.+) called off(?:: .+)?", "its {0} was called off"),
)

_FRACTION = r"\d+(?:\.\d+)?(?:e-\d\d)?"
_HEALTH = re.compile(rf"hp_(below|above) ({_FRACTION}): it has (exactly )?({_FRACTION})")
_GAP = re.compile(r"a gap of (\d+) at \d+,\d+, narrower than its ([\d.]+)")
_COORDINATES = re.compile(r" at \d+,\d+")  # The map shows none, so they would only puzzle.


def waiting_for(world: World, enemy: Enemy, key: str, reason: str) -> str:
    """Say what a blocked task is waiting for, given the reason that it is blocked."""
    if reason == f"it is {enemy.state}":
        only_when = enemy.makeup.tasks[key].only_when
        if only_when == "hunting":
            return _search_waits_for(world, enemy)
        if only_when == "wander":
            is_busy = enemy.has_target or enemy.lkp is not None
            return "waits for it to give up" if is_busy else "waits for it to wake"
    if reason == "player hidden" and is_after_an_onlooker(world, enemy):
        reason = "no target"
    if health := _HEALTH.fullmatch(reason):
        side, limit, exactly, now = health.groups(default="")
        return f"waits for health {side} {percent(limit)} (now {exactly}{percent(now)})"
    for other in enemy.makeup.tasks:
        if reason == f"{other} is ready":
            return f"waits for {task_title(other, enemy.type)} to have had its turn"
    return _reworded(_WAITS, reason, foe_name(world, enemy)) or f"waits: {reason}"


def _search_waits_for(world: World, enemy: Enemy) -> str:
    if enemy.has_target:
        return f"waits to lose track of {foe_name(world, enemy)}"
    return "waits to hear a noise"


def obstacle_in_words(reason: str) -> str:
    """Reword what `why_not_moving` gives, as a clause."""
    reason = _GAP.sub(r"a gap \1 cells wide, and its body is \2 wide", reason)
    return _reworded(_OBSTACLES, reason) or reason


def blindness_in_words(world: World, enemy: Enemy, reason: str) -> str:
    """Reword what `why_not_seeing` gives, as a clause."""
    if reason == "cloak" and is_after_an_onlooker(world, enemy):
        return "you are only looking on"
    return _reworded(_BLINDNESS, reason, foe_name(world, enemy)) or reason


def hearing_in_words(reason: str) -> str:
    """Reword what `hearing_of_last_noise` gives, as a clause."""
    return _reworded(_HEARING, reason) or reason


def cause_in_words(cause: str) -> str:
    """Reword the cause of a change of state, as a clause in the past tense."""
    return (_reworded(_CAUSES, cause) or cause).replace("_", " ")


def percent(fraction: str) -> str:
    """Write a fraction as a percentage, keeping every digit that it was given with."""
    return f"{(Decimal(fraction) * 100).normalize():f}%"


@lru_cache(256)
def _reworded(phrases: Phrases, reason: str, foe: str = "") -> str | None:
    for pattern, plain in phrases:
        if match := re.fullmatch(pattern, reason):
            text = plain.format(*match.groups(), foe=foe)
            text = _COORDINATES.sub("", text)
            return re.sub(r"(?<![\d.])1 (cell|step|attack)s\b", r"1 \1", text)
    return None
