"""A question whose answer is typed."""

from collections.abc import Callable, Sequence

from textual.widgets import Input

from app.screens.menus.menu import Choice, Menu
from app.terminal.reports import Key, Report
from core.render.image import colours
from widgets.base.text_panel import Line, paragraph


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
        """`fault` says what is wrong with an answer, or nothing."""
        super().__init__(heading, [Choice("OK", self._submit, stays=True)])
        self._question, self._fault, self._act, self._said = question, fault, act, ""
        self.entry = Input(text, compact=True, max_length=60)

    def on_mount(self) -> None:
        self.box.mount(self.entry, before=self.options)
        self.set_focus(self.entry)

    def body(self, width: int) -> Sequence[Line]:
        return [*paragraph(self._question, width), *paragraph(self._said, width, colours.AMBER)]

    def intercept(self, report: Report) -> bool:
        return isinstance(report, Key) and report.name == "escape" and super().intercept(report)

    def on_input_submitted(self) -> None:
        self.perform("choose")

    def _submit(self) -> None:
        self._said = self._fault(answer := self.entry.value.strip())
        if not self._said:
            self.leave()
            self._act(answer)
