"""Runs the app on the real terminal, and says afterwards whatever went wrong."""

import platform
import traceback

from app import compiler
from app.commands.output import complain
from app.model.errors import UsageError
from app.play.places import Place
from app.runtime.environment import Environment
from app.screens.router import HellcastApp
from app.storage.files import StorageError, log_folder, write_atomically
from app.terminal import tty


def require_terminal() -> None:
    if not tty.is_terminal():
        raise UsageError(
            "this needs a terminal, and input or output is redirected; run it in a terminal "
            "window, or use `sim`, `catalog --json` or `replay --verify`"
        )


def launch(environment: Environment, place: Place) -> int:
    faults = list(environment.notices)  # said again once there is a prompt to read them at
    compiler.load()
    app = HellcastApp(environment, place)
    try:
        app.run()
        crash = app.crash
    except Exception as error:
        crash = error
    finally:
        environment.speaker.close()
        app.connection.close()
    lines = [
        *faults,
        *environment.exit_messages,
        *environment.take_notices(),
        *([_report(crash)] if crash else []),
    ]
    complain(*(f"hellcast: {line}" for line in dict.fromkeys(lines)))
    return 1 if crash else app.return_code or 0


def _report(crash: Exception) -> str:
    path = log_folder() / "crash.log"
    system = f"Python {platform.python_version()} on {platform.platform()}\n"
    summary = f"crashed with {type(crash).__name__}: {str(crash)[:120]}."
    try:
        write_atomically(path, "".join([system, *traceback.format_exception(crash)]).encode())
    except StorageError as error:
        return f"{summary} {error}"
    return f"{summary} The log is {path}"
