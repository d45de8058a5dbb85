"""Starts a world, and advances it by one tick."""

import copy
import math

from core.ai.brain import think
from core.ai.built_in import BUILT_IN
from core.ai.orders.staging import stage
from core.ballistics.bolts import move_bolts
from core.base.rng import Rng
from core.behaviour import Repertoire
from core.combat.damage import deal_damage
from core.combat.death import kill, stop_acting
from core.combat.environment import burst_kegs, hurt_in_liquid
from core.combat.missiles import move_missiles
from core.combat.perks.aftermath import answer_events
from core.combat.perks.mines import can_set_keg, set_keg
from core.combat.perks.upkeep import keep_up
from core.combat.shooting import handle_weapon
from core.command import Command, Order
from core.enemy import Enemy
from core.events import Event
from core.geometry import cell_of
from core.level import KEG, Level
from core.level_difficulty import is_there_on
from core.navigation.altitude import sink_to_floors
from core.navigation.planner import serve_requests
from core.play.exploration import explore
from core.play.fixtures import move_fixtures, use
from core.play.goals import bosses_are_dead
from core.play.movement import move_player
from core.play.pickups import collect, fade_overheal, rescue_if_empty
from core.play.platforms import move_platforms
from core.play.population import populate
from core.play.reinforcements import split
from core.play.respawning import respawn
from core.player import PLAYER_RADIUS, Ammo, Kit, Player
from core.script.arrivals import admit_arrivals
from core.script.triggers import run_triggers
from core.world import Keg, Pickup, World

EFFECT_TICKS = 30  # An effect, such as a puff of smoke, stays in the world for this long.


def starting_kit(level: Level, *, armory: bool = False) -> Kit:
    """Return the kit of a player who starts on this level, rather than arriving from another.

    With `armory`, the kit holds every weapon, each with a full reserve.
    """
    arsenal = level.arsenal()
    pistol = arsenal["pistol"]
    kit = Kit(weapons={"pistol": Ammo(pistol.magazine, pistol.reserve_start)})
    for name in level.weapons:
        kit.take_weapon(name, arsenal)
    if armory:
        in_hand = kit.in_hand
        for name, weapon in arsenal.items():
            kit.take_weapon(name, arsenal)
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
    """Return a level as it starts. The player arrives with a copy of `kit`, if one is given."""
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
        pickups=[Pickup(one.type, one.at) for one in level.pickups if is_there_on(one, difficulty)],
        kegs=[Keg(prop.at) for prop in level.props if prop.type == KEG],
    )
    world.link(level, repertoire)
    world.player.z = world.ground.floor_under(world.player.at, PLAYER_RADIUS)
    populate(world)
    explore(world)
    return world


def step(world: World, command: Command) -> list[Event]:
    """Advance the world by one tick, and return what happened. A finished world stays as it is.

    The player acts first, and then the enemies, bolts and missiles. Damage is dealt after that,
    new enemies arrive, and last of all the triggers go off.
    """
    world.events = []
    if world.outcome != "playing":
        return world.events
    world.tick += 1
    if isinstance(command.stage, Order):
        stage(world, command.stage)
    _player_turn(world, command)
    due_to_respawn = []
    if world.outcome == "playing":
        serve_requests(world)
        due_to_respawn = _enemies_turn(world)
        if world.ground.has_heights:
            sink_to_floors(world)
        if world.perks:
            keep_up(world, world.perks)
        move_bolts(world)
        move_missiles(world)
        if world.kegs:
            burst_kegs(world)
        if not world.grid.is_plain:
            hurt_in_liquid(world)
        deal_damage(world)
        if world.perks:
            answer_events(world, world.perks)
    _add_new_enemies(world, due_to_respawn)
    if world.level.triggers and world.outcome == "playing":
        run_triggers(world)
        admit_arrivals(world)
    _emit_wake_cry(world)
    _expire_effects(world)
    if world.outcome != "playing":
        _end_level(world)
    return world.events


def _player_turn(world: World, command: Command) -> None:
    player = world.player
    cell_before = cell_of(player.at)
    walls_before = world.grid.walls
    timers_before = set(player.timers)
    player.run_timers()
    ended_timers = timers_before.difference(player.timers)
    move_player(world, command)
    if command.use and not player.using:
        if world.perks and can_set_keg(world):
            set_keg(world, world.perks.keg_seconds)
        else:
            use(world)
    player.using = command.use
    move_fixtures(world)
    if world.platforms:
        move_platforms(world)
    if world.outcome == "playing":
        handle_weapon(world, command, ended_timers)
    collect(world)
    fade_overheal(player, fade_done="fade" in ended_timers)
    rescue_if_empty(world)
    if cell_of(player.at) != cell_before or world.grid.walls is not walls_before:
        explore(world)


def _enemies_turn(world: World) -> list[Enemy]:
    """Let each living enemy act, and return the dead whose respawn timers have just run out."""
    due_to_respawn = []
    for enemy in world.enemies:
        # This loop is hot, so it reads `hp` rather than call the `alive` property.
        if enemy.timers:
            enemy.run_timers()
            if not (enemy.hp or enemy.timers):
                due_to_respawn.append(enemy)
        if enemy.hp:
            think(world, enemy)
            for act in enemy.makeup.act:
                # A trait returns True when its enemy destroys itself, as a bomb does.
                if act(world, enemy):
                    kill(world, enemy)
                    break
    return due_to_respawn


def _add_new_enemies(world: World, due_to_respawn: list[Enemy]) -> None:
    """Add those that split off, were conjured or respawn, now that no loop is over the enemies."""
    for parent in world.splitting:
        split(world, parent)
    for arrive in world.arrivals:
        arrive()
    world.splitting = []
    world.arrivals = []
    if due_to_respawn and not bosses_are_dead(world):
        respawn(world, due_to_respawn)


def _emit_wake_cry(world: World) -> None:
    """Report the nearest of the enemies that woke in this tick, so that only one is heard."""
    woken = [
        world.enemies[event["enemy"]]
        for event in world.events
        if event["kind"] == "state"
        and event["from"] in ("dormant", "wander")
        and event["to"] in ("aware", "hunting")
        and world.enemies[event["enemy"]].alive
    ]
    if woken:
        nearest = min(woken, key=world.distance_to_player)
        world.emit({"kind": "wake", "enemy": nearest.id})


def _expire_effects(world: World) -> None:
    # The oldest effect comes first, so most ticks need look no further.
    if world.effects and world.tick - world.effects[0].born >= EFFECT_TICKS:
        world.effects = [one for one in world.effects if world.tick - one.born < EFFECT_TICKS]


def _end_level(world: World) -> None:
    for enemy in world.enemies:
        stop_acting(world, enemy)
    world.bolts = []
    world.missiles = []
    world.search_queue = []
    if world.outcome == "exit":
        world.emit({"kind": "exit"})
