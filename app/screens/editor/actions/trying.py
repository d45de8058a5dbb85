"""Commands that try the draft out: playing it, and the overlays."""

import math
from contextlib import suppress
from dataclasses import replace

from app.editing.heat_trial import HeatTrial
from app.editing.problem_words import in_words
from app.model.choosing import entering_at
from app.model.errors import UsageError
from app.model.run import new_run
from app.play.places import Game
from app.play.session import Session
from app.screens.editor.context import EditorContext
from core.catalog.difficulty import DIFFICULTIES
from core.geometry import centre_of
from core.level import Level
from levels.editing.draft import EditError
from levels.packs.pack import named
from levels.problems import BadFileError
from levels.reader import playable
from levels.toml.document import parse_document


def play(editor: EditorContext) -> None:
    """Play the draft from the cursor, as practice, which touches no save or score."""
    level = _playable_level(editor)
    try:
        level = entering_at(level, centre_of(editor.state.cursor))
    except UsageError:
        editor.announce("Nobody can stand at the cursor, so F5 played from the start")
    else:
        level = replace(level, facing=math.degrees(editor.state.facing) % 360)
    run = new_run("practice", level, difficulty=editor.difficulty, full_map=True)
    session = Session.starting(run, level, editor.draft.repertoire)
    editor.screen.shell.visit(Game(session, from_editor=True))


def next_difficulty(editor: EditorContext) -> None:
    names = list(DIFFICULTIES)
    editor.difficulty = names[(names.index(editor.difficulty) + 1) % len(names)]
    editor.announce(f"F5, and the bot's next map of harm, now play on {editor.difficulty}")


def next_overlay(editor: EditorContext) -> None:
    overlay = editor.overlay
    overlay.show_next()
    if overlay.name == "heat":
        with suppress(EditError):  # With no trial, the legend asks for the faults to be mended.
            overlay.trial = HeatTrial(_playable_level(editor), editor.mods, editor.difficulty)


def _playable_level(editor: EditorContext) -> Level:
    draft = editor.draft
    try:
        level = playable(parse_document(draft.text, draft.source), draft.repertoire, draft.catalog)
    except BadFileError as error:
        raise EditError(f"First mend this. {in_words(draft, error.problems[0])}") from error
    return named(level, editor.file.path.name)
