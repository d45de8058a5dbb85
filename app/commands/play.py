"""`hellcast play` starts a level at once, for the user, an agent or the bot."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from app.commands.arguments import (
    LEVEL_HELP,
    add_game_options,
    add_player_options,
    add_screen_options,
)
from app.commands.launch import launch, require_terminal
from app.commands.options import mods_of, seed_to_play, start_run
from app.model.errors import UsageError
from app.play.places import Game
from app.play.session import Session
from app.play.watch import LevelWatch
from app.play.watched_bot import WatchedBot
from app.runtime.environment import Environment
from app.scripting.agent import Agent
from app.scripting.source import read_source
from core.bot import SKILLS


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--level", help=LEVEL_HELP)
    parser.add_argument("--descent", action="store_true", help="begin or resume the Descent")
    parser.add_argument("--daily", action="store_true", help="today's run of the Descent")
    parser.add_argument("--debug", action="store_true", help="open the AI panel")
    parser.add_argument("--full-map", action="store_true", help="reveal the whole map")
    parser.add_argument("--bot", action="store_true", help="watch the bot play")
    add_game_options(parser)
    add_player_options(parser)
    add_screen_options(parser)
    # The Descent resumes a run of any difficulty, unless one is named.
    parser.set_defaults(difficulty=None)


def run(options: Namespace) -> int:
    if options.agent and options.bot:
        raise UsageError("--bot and --agent cannot both play; leave one out")
    options.bot = options.bot or options.skill is not None
    if options.descent or options.daily:
        return _run_descent(options)
    options.level = "1" if options.level is None else options.level
    options.difficulty = options.difficulty or "normal"
    seed = seed_to_play(options)
    started, world = start_run(options, seed)
    agent = Agent(read_source(options.agent), seed, quiet=True) if options.agent else None
    environment = Environment.from_options(options, world.repertoire)
    require_terminal()
    session = Session(started, world, options.record)
    if started.mode == "custom":
        session.watch = LevelWatch(Path(options.level), world.repertoire)
    return _play(environment, session, agent, options)


def _run_descent(options: Namespace) -> int:
    # This is imported late, to keep other starts quick.
    from app.commands import play_descent

    play_descent.check_options(options)
    source = read_source(options.agent) if options.agent else None
    environment = Environment.from_options(options, mods_of(options))
    require_terminal()
    session = play_descent.open_session(options, environment.repertoire)
    agent = Agent(source, session.run.seed, quiet=True) if source else None
    return _play(environment, session, agent, options)


def _play(
    environment: Environment, session: Session, agent: Agent | None, options: Namespace
) -> int:
    session.agent = agent
    if options.bot:
        session.agent = WatchedBot(session.run.seed, SKILLS[options.skill or "perfect"])
    if session.agent:
        session.forfeit_score()
    try:
        return launch(environment, Game(session, debug=options.debug or bool(agent)))
    finally:
        if agent:
            agent.close()
