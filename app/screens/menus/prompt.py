"""A prompt asks a question whose answer is typed."""

from collections.abc import Callable, Sequence

from textual.widgets import Input

from app.screens.menus.menu import Choice, Menu
from app.terminal.reports import Key, Report
from core.render.image import colours
from widgets.base.text_panel import Line, paragraph

LONGEST_ANSWER = 60  # This is counted in characters.


class Prompt(Menu):
    EXTRA_ROWS = 1

    def __init__(
        self,
        heading: str,
        question: str,
        fault: Callable[[str], str],
        act: Callable[[str], object],
        text: str = "",
    ) -> None:
        """Start with `text` typed in, and pass a good answer to `act`.

        `fault` returns what is wrong with an answer, or an empty string if it is good.
        """
        super().__init__(heading, [Choice("OK", self._submit, stays=True)])
        self._question = question
        self._fault = fault
        self._act = act
        self._error = ""
        self.entry = Input(text, compact=True, max_length=LONGEST_ANSWER)

    def on_mount(self) -> None:
        self.box.mount(self.entry, before=self.options)
        self.set_focus(self.entry)

    def body(self, width: int) -> Sequence[Line]:
        return [*paragraph(self._question, width), *paragraph(self._error, width, colours.AMBER)]

    def intercept(self, report: Report) -> bool:
        """Leave every key but Esc to the text box."""
        if isinstance(report, Key) and report.name == "escape":
            return super().intercept(report)
        return False

    def on_input_submitted(self) -> None:
        self.perform("choose")

    def _submit(self) -> None:
        answer = self.entry.value.strip()
        self._error = self._fault(answer)
        if not self._error:
            self.leave()
            self._act(answer)
