"""`hellcast sim`."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack, closing, redirect_stdout
from dataclasses import replace

from app.commands.arguments import LEVEL_HELP, add_game_options, add_player_options, number
from app.commands.options import raise_faults, start_run
from app.commands.tracer import Tracer, add_trace_options
from app.model.errors import UsageError
from app.play.script import Script, read_tunings
from app.scripting.agent import Agent
from app.scripting.source import read_source
from app.storage.recorder import Recorder
from core.base.clock import ticks
from core.bot import SKILLS, Bot
from core.command import IDLE
from core.events import Event
from core.simulation import step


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
    parser.add_argument(
        "--tune", action="append", default=[], metavar="CHANGE", help="TIME:TYPE.KEY=VALUE"
    )
    add_player_options(parser)
    add_game_options(parser)


def run(options: Namespace) -> int:
    script, seed = Script(options.do), options.seed or 0
    if options.agent and options.bot:
        raise UsageError("--bot and --agent cannot both play; leave one out")
    with ExitStack() as stack:
        _, world = start_run(options, seed)
        tunings = read_tunings(options.tune, world)
        player: Agent | Bot | None = None
        if options.agent:
            player = stack.enter_context(closing(Agent(read_source(options.agent), seed)))
        elif options.bot or options.skill:
            player = Bot(seed, SKILLS[options.skill or "perfect"])
        recorder = (
            stack.enter_context(closing(Recorder(options.record, world)))
            if options.record
            else None
        )
        tracer, last = Tracer(options.every, why=options.why), ticks(options.seconds)
        events: list[Event] = []
        while True:
            over = world.tick >= last or world.outcome != "playing"
            heard = tracer.note(world, events, world.tick, last=over)
            raise_faults(world)
            if over or not (heard or recorder):  # a recording is finished, though nobody reads
                return 0
            command = script.command(world.tick) or (player.command(world) if player else IDLE)
            if order := tunings.get(world.tick):
                command = replace(command, stage=order)
            with redirect_stdout(sys.stderr):  # what a mod prints is no part of the trace
                events = step(world, command)
            if recorder:
                recorder.record(command)
