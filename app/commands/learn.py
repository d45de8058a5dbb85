"""`hellcast learn` opens the lessons, starts one, or lists them."""

from argparse import ArgumentParser, Namespace

from app.commands.arguments import add_screen_options
from app.commands.options import mods_of
from app.commands.output import complain, say
from app.lessons.course import LESSONS
from app.model.errors import UsageError
from app.storage.lessons import load_passed


def add_options(parser: ArgumentParser) -> None:
    wanted = parser.add_mutually_exclusive_group()
    wanted.add_argument(
        "lesson", nargs="?", metavar="N", help=f"start this lesson, from 1 to {len(LESSONS)}"
    )
    wanted.add_argument("--list", action="store_true", help="print the lessons, one a line")
    add_screen_options(parser)


def run(options: Namespace) -> int:
    if options.list:
        _print_lessons()
        return 0
    number = None if options.lesson is None else _number_from(options.lesson)
    # The screens are slow to import, and the list does not need them.
    from app.commands.launch import launch, require_terminal
    from app.play.places import Lessons
    from app.runtime.environment import Environment

    environment = Environment.from_options(options, mods_of(options))
    require_terminal()
    return launch(environment, Lessons(number))


def _number_from(text: str) -> int:
    if text not in map(str, range(1, len(LESSONS) + 1)):
        raise UsageError(
            f"there is no lesson {text!r}; give a number from 1 to {len(LESSONS)}, "
            "or see `hellcast learn --list`"
        )
    return int(text)


def _print_lessons() -> None:
    passed, problems = load_passed()
    complain(*(f"hellcast: {problem}" for problem in problems))
    for number, lesson in enumerate(LESSONS, 1):
        note = " (passed)" if lesson.name in passed else ""
        say(f"{number}  {lesson.title}{note}")
