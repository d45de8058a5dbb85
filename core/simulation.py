"""Starts a world, and advances it by one tick."""

import copy
import math

from core.ai.brain import think
from core.ai.built_in import BUILT_IN
from core.ai.orders.staging import stage
from core.ballistics.bolts import move_bolts
from core.base.rng import Rng
from core.behaviour import Repertoire
from core.catalog.weapons import WEAPONS
from core.combat.damage import deal_damage
from core.combat.death import kill, stand_still
from core.combat.environment import burst_kegs, soak
from core.combat.missiles import move_missiles
from core.combat.shooting import handle_weapon
from core.command import Command, Order
from core.enemy import Enemy
from core.events import Event
from core.geometry import cell_of
from core.level import KEG, Level
from core.navigation.planner import serve_requests
from core.play.exploration import explore
from core.play.fixtures import move_fixtures, use
from core.play.goals import bosses_are_dead
from core.play.movement import move_player
from core.play.pickups import collect, fade_overheal, rescue_if_empty
from core.play.spawning import bring_back, populate, split
from core.player import Kit, Player
from core.script.arrivals import admit_arrivals
from core.script.triggers import run_triggers
from core.world import Keg, Pickup, World

EFFECT_TICKS = 30


def starting_kit(level: Level, *, armory: bool = False) -> Kit:
    """What a player has who starts on this level rather than arriving."""
    kit = Kit()
    for name in level.weapons:
        kit.take_weapon(name)
    if armory:
        in_hand = kit.in_hand
        for name, weapon in WEAPONS.items():
            kit.take_weapon(name)
            kit.weapons[name].reserve = weapon.reserve_cap
        kit.in_hand = in_hand
    return kit


def new_world(
    level: Level,
    *,
    seed: int = 0,
    difficulty: str = "normal",
    god: bool = False,
    kit: Kit | None = None,
    repertoire: Repertoire = BUILT_IN,
) -> World:
    kit = copy.deepcopy(kit) if kit else starting_kit(level)
    world = World(
        grid=level.grid(),
        player=Player(
            at=level.entry or level.start,
            angle=math.radians(level.facing) % math.tau,
            kit=kit,
            watching=level.watching,
        ),
        rng=Rng(seed),
        explored=bytearray(len(level.rows) * len(level.rows[0])),
        difficulty_name=difficulty,
        seed=Rng(seed).state,
        god=god,
        pickups=[Pickup(pickup.type, pickup.at) for pickup in level.pickups],
        kegs=[Keg(prop.at) for prop in level.props if prop.type == KEG],
    )
    world.link(level, repertoire)
    populate(world)
    explore(world)
    return world


def step(world: World, command: Command) -> list[Event]:
    """Player, enemies, bolts, damage, deferred spawns, then triggers. A finished world stays so."""
    world.events = []
    if world.outcome != "playing":
        return world.events
    world.tick += 1
    if isinstance(command.stage, Order):
        stage(world, command.stage)
    _player_turn(world, command)
    returning = []
    if world.outcome == "playing":
        serve_requests(world)
        returning = _enemies_turn(world)
        move_bolts(world)
        move_missiles(world)
        if not world.grid.is_plain:
            burst_kegs(world)
            soak(world)
        deal_damage(world)
    for parent in world.splitting:
        split(world, parent)
    for arrive in world.arrivals:
        arrive()
    world.splitting, world.arrivals = [], []
    if returning and not bosses_are_dead(world):
        bring_back(world, returning)
    if world.level.triggers and world.outcome == "playing":
        run_triggers(world)
        admit_arrivals(world)
    _cry_out(world)
    if world.effects and world.tick - world.effects[0].born >= EFFECT_TICKS:
        world.effects = [e for e in world.effects if world.tick - e.born < EFFECT_TICKS]
    if world.outcome != "playing":
        _end_level(world)
    return world.events


def _player_turn(world: World, command: Command) -> None:
    player = world.player
    cell, walls, running = cell_of(player.at), world.grid.walls, set(player.timers)
    player.run_timers()
    ended = running.difference(player.timers)
    move_player(world, command)
    if command.use and not player.using:
        use(world)
    player.using = command.use
    move_fixtures(world)
    if world.outcome == "playing":
        handle_weapon(world, command, reload_done="reload" in ended)
    collect(world)
    fade_overheal(player, fade_done="fade" in ended)
    rescue_if_empty(world)
    if cell_of(player.at) != cell or world.grid.walls is not walls:
        explore(world)


def _enemies_turn(world: World) -> list[Enemy]:
    """Returns the dead that are due to return."""
    returning = []
    for enemy in world.enemies:
        if enemy.timers:
            enemy.run_timers()
            if not (enemy.hp or enemy.timers):
                returning.append(enemy)
        if enemy.hp:
            think(world, enemy)
            for act in enemy.makeup.act:
                if act(world, enemy):
                    kill(world, enemy)
                    break
    return returning


def _cry_out(world: World) -> None:
    """Of the enemies that woke in this tick, only the nearest is heard."""
    woken = [
        world.enemies[event["enemy"]]
        for event in world.events
        if event["kind"] == "state"
        and event["from"] in ("dormant", "wander")
        and event["to"] in ("aware", "hunting")
        and world.enemies[event["enemy"]].alive
    ]
    if woken:
        world.emit({"kind": "wake", "enemy": min(woken, key=world.distance_to_player).id})


def _end_level(world: World) -> None:
    for enemy in world.enemies:
        stand_still(world, enemy)
    world.bolts, world.missiles, world.search_queue = [], [], []
    if world.outcome == "exit":
        world.emit({"kind": "exit"})
