"""Lets the perks answer a tick's wounds and deaths. One answer may set off another."""

from core.ai.brain import stagger
from core.base.clock import ticks
from core.catalog.descent import perks as figures
from core.catalog.descent.perks import Perks
from core.combat.damage import land_hits
from core.combat.perks.common import harm, monsters_near, note_use
from core.enemy import BURNING, Enemy
from core.events import EnemyHit, Event
from core.player import MAX_HP, Player
from core.world import World

BURN = "burn"  # This is the cause of the hits that burning deals.


def answer_events(world: World, perks: Perks) -> None:
    """Answer each of this tick's events, and then those that the answers themselves cause."""
    answered = 0
    while answered < len(world.events) and world.outcome == "playing":
        _answer(world, perks, world.events[answered])
        land_hits(world)
        answered += 1


def _answer(world: World, perks: Perks, event: Event) -> None:
    if event["kind"] == "enemy_hit" and event["by"] == "player" and event["damage"]:
        _answer_wound(world, perks, event)
    elif event["kind"] == "enemy_died" and not world.enemies[event["enemy"]].makeup.inert:
        dead = world.enemies[event["enemy"]]
        _reward_kill(world, perks)
        _spread_death(world, perks, dead)
    elif event["kind"] == "player_hit" and event["enemy"] is not None and perks.thorn_damage:
        note_use(world, "thorn_damage")
        harm(world, world.enemies[event["enemy"]], perks.thorn_damage, "thorns", world.player.at)


def _answer_wound(world: World, perks: Perks, event: EnemyHit) -> None:
    victim = world.enemies[event["enemy"]]
    if perks.arc_damage and event["weapon"] in world.arsenal:
        _arc_from(world, victim, perks.arc_damage)
    if not victim.alive or victim.makeup.inert:
        return
    if perks.burn_seconds and event["weapon"] != BURN and "fire" not in victim.type.resists:
        note_use(world, "burn_seconds")
        victim.start(BURNING, perks.burn_seconds)
    was_unhurt = event["hp"] + event["damage"] >= victim.max_hp
    if perks.stun_seconds and was_unhurt:
        note_use(world, "stun_seconds")
        _flinch(world, victim, perks.stun_seconds, "stunned")


def _arc_from(world: World, victim: Enemy, damage: int) -> None:
    near = monsters_near(world, victim.at, victim.z, figures.ARC_REACH)
    other = next((enemy for enemy in near if enemy is not victim), None)
    if other is not None:
        note_use(world, "arc_damage")
        world.show_in_air("chips", other.at, other.z + other.top * 2 / 3)
        harm(world, other, damage, "arc", victim.at)


def _flinch(world: World, enemy: Enemy, seconds: float, cause: str) -> None:
    """Make an enemy flinch, unless it is flinching for longer already. A boss never does."""
    if not enemy.boss and enemy.seconds_left("pain") < seconds:
        stagger(world, enemy, seconds, cause)


def _reward_kill(world: World, perks: Perks) -> None:
    """Give the player what a kill earns."""
    player = world.player
    if perks.kills_to_heal:
        _count_toward_healing(world, perks.kills_to_heal)
    if perks.refund_share and _load_for_nothing(player, perks.refund_share):
        note_use(world, "refund_share")
    if perks.streak_seconds and _kills_in_streak(world) >= figures.STREAK_KILLS:
        note_use(world, "streak_seconds", is_news="berserk" not in player.timers)
        _extend(player, "berserk", perks.streak_seconds)
    if perks.vanish_seconds:
        note_use(world, "vanish_seconds")
        _extend(player, "cloak", perks.vanish_seconds)


def _count_toward_healing(world: World, kills_needed: int) -> None:
    """Count a kill. A full count waits until there is a wound to heal."""
    player = world.player
    player.kills_counted = min(kills_needed, player.kills_counted + 1)
    if player.kills_counted == kills_needed and player.kit.hp < MAX_HP:
        player.kills_counted = 0
        player.kit.hp += 1
        note_use(world, "kills_to_heal", is_news=True)


def _load_for_nothing(player: Player, share: float) -> bool:
    """Add rounds to the magazine in hand, and return whether any fitted."""
    weapon = player.weapon
    # The share is rounded down, or a weapon with one great round would never run out.
    added = min(int(share * weapon.magazine), weapon.magazine - player.ammo.loaded)
    if added <= 0:
        return False
    player.ammo.loaded += added
    player.cancel("reload")
    return True


def _kills_in_streak(world: World) -> int:
    since = world.tick - ticks(figures.STREAK_SECONDS)
    return sum(enemy.died_at >= since and not enemy.makeup.inert for enemy in world.enemies)


def _extend(player: Player, power: str, seconds: float) -> None:
    """Start a power, unless the player already has it for longer."""
    if player.seconds_left(power) < seconds:
        player.start(power, seconds)


def _spread_death(world: World, perks: Perks, dead: Enemy) -> None:
    """Do what a death does to the monsters round it."""
    if perks.terror_seconds:
        for enemy in monsters_near(world, dead.at, dead.z, figures.TERROR_REACH):
            note_use(world, "terror_seconds")
            _flinch(world, enemy, perks.terror_seconds, "terror")
    if perks.burst_damage:
        note_use(world, "burst_damage")
        world.show_in_air("blast", dead.at, dead.z + dead.top / 2)
        for enemy in monsters_near(world, dead.at, dead.z, figures.BURST_REACH):
            harm(world, enemy, perks.burst_damage, "burst", dead.at)
