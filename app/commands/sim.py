"""`hellcast sim`."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import replace

from app.commands.arguments import LEVEL_HELP, add_game_options, number
from app.commands.options import start_run
from app.commands.output import write
from app.play.script import Script, read_tunings
from app.storage.recorder import Recorder
from core.base.clock import ticks
from core.bot import Bot
from core.command import IDLE
from core.events import Event
from core.history.trace import trace_line
from core.simulation import step


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("level", metavar="LEVEL", help=LEVEL_HELP)
    parser.add_argument(
        "--seconds", type=number(float, 0, 10**6), default=10, metavar="S", help="game time (10)"
    )
    parser.add_argument(
        "--every", type=number(int, 1, 10**9), default=1, metavar="N", help="print each Nth tick"
    )
    parser.add_argument(
        "--do", action="append", default=[], metavar="SCRIPT", help="START[-END]:ACTION, in seconds"
    )
    parser.add_argument(
        "--bot", action="store_true", help="let the bot play; --do takes over on its ticks"
    )
    parser.add_argument(
        "--tune", action="append", default=[], metavar="CHANGE", help="TIME:TYPE.KEY=VALUE"
    )
    parser.add_argument("--why", action="store_true", help="add each enemy's reasons")
    add_game_options(parser)


def run(options: Namespace) -> int:
    script, seed = Script(options.do), options.seed or 0
    _, world = start_run(options, seed)
    tunings = read_tunings(options.tune, world.types)
    bot = Bot(seed) if options.bot else None
    recorder = Recorder(options.record, world) if options.record else None
    last = ticks(options.seconds)
    events: list[Event] = []
    try:
        while True:
            over = world.tick >= last or world.outcome != "playing"
            if over or world.tick % options.every == 0:
                heard = write(json.dumps(trace_line(world, events, why=options.why)) + "\n")
                over |= not (heard or recorder)  # a recording is finished, though nobody reads
                events = []
            if over:
                return 0
            command = script.command(world.tick) or (bot.command(world) if bot else IDLE)
            if order := tunings.get(world.tick):
                command = replace(command, stage=order)
            events += step(world, command)
            if recorder:
                recorder.record(command)
    finally:
        if recorder:
            recorder.close()
