"""Where a player can get to on a level, collecting keys and pressing switches on the way."""

from collections import defaultdict

from core.geometry import SIDES, Cell, cell_of
from core.level import Level
from core.space import tiles
from core.world import World


def reachable_cells(level: Level, *, secrets: bool) -> set[Cell]:
    """The cells a player can stand in, and the exits and switches they can touch."""
    rows = level.rows
    keys_at = defaultdict(list)
    for pickup in level.pickups:
        keys_at[cell_of(pickup.at)].append(pickup.type)
    toggled_by = defaultdict[Cell, list[Cell]](list)
    for switch in level.switches:
        toggled_by[switch.at].extend(switch.toggles)
    passable = tiles.OPEN + tiles.DOOR + (tiles.SECRET if secrets else "")

    reached: set[Cell] = set()
    earned: set[str | Cell] = set()  # keys held, and walls that a reached switch lowers
    waiting = defaultdict[str | Cell, list[Cell]](list)
    queue = [cell_of(level.start)]
    while queue:
        x, y = cell = queue.pop()
        if cell in reached or not (0 <= y < len(rows) and 0 <= x < len(rows[y])):
            continue
        tile = rows[y][x]
        needs = f"{tiles.LOCKS[tile]}_key" if tile in tiles.LOCKS else cell
        walkable = tile in passable or needs in earned
        if not walkable and tile not in tiles.EXIT + tiles.SWITCH:
            waiting[needs].append(cell)
            continue
        reached.add(cell)
        rewards: list[str | Cell] = [*keys_at.get(cell, ()), *toggled_by.get(cell, ())]
        for reward in rewards:
            earned.add(reward)
            queue.extend(waiting.pop(reward, ()))
        if walkable:
            queue.extend((x + dx, y + dy) for dx, dy in SIDES)
    return reached


def spawn_cells(level: Level) -> list[Cell]:
    """Floor that the player can reach without a secret, in a fixed order."""
    cells = reachable_cells(level, secrets=False)
    return sorted((x, y) for x, y in cells if level.rows[y][x] in tiles.OPEN)


def spawn_cells_of(world: World) -> list[Cell]:
    if not world.spawn_cells:
        world.spawn_cells = spawn_cells(world.level)
    return world.spawn_cells
