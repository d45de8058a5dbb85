"""`hellcast film` makes an animated picture of a recording."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from app import compiler
from app.commands.arguments import number
from app.commands.options import mod_paths
from app.commands.output import complain, mods_print_to_stderr, say
from app.commands.preparing import prepare_to_draw
from app.commands.signals import SIGNALLED, on_ending_signal
from app.films import plan
from app.films.plan import Film, prepare_film
from app.films.runner import AbandonedError, doubts_about, make_film
from app.trials.scheduler import MOST_JOBS
from core.base.clock import TICK


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    seconds = number(float, 0, plan.LATEST_SECONDS)
    add("replay", type=Path, metavar="REPLAY")
    add("out", type=Path, metavar="OUT", help="the film, whose name ends with .webp or .gif")
    add("--from", dest="start", type=seconds, default=0, metavar="S", help="start at this second")
    add("--to", dest="end", type=seconds, metavar="S", help="end at this second")
    add("--size", type=_size, metavar="WxH", help="in pixels (1280x720, or 960x540 for a GIF)")
    add("--map", action="store_true", help="put the AI map beside the view")
    add("--enemy", type=number(int, 0, plan.HIGHEST_ID), metavar="N", help="the map follows it")
    add(
        "--fps",
        type=int,
        choices=plan.FRAME_RATES,
        default=plan.USUAL_FRAME_RATE,
        help=f"frames a second ({plan.USUAL_FRAME_RATE})",
    )
    add("--jobs", type=number(int, 1, MOST_JOBS), metavar="N", help="processes (up to 8 cores)")


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*", text)
    if not found:
        raise ArgumentTypeError(f"{text[:40]!a} is not a size in pixels, such as 1280x720")
    return int(found[1]), int(found[2])


def run(options: Namespace) -> int:
    film = _prepare(options)
    prepare_to_draw([compiler.VIEW])
    code = 0

    def stop(signal_number: int) -> None:
        nonlocal code
        code = SIGNALLED + signal_number
        film.stop.set()

    try:
        with on_ending_signal(stop), mods_print_to_stderr():
            make_film(film, options.jobs, progress=True)
            doubts = doubts_about(film)
    except AbandonedError:
        complain(f"hellcast: stopped, so {film.out} was not written")
        return code
    complain(*(f"hellcast: {doubt}" for doubt in doubts))
    say(_describe(film))
    return code


def _prepare(options: Namespace) -> Film:
    with mods_print_to_stderr():
        return prepare_film(
            options.replay,
            options.out,
            start=options.start,
            end=options.end,
            size=options.size,
            has_map=options.map,
            enemy=options.enemy,
            fps=options.fps,
            mods=mod_paths(options),
        )


def _describe(film: Film) -> str:
    width, height = film.look.size
    span = f"{film.first * TICK:.1f} to {film.last * TICK:.1f} s of the replay"
    return f"{film.out}: {span}, {width}x{height}, {film.out.stat().st_size / 10**6:.1f} MB"
