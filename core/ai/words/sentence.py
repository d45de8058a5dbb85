"""Says in one sentence what an enemy is doing and why.

The sentence is made from what the decision was made from: the running task and its phase, that
task's conditions, the enemy's senses and timers, and whatever is in its way.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from core.ai.custom.task import Adapted
from core.ai.signs import absence_of
from core.ai.task import closing_distance, foe_hidden, out_of_reach
from core.ai.tasks.axe import Arm
from core.ai.tasks.burrow import Tunnel
from core.ai.tasks.chase import STAND_OFF, Chase, holds_high_ground
from core.ai.tasks.conjure import Grave
from core.ai.tasks.fetch import ally_to_fetch
from core.ai.tasks.shield import ward_of
from core.ai.traits.fuse import Wick
from core.ai.traits.trample import Gallop
from core.ai.why import ARRIVAL_SLACK, explain, why_going_round, why_not_moving, why_not_seeing
from core.ai.words.conditions import condition_clauses
from core.ai.words.curses import curse_at_work
from core.ai.words.names import cells, enemy_name, exact_cells, foe_name, is_after_an_onlooker
from core.ai.words.reasons import blindness_in_words, obstacle_in_words, waiting_for
from core.ballistics.sight import touches_foe
from core.base.figures import figure_beside
from core.behaviour import IDLE
from core.enemy import Enemy, State
from core.play.resting import bonds, can_return, holder_of, is_at_rest, stones
from core.world import World


class Account(NamedTuple):
    """Holds what an enemy is doing and, unless that speaks for itself, a clause that says why."""

    doing: str
    because: str = ""


def says(world: World, enemy: Enemy) -> str:
    """Return the sentence at the top of the AI panel, which `sim --why` prints too."""
    if not enemy.alive:
        return _absent(world, enemy)
    sentence = _of_the_living(world, enemy)
    if curse := curse_at_work(world, enemy):
        return f"{sentence.removesuffix('.')} (the curse {curse.name})."
    return sentence


def _of_the_living(world: World, enemy: Enemy) -> str:
    if account := _above_its_tasks(world, enemy):
        return _sentence(account)
    is_modded = isinstance(enemy.running, Adapted)
    account = (_modded if is_modded else _ACCOUNTS.get(enemy.task, _modded))(world, enemy)
    if conditions := _conditions_met(world, enemy):
        account = Account(account.doing, conditions)
    if obstacle := why_not_moving(world, enemy):
        return f"{account.doing}, but {obstacle_in_words(obstacle)}."
    return _sentence(account)


def _sentence(account: Account) -> str:
    if account.because:
        return f"{account.doing}, because {account.because}."
    return f"{account.doing}."


def _absent(world: World, enemy: Enemy) -> str:
    absence = absence_of(world, enemy)
    if absence == "waiting for a trigger":
        return "Not here yet, because the trigger that brings it in has not fired."
    if absence == "waiting to enter":
        return "Not here yet, and waiting for its turn and for room to enter."
    if enemy.makeup.inert:
        return "Broken."
    if stone := holder_of(world, enemy):
        return f"Dead, but {enemy_name(stone)} will bring it back in {_seconds(enemy, 'respawn')}."
    if world.level.respawn and can_return(enemy) and is_at_rest(world, enemy):
        return "Dead, and at rest: it will not come back."
    if "respawn" in enemy.timers:
        return f"Dead, and coming back in {_seconds(enemy, 'respawn')}."
    return "Dead."


def _above_its_tasks(world: World, enemy: Enemy) -> Account | None:
    """Account for whatever matters more than the running task, or return None."""
    foe = foe_name(world, enemy)
    if Wick in enemy.makeup.memories and enemy.recall(Wick).lit:
        return Account(f"Exploding in {_seconds(enemy, 'fuse')}", f"touching {foe} lit its fuse")
    if any(stone is enemy for stone, _ in stones(world)):
        return _holding_the_dead(world, enemy)
    if enemy.makeup.inert and not enemy.makeup.tasks:
        return Account("Standing until it is broken", "no dead are bound to it")
    if enemy.asleep:
        return Account(f"Asleep until it sees {foe}, hears a noise or is hit")
    if enemy.state is State.PAIN:
        is_terrified = enemy.log and enemy.log[-1].cause == "terror"
        return Account("Flinching", "an ally has died" if is_terrified else "it has just been hit")
    if Gallop in enemy.makeup.memories and enemy.recall(Gallop).bearing_down:
        return Account(f"About to trample {_foe_at_distance(world, enemy)}, as it runs past")
    return None


def _holding_the_dead(world: World, enemy: Enemy) -> Account:
    held = len({dead.id for stone, dead in bonds(world) if stone is enemy})
    if held:
        return Account(f"Bringing back {held} of the dead, who will rest if it is broken")
    return Account("Waiting to bring back the dead, until it is broken")


def _conditions_met(world: World, enemy: Enemy) -> str:
    """Return the conditions that let the running task run, joined as one clause."""
    when = enemy.makeup.conditions.get(enemy.task)
    if when is None:
        return ""
    return " and ".join(condition_clauses(when, foe_name(world, enemy)))


def _seconds(enemy: Enemy, timer: str) -> str:
    return f"{figure_beside(enemy.seconds_left(timer), 0, places=1)} s"


def _foe_at_distance(world: World, enemy: Enemy) -> str:
    distance = math.dist(enemy.at, world.foe_of(enemy).at)
    return f"{foe_name(world, enemy)}, {cells(distance)} away"


def _ways_of_noticing(enemy: Enemy) -> list[tuple[float, bool]]:
    """Return how near a foe must be for each task that notices one, and whether it must be seen."""
    ways = []
    for task in enemy.makeup.tasks.values():
        if ranges := task.ranges(enemy):
            needs_sight = task.needs_sight if isinstance(task, Chase) else True
            ways.append((ranges[0], needs_sight))
    return ways


def _at_leisure(world: World, enemy: Enemy, doing: str) -> Account:
    """Account for an enemy that has nothing better to do than this."""
    if enemy.has_target:
        return Account(doing, "nothing that it would rather do can run")
    if is_after_an_onlooker(world, enemy):
        return Account(doing, "it has found nobody to fight")
    ways = _ways_of_noticing(enemy)
    if not ways:
        return Account(doing, "it is after nobody")
    notices_within, needs_sight = max(ways)

    foe = foe_name(world, enemy)
    is_too_far = math.dist(enemy.at, world.foe_of(enemy).at) > notices_within
    if is_too_far and not foe_hidden(world, enemy):
        within = f"within {exact_cells(notices_within)}"
        if needs_sight:
            return Account(f"{doing} until it sees {foe} {within}")
        comes = "come" if enemy.foe is None else "comes"
        return Account(f"{doing} until {foe} {comes} {within}")
    if reason := why_not_seeing(world, enemy):
        return Account(doing, f"it cannot see {foe}: {blindness_in_words(world, enemy, reason)}")
    return Account(doing, f"it has not noticed {foe} yet")


def _standing(world: World, enemy: Enemy) -> Account:
    if world.outcome == "dead" and enemy.has_target and enemy.foe is None:
        return Account("Standing still", "you are dead")
    if IDLE in enemy.makeup.tasks:
        return _at_leisure(world, enemy, "Standing still")
    verdicts = explain(world, enemy)
    if any(verdict.status == "eligible" for verdict in verdicts):
        return Account("About to look around and choose what to do")
    if not (enemy.has_target and verdicts):
        return _at_leisure(world, enemy, "Standing still")
    wait = waiting_for(world, enemy, verdicts[0].key, verdicts[0].reason)
    return Account("Standing still", f"no task can run: the first {wait}")


def _strolling(world: World, enemy: Enemy) -> Account:
    return _at_leisure(world, enemy, "Strolling about")


def _walking_its_round(world: World, enemy: Enemy) -> Account:
    doing = "Running its track" if enemy.task == "rectangle_patrol" else "Walking its round"
    return _at_leisure(world, enemy, doing)


def _searching(world: World, enemy: Enemy) -> Account:
    foe = foe_name(world, enemy)
    cause = enemy.log[-1].cause if enemy.log else ""
    noise = world.noise
    heard_since = noise and noise.origin == enemy.lkp and noise.tick >= enemy.state_since
    if heard_since or cause == "noise":
        place = "where it heard a noise"
    elif cause == "sight lost":
        place = f"where it last saw {foe}"
    elif cause.startswith("shout"):
        place = "where an ally's shout sent it"
    elif cause.startswith("hit"):
        place = "where it was hit from"
    else:
        place = f"where it last knew {foe} to be"
    goal = enemy.lkp or enemy.at
    distance = cells(math.dist(enemy.at, goal))
    if barrier := why_going_round(world, enemy):
        return Account(f"Going the long way round to {place}, {distance} away", barrier)
    return Account(f"Walking to {place}, {distance} away")


def _chasing(world: World, enemy: Enemy) -> Account:
    foe = foe_name(world, enemy)
    if STAND_OFF in enemy.timers:
        return Account(f"Facing {_foe_at_distance(world, enemy)}", "it has only just backed off")
    if holds_high_ground(world, enemy):
        return Account(
            "Holding the high ground", f"it has a shot at {_foe_at_distance(world, enemy)}"
        )
    distance = math.dist(enemy.at, world.foe_of(enemy).at)
    is_near = distance <= closing_distance(world, enemy) + ARRIVAL_SLACK
    if is_near and not out_of_reach(world, enemy):
        hurts_by_touch = "contact" in enemy.type.traits and enemy.type.damage > 0
        if hurts_by_touch and touches_foe(world, enemy):
            return Account(f"Pressing close to {foe}", "its touch hurts")
        if "cooldown" in enemy.timers:
            return Account(f"Standing right by {foe} until it is ready to strike again")
        return Account(f"Standing right by {foe}", "it can come no closer")
    if barrier := why_going_round(world, enemy):
        return Account(f"Going the long way round to {_foe_at_distance(world, enemy)}", barrier)
    doing = f"Chasing {_foe_at_distance(world, enemy)}"
    if enemy.sees:
        return Account(doing, f"it sees {foe}")
    ranges = enemy.running.ranges(enemy)
    if enemy.task == "chase" and ranges:
        return Account(doing, f"it tracks {foe} within {exact_cells(ranges[1])}, seen or not")
    return Account(doing, f"it knows where to find {foe}")


def _attacking(world: World, enemy: Enemy) -> Account:
    foe = foe_name(world, enemy)
    verb = "throw at" if enemy.type.attack == "ranged" else "strike"
    because = f"it had {foe} within its reach of {exact_cells(enemy.type.range)}"
    return Account(f"Winding up to {verb} {foe}", because)


def _came_within(world: World, enemy: Enemy) -> str:
    return f"{foe_name(world, enemy)} came within {exact_cells(enemy.type.range)}"


def _lunging(world: World, enemy: Enemy) -> Account:
    foe = foe_name(world, enemy)
    if enemy.phase == "dash":
        return Account(f"Dashing at {foe} in a straight line", "its warning is over")
    return Account(f"About to dash at {foe}", f"{_came_within(world, enemy)} on a clear line")


def _swinging(world: World, enemy: Enemy) -> Account:
    foe = foe_name(world, enemy)
    swing = enemy.recall(Arm).swing
    if swing and swing.swept(world.tick) >= 1:
        return Account(f"Recovering from a swing at {foe}")
    return Account(f"Swinging at {foe}", f"{foe} came within its blade's reach")


def _firing(world: World, enemy: Enemy) -> Account:
    foe = foe_name(world, enemy)
    if enemy.phase == "windup":
        return Account(f"Winding up a volley at {foe}", f"it sees {foe} within its reach")
    return Account("Holding still until its next volley is ready", f"it still sees {foe}")


def _quaking(world: World, enemy: Enemy) -> Account:
    because = f"it is down to half health and {_came_within(world, enemy)}"
    return Account("Shaking the ground", because)


def _burrowing(world: World, enemy: Enemy) -> Account:
    foe = foe_name(world, enemy)
    tunnel = enemy.recall(Tunnel)
    if enemy.phase == "ring":
        return Account("About to burst up inside its ring", f"it has tunnelled close to {foe}")
    if enemy.phase == "exposed":
        if tunnel.volleys:
            return Account(f"Spitting bolts at {foe}", "it is down to half health")
        return Account("Resting above ground, where it can be hurt, before it digs in again")
    if enemy.phase != "underground":
        return Account("Digging in, where it cannot be hurt")
    if tunnel.exit is not None:
        return Account(f"Tunnelling toward {_foe_at_distance(world, enemy)}", "it feels footsteps")
    if foe_hidden(world, enemy):
        return Account("Lying underground", f"it cannot sense {foe}")
    return Account("Lying underground", f"it has found nowhere safe to come up near {foe}")


def _fleeing(world: World, enemy: Enemy) -> Account:
    verb = "Hiding" if enemy.phase == "hiding" else "Running"
    return Account(f"{verb} from {foe_name(world, enemy)}", "it would rather escape than fight")


def _taking_cover(world: World, enemy: Enemy) -> Account:
    verb = "Hiding" if enemy.phase == "hiding" else "Running for cover"
    return Account(f"{verb} from {foe_name(world, enemy)} until it is ready to strike again")


def _backing_off(world: World, enemy: Enemy) -> Account:
    return Account(f"Backing off from {_foe_at_distance(world, enemy)}", "that is too near for it")


def _circling(world: World, enemy: Enemy) -> Account:
    return Account(f"Circling {_foe_at_distance(world, enemy)}, until it is ready to strike")


def _flanking(world: World, enemy: Enemy) -> Account:
    doing = f"Going round to another side of {foe_name(world, enemy)}"
    return Account(doing, "an ally is already on this one")


def _shouting(world: World, enemy: Enemy) -> Account:
    return Account("Shouting for help", f"it has just noticed {foe_name(world, enemy)}")


def _fetching(world: World, enemy: Enemy) -> Account:
    ally = ally_to_fetch(world, enemy)
    if ally is None:
        return Account("Calling its allies to come back with it")
    distance = cells(math.dist(enemy.at, ally.at))
    return Account(f"Running to fetch {enemy_name(ally)}, {distance} away", "it is wounded")


def _sniping(world: World, enemy: Enemy) -> Account:
    foe = foe_name(world, enemy)
    if enemy.phase == "aim fixed":
        return Account("About to fire along its beam", "its aim is now fixed")
    return Account(f"Taking aim at {_foe_at_distance(world, enemy)}", f"it sees {foe}")


def _aiming(world: World, enemy: Enemy) -> Account:
    return Account("About to fire along its beam", f"{foe_name(world, enemy)} stood there")


def _foreseeing(world: World, enemy: Enemy) -> Account:
    foe = foe_name(world, enemy)
    if enemy.phase == "marking":
        return Account("Marking rings to burst", f"it expects {foe} there")
    return Account(f"Judging the course of {foe}", _came_within(world, enemy))


def _pouncing(world: World, enemy: Enemy) -> Account:
    foe = foe_name(world, enemy)
    if enemy.phase == "crouching":
        return Account("Crouching to leap onto its ring", _came_within(world, enemy))
    if enemy.phase == "leaping":
        return Account("Leaping onto its ring", f"{foe} stood there")
    if enemy.phase == "perched":
        return Account(f"Waiting on its ledge to have {foe} within {exact_cells(enemy.type.range)}")
    return Account("Lying winded", "it has just landed")


def _shielding(world: World, enemy: Enemy) -> Account:
    ally = ward_of(world, enemy)
    if ally is None:
        return Account("Looking for an ally to shield")
    verb = "Shielding" if enemy.phase == "shielding" else "Linking itself to"
    because = f"it sees both that ally and {foe_name(world, enemy)}"
    return Account(f"{verb} {enemy_name(ally)}", because)


def _overheating(world: World, enemy: Enemy) -> Account:
    return Account("Standing with its shield down", "its attacks have overheated it")


def _raising(world: World, enemy: Enemy) -> Account:
    number = enemy.recall(Grave).corpse
    if number is None or number >= len(world.enemies):
        return Account("Looking for a dead ally to bring back")
    corpse = world.enemies[number]
    if enemy.phase == "casting":
        return Account(f"Bringing {enemy_name(corpse)} back to life", "it has reached the corpse")
    distance = cells(math.dist(enemy.at, corpse.at))
    return Account(f"Walking to the corpse of {enemy_name(corpse)}, {distance} away, to revive it")


def _summoning(world: World, enemy: Enemy) -> Account:
    helper = world.types[enemy.type.summons or enemy.type_id]
    because = f"it is after {foe_name(world, enemy)} and has room for a helper"
    return Account(f"Calling in another {helper.name}", because)


def _modded(world: World, enemy: Enemy) -> Account:
    """Account for a mod's task by its own summary, and by what it last gave to `me.say`."""
    doing = "Following its mod's rule"
    if summary := enemy.running.summary.strip().rstrip("."):
        doing += f" ({summary})"
    if enemy.phase:
        doing += f", and now {enemy.phase}"
    if enemy.state is State.ATTACKING and "windup" in enemy.timers:
        doing += f", with {_seconds(enemy, 'windup')} of its windup left"
    return Account(doing)


_ACCOUNTS: dict[str, Callable[[World, Enemy], Account]] = {
    IDLE: _standing,
    "wander": _strolling,
    "demon_hunt": _searching,
    "demon_chase": _chasing,
    "attack": _attacking,
    "hunt": _searching,
    "chase": _chasing,
    "direct_chase": _chasing,
    "lunge": _lunging,
    "axe": _swinging,
    "triangle_patrol": _walking_its_round,
    "rectangle_patrol": _walking_its_round,
    "ranged": _firing,
    "quake": _quaking,
    "burrow": _burrowing,
    "flee": _fleeing,
    "keep_distance": _backing_off,
    "strafe": _circling,
    "take_cover": _taking_cover,
    "flank": _flanking,
    "alert": _shouting,
    "patrol": _walking_its_round,
    "snipe": _sniping,
    "raise": _raising,
    "summon": _summoning,
    "foresee": _foreseeing,
    "aimed_shot": _aiming,
    "pounce": _pouncing,
    "shield": _shielding,
    "fetch_help": _fetching,
    "overheat": _overheating,
}
