"""Commands that save the file, and leave the editor."""

import time
from collections.abc import Callable
from functools import partial

from app.editing.draft_store import StoredDraft
from app.screens.editor.context import EditorContext
from app.screens.menus.menu import Choice, do_nothing


def save(
    editor: EditorContext, *, overwrite: bool = False, then: Callable[[], None] | None = None
) -> None:
    """Save, after asking if that would undo another program's change. `then` follows a save."""
    if not editor.file.save(overwrite=overwrite):
        _ask_whose_version(editor, then)
        return
    if editor.state.picking or editor.state.lifted:
        editor.announce("Saved, without the change that you are making. Enter finishes that")
    else:
        editor.announce(f"Saved {editor.file.path}")
    if then:
        then()


def _ask_whose_version(editor: EditorContext, then: Callable[[], None] | None) -> None:
    def take_theirs() -> None:
        editor.announce(editor.file.take_theirs())

    choices = [
        Choice("Go on editing, and save nothing", do_nothing),
        Choice("Take their version (Ctrl+Z brings mine back)", take_theirs),
        Choice("Save mine over theirs", partial(save, editor, overwrite=True, then=then)),
    ]
    editor.ask("The file has changed", choices, "Another program has changed it since you began.")


def cancel_or_menu(editor: EditorContext) -> None:
    """Stop whatever is going on. If nothing is, offer the ways to leave."""
    if editor.state.cancel():
        return
    leave_label = "Leave, and throw my changes away" if editor.file.has_changes else "Leave"
    choices = [
        Choice("Go on editing", do_nothing),
        Choice("Help", partial(editor.screen.perform, "help")),
        Choice("Save and leave", partial(save, editor, then=partial(_leave, editor))),
        Choice(leave_label, partial(_discard_and_leave, editor)),
    ]
    for work in editor.file.other_work():
        when = time.strftime("%d %b, %H:%M", time.localtime(work.written_at))
        choices.append(Choice(f"Switch to unsaved work of {when}", partial(_switch, editor, work)))
    editor.ask("Editor", choices)


def _switch(editor: EditorContext, work: StoredDraft) -> None:
    editor.file.take_up(work)
    editor.announce("This is the other unsaved work. Any that you had is listed under Esc")


def _discard_and_leave(editor: EditorContext) -> None:
    editor.file.discard()
    _leave(editor)


def _leave(editor: EditorContext) -> None:
    """Go back to the screen that opened the editor, or quit if there is none."""
    screen = editor.screen
    # Textual keeps a blank screen of its own at the bottom of the stack.
    if len(screen.app.screen_stack) > 2:
        screen.close()
        screen.leave()
    else:
        screen.shell.save_and_quit()
