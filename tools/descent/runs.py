"""Plays whole runs."""

from dataclasses import dataclass
from pathlib import Path

from app.model.descent.depths import bare_level
from app.model.descent.offers import boons_offered, ways_offered
from app.model.descent.outfit import (
    kit_with_boons,
    kit_with_reward,
    level_of,
    with_boons,
    with_curse,
)
from app.model.descent.progress import course_of, going_down, is_won
from app.model.run import new_run
from app.storage.recorder import Recorder
from core.base.clock import ticks
from core.base.rng import Rng
from core.bot import SKILLS, Bot
from core.catalog.descent.boons import BOONS
from core.catalog.descent.course import Course, Step
from core.catalog.descent.curses import CURSES
from core.catalog.descent.rewards import REWARDS
from core.simulation import new_world, starting_kit, step
from core.world import World
from levels.descent import LAST_DEPTH

LONGEST_DEPTH_TICKS = ticks(480)  # A bot that is still on one depth after this long is stuck.


@dataclass(frozen=True)
class Outcome:
    seed: int
    depth: int
    ending: str  # This is "won", "died" or "stuck".
    ticks: int
    boons: tuple[str, ...]


def play_level(world: World, bot: Bot, limit: int, recorder: Recorder | None = None) -> None:
    while world.outcome == "playing" and world.tick < limit:
        command = bot.command(world)
        step(world, command)
        if recorder:
            recorder.record(command)


def play_run(seed: int, difficulty: str, skill: str, record: Path | None = None) -> Outcome:
    """Play a run as a player would, but choose each boon and each way at random."""
    dice = Rng(seed)
    level = level_of(Course(seed))
    run = new_run("descent", level, seed=seed, difficulty=difficulty)
    world = run.begin(level)
    recorder = Recorder(record, world) if record else None
    while True:
        play_level(world, Bot(seed, SKILLS[skill]), LONGEST_DEPTH_TICKS, recorder)
        course = course_of(world)
        if world.outcome != "exit" or is_won(world):
            break
        choice = Step(dice.choice(boons_offered(course)).id, dice.choice(ways_offered(course)))
        run, level = going_down(run, world, choice)
        world = run.begin(level)
        if recorder:
            recorder.cut_to(world)
    if recorder:
        recorder.close()
    boons = tuple(boon.id for boon in course.boons)
    return Outcome(seed, course.depth, _ending(world), run.earlier.ticks + world.tick, boons)


def play_run_with(seed: int, difficulty: str, skill: str, names: tuple[str, ...]) -> Outcome:
    """Play a run that holds only these boons, from its second depth on. Its ways are random."""
    dice = Rng(seed)
    boons = [BOONS[name] for name in names]
    course = Course(seed)
    level = bare_level(seed, 1)
    kit = starting_kit(level)
    total = 0
    while True:
        world = new_world(level, seed=seed, difficulty=difficulty, kit=kit)
        play_level(world, Bot(seed, SKILLS[skill]), LONGEST_DEPTH_TICKS)
        total += world.tick
        if world.outcome != "exit" or course.depth == LAST_DEPTH:
            return Outcome(seed, course.depth, _ending(world), total, names)
        way = dice.choice(ways_offered(course))
        # The course is kept only to draw the ways from. Its boons are never applied.
        course = course.taking(Step(boons_offered(course)[0].id, way))
        level = with_boons(with_curse(bare_level(seed, course.depth), CURSES[way.curse]), boons)
        kit = kit_with_reward(world.player.kit, level, REWARDS[way.reward])
        if course.depth == 2:
            kit = kit_with_boons(kit, level, boons)


def _ending(world: World) -> str:
    return {"exit": "won", "dead": "died", "playing": "stuck"}[world.outcome]
