"""Runs the app on the real terminal, and says afterwards whatever went wrong."""

import platform
import traceback

from app.commands.output import complain, say
from app.commands.preparing import prepare_to_draw
from app.commands.rescue import rescuing_kill_timer
from app.model.errors import UsageError
from app.play.places import Place
from app.runtime.environment import Environment
from app.screens.router import HellcastApp
from app.scripting.clock import last_resort
from app.storage.files import StorageError, log_folder, write_atomically
from app.terminal import tty

CRASHED = 1  # This is the exit code after a crash.


def require_terminal() -> None:
    if not tty.is_terminal():
        raise UsageError(
            "this needs a terminal, and input or output is redirected; run it in a terminal "
            "window, or use `sim`, `catalog --json` or `replay --verify`"
        )


def launch(environment: Environment, place: Place) -> int:
    """Show a place until the user quits, and return the exit code."""
    # The screen shows these only briefly, so they are printed again at the end.
    notices_at_start = list(environment.notices)
    prepare_to_draw()
    app = HellcastApp(environment, place)
    try:
        with rescuing_kill_timer() as kill_after, last_resort(kill_after):
            app.run()
        crash = app.crash
    except Exception as error:
        crash = error
    finally:
        environment.speaker.close()
        app.connection.close()
    lines = [*notices_at_start, *environment.exit_messages, *environment.take_notices()]
    if crash:
        lines.append(_log_crash(crash))
    complain(*(f"hellcast: {line}" for line in dict.fromkeys(lines)))
    for line in dict.fromkeys(environment.parting_lines):
        say(line)
    if crash:
        return CRASHED
    return app.return_code or 0


def _log_crash(crash: Exception) -> str:
    """Write the crash log, and return a line that says what happened and where the log is."""
    path = log_folder() / "crash.log"
    system = f"Python {platform.python_version()} on {platform.platform()}\n"
    summary = f"crashed with {type(crash).__name__}: {str(crash)[:120]}."
    log = system + "".join(traceback.format_exception(crash))
    try:
        write_atomically(path, log.encode(errors="backslashreplace"))
    except StorageError as error:
        return f"{summary} {error}"
    return f"{summary} The log is {path}"
