"""Shares a fixed amount of searching per tick among all enemies, first come first served."""

from core.enemy import Enemy
from core.geometry import Point, cell_of
from core.navigation.search import SearchResult, find_route
from core.world import World

REPLAN_SECONDS = 0.4
NODES_PER_TICK = 250  # more makes crowds replan sooner, and each tick slower


def request_route(world: World, enemy: Enemy) -> None:
    """SearchResult the enemy's journey now if there is credit, and otherwise on a later tick."""
    if world.search_credit > 0 and not world.search_queue:
        _plan(world, enemy)
    else:
        enemy.start("replan", REPLAN_SECONDS)
        if enemy.id not in world.search_queue:
            world.search_queue.append(enemy.id)


def serve_requests(world: World) -> None:
    world.search_credit = min(world.search_credit + NODES_PER_TICK, NODES_PER_TICK)
    while world.search_queue and world.search_credit > 0:
        _plan(world, world.enemies[world.search_queue.pop(0)])


def _plan(world: World, enemy: Enemy) -> None:
    journey, grid = enemy.journey, world.grid
    if (goal := journey.goal) is None:  # its task ended while it waited
        return

    def bodies(start: Point, end: Point, radius: float) -> list[Enemy]:
        near = world.crowd.touching(start, end, radius)
        return [e for e in near if e is not enemy and e.solid and e.id != enemy.foe]

    def search() -> SearchResult:
        walls = grid.room_at(cell_of(enemy.at)) if enemy.buried else world.ground_of(enemy)
        obstacles, view = bodies if enemy.solid else None, walls if enemy.buried else grid.walls
        return find_route(walls, enemy.at, goal, enemy.radius, journey.margin, obstacles, view)

    journey.wading = False
    plan = search()
    lost = plan.outcome not in ("direct", "found")
    if lost and grid.hazards is not grid.barriers and world.ground_of(enemy) is grid.hazards:
        world.search_credit -= plan.cost
        journey.wading = True
        plan = search()
    world.search_credit -= plan.cost
    journey.route, journey.outcome, journey.searched = plan.route, plan.outcome, plan.searched
    enemy.start("replan", REPLAN_SECONDS)
    world.emit(
        {"kind": "replan", "enemy": enemy.id, "outcome": plan.outcome, "nodes": len(plan.searched)}
    )
