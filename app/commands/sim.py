"""`hellcast sim` plays a level without a screen, and prints its trace."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace

from app.commands.arguments import (
    LEVEL_HELP,
    add_game_options,
    add_player_options,
    add_tune_option,
    number,
)
from app.commands.options import raise_faults, start_run
from app.commands.output import mods_print_to_stderr
from app.commands.tracer import Tracer, add_trace_options
from app.model.errors import UsageError
from app.model.tunings import read_tunings
from app.play.script import Script
from app.scripting.agent import Agent
from app.scripting.source import read_source
from app.storage.recorder import Recorder
from core.base.clock import ticks
from core.bot import SKILLS, Bot
from core.command import IDLE, Command
from core.events import Event
from core.simulation import step
from core.world import World


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("level", metavar="LEVEL", help=LEVEL_HELP)
    parser.add_argument(
        "--seconds", type=number(float, 0, 10**6), default=10, metavar="S", help="game time (10)"
    )
    add_trace_options(parser)
    parser.add_argument(
        "--do", action="append", default=[], metavar="SCRIPT", help="START[-END]:ACTION, in seconds"
    )
    parser.add_argument(
        "--bot", action="store_true", help="let the bot play; --do takes over on its ticks"
    )
    add_tune_option(parser)
    add_player_options(parser)
    add_game_options(parser)


def run(options: Namespace) -> int:
    script = Script(options.do)
    if options.agent and options.bot:
        raise UsageError("--bot and --agent cannot both play; leave one out")
    seed = options.seed or 0
    _, world = start_run(options, seed)
    tunings = read_tunings(options.tune, world)
    player = _choose_player(options, seed)

    def next_command() -> Command:
        command = script.command(world.tick)
        if command is None:
            command = player.command(world) if player else IDLE
        if world.tick in tunings:
            command = replace(command, stage=tunings[world.tick])
        return command

    with ExitStack() as stack:
        if isinstance(player, Agent):
            stack.callback(player.close)
        recorder = None
        if options.record:
            recorder = stack.enter_context(closing(Recorder(options.record, world)))
        tracer = Tracer(options.every, why=options.why)
        _simulate(world, next_command, ticks(options.seconds), tracer, recorder)
    return 0


def _choose_player(options: Namespace, seed: int) -> Agent | Bot | None:
    if options.agent:
        return Agent(read_source(options.agent), seed)
    if options.bot or options.skill:
        return Bot(seed, SKILLS[options.skill or "perfect"])
    return None


def _simulate(
    world: World,
    next_command: Callable[[], Command],
    last_tick: int,
    tracer: Tracer,
    recorder: Recorder | None,
) -> None:
    events: list[Event] = []
    while True:
        is_over = world.tick >= last_tick or world.outcome != "playing"
        is_read = tracer.note(world, events, world.tick, last=is_over)
        raise_faults(world)
        # A recording is worth finishing even when nobody reads the trace.
        if is_over or (not is_read and recorder is None):
            return
        command = next_command()
        with mods_print_to_stderr():
            events = step(world, command)
        if recorder:
            recorder.record(command)
