"""`hellcast sim`."""

import json
from argparse import Namespace

from app.commands.options import start_run
from app.play.script import Script
from app.storage.replays import Recorder
from core.base.clock import ticks
from core.bot import Bot
from core.command import IDLE
from core.history.trace import trace_line
from core.simulation import step
from core.world import Event


def run(options: Namespace) -> int:
    script, seed = Script(options.do), options.seed or 0
    _, world = start_run(options, seed)
    bot = Bot(seed) if options.bot else None
    recorder = Recorder(options.record, world) if options.record else None
    last = ticks(options.seconds)
    events: list[Event] = []
    try:
        while True:
            over = world.tick >= last or world.outcome != "playing"
            if over or world.tick % options.every == 0:
                print(json.dumps(trace_line(world, events)))
                events = []
            if over:
                return 0
            command = script.command(world.tick) or (bot.command(world) if bot else IDLE)
            events += step(world, command)
            if recorder:
                recorder.record(command)
    finally:
        if recorder:
            recorder.close()
