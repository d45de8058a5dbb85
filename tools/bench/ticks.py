"""What the rules alone cost, and whether a long game grows."""

import gc
import math
import time
import tracemalloc

from app.model.run import new_run
from app.play.session import Session
from core.base.clock import ticks
from core.bot import Bot
from core.catalog import CATALOG
from core.command import Command
from core.history.snapshot import take_snapshot
from core.history.timeline import Timeline
from core.level import EnemyGroup, Level
from core.render.image.frame import Raster
from core.render.renderer import Renderer
from core.simulation import new_world
from levels.campaign import campaign_level

CELLS_PER_ENEMY = 4
MEASURED_TICKS = 300


def crowded_hall(enemies: int) -> Level:
    """A pillared hall of every type that chases, all awake."""
    side = max(24, math.ceil(math.sqrt(enemies * CELLS_PER_ENEMY)))
    rows = ["".join("#" if x % 6 == y % 6 == 3 else "." for x in range(side)) for y in range(side)]
    middle = side // 12 * 6
    rows[middle] = rows[middle][:middle] + "@" + rows[middle][middle + 1 :]
    kinds = [kind.id for kind in CATALOG.values() if "wander" in kind.tasks and kind.radius <= 0.5]
    groups = (EnemyGroup(kinds[number % len(kinds)], state="aware") for number in range(enemies))
    return Level(rows=tuple(rows), chase=1.5, enemies=tuple(groups))


def tick_milliseconds(enemies: int) -> tuple[float, float, float]:
    """The mean and worst tick, history included, and one snapshot. The player walks a circle."""
    timeline, costs = Timeline.starting_from(new_world(crowded_hall(enemies), god=True)), []
    for _ in range(MEASURED_TICKS):
        start = time.process_time()
        timeline.play(Command(forward=1, turn=0.8))
        costs.append(1000 * (time.process_time() - start))
    start = time.process_time()
    take_snapshot(timeline.world)
    return sum(costs) / len(costs), max(costs), 1000 * (time.process_time() - start)


def soak(renderer: Renderer, minutes: int) -> list[float]:
    """Megabytes held after each ten minutes of the bot playing, drawn once a second."""
    level, held = campaign_level(9), []
    run = new_run("practice", level, god=True)
    session, bot = Session(run, run.begin(level)), Bot()
    tracemalloc.start()
    for tick in range(1, ticks(60 * minutes) + 1):
        if session.world.outcome != "playing":
            session.enter(run, new_world(level, seed=tick, god=True))
            bot = Bot(tick)
        session.play(bot.command(session.world))
        if tick % 60 == 0:
            renderer.view(session.world, Raster.of(172, 49))
        if tick % ticks(600) == 0:
            gc.collect()
            held.append(tracemalloc.get_traced_memory()[0] / 2**20)
    tracemalloc.stop()
    return held
