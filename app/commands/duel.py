"""`hellcast duel` sets two enemy types on each other, on the screen or unseen."""

import json
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Callable
from functools import partial

from app.commands.arguments import add_screen_options, add_seed_and_difficulty, number
from app.commands.options import mods_of, raise_faults, seed_to_play, types_of
from app.commands.output import mods_print_to_stderr, say
from app.model.choosing import choose_battleground, choose_level, choose_type
from app.model.run import new_run
from app.play.places import Game
from app.play.session import Session
from core.behaviour import Repertoire
from core.level import Level
from levels.duel import MOST_A_SIDE, duel_level, fight, winner


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("types", nargs=2, metavar="TYPE")
    parser.add_argument(
        "--count",
        type=number(int, 1, MOST_A_SIDE),
        nargs=2,
        default=(1, 1),
        metavar="N",
        help="how many of each",
    )
    parser.add_argument("--level", help="take this level's own types")
    parser.add_argument(
        "--ground", metavar="FILE", help="fight in this level, which may also give the types"
    )
    parser.add_argument("--json", action="store_true", help="fight unseen, and print the wins")
    parser.add_argument(
        "--seeds",
        type=number(int, 1, 100_000),
        default=20,
        metavar="N",
        help="fights, for --json (20)",
    )
    add_seed_and_difficulty(parser)
    add_screen_options(parser)


def run(options: Namespace) -> int:
    repertoire = mods_of(options)
    level_for_seed = _stage(options, repertoire)
    if options.json:
        return _count_wins(options, repertoire, level_for_seed)
    return _watch(options, repertoire, level_for_seed)


def _stage(options: Namespace, repertoire: Repertoire) -> Callable[[int], Level]:
    """Return the function that gives each seed's level."""
    types = types_of(options, repertoire)
    ground = None
    if options.ground is not None:
        _, _, ground = choose_level(options.ground, repertoire)
        types = {**ground.types, **types} if options.level else ground.types
    one, other = (choose_type(name, types) for name in options.types)
    if ground is None:
        return partial(duel_level, types, (one, other), options.count)
    return choose_battleground(ground, types, (one, other), options.count).level_for


def _count_wins(
    options: Namespace, repertoire: Repertoire, level_for_seed: Callable[[int], Level]
) -> int:
    first = options.seed or 0
    wins: Counter[int | None] = Counter()  # The keys are the two sides, and None for a draw.
    for seed in range(first, first + options.seeds):
        with mods_print_to_stderr():
            world = fight(level_for_seed(seed), seed, options.difficulty, repertoire)
        raise_faults(world)
        wins[winner(world)] += 1
    say(json.dumps({"wins": [wins[0], wins[1]], "draws": wins[None]}))
    return 0


def _watch(
    options: Namespace, repertoire: Repertoire, level_for_seed: Callable[[int], Level]
) -> int:
    # These are imported late, because --json has no need of Textual.
    from app.commands.launch import launch, require_terminal
    from app.runtime.environment import Environment

    environment = Environment.from_options(options, repertoire)
    require_terminal()
    seed = seed_to_play(options)
    level = level_for_seed(seed)
    practice = new_run("practice", level, seed=seed, difficulty=options.difficulty)
    session = Session.starting(practice, level, repertoire)
    return launch(environment, Game(session, debug=True))
