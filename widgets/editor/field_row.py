"""One line of a form: a label, and whichever of Textual's widgets suits the value."""

from collections.abc import Sequence

from rich.text import Text
from textual.containers import Horizontal
from textual.widgets import Checkbox, Input, Label, Select


class FieldRow(Horizontal):
    def __init__(
        self, label: str, text: str, default: str, choices: Sequence[str], *, is_tick: bool
    ) -> None:
        self.entry: Checkbox | Select[str] | Input
        self._choices = [*dict.fromkeys([*choices, *filter(None, [text])])]
        if is_tick:
            self.entry = Checkbox(_yes_or_no(text == "true"), text == "true", compact=True)
        elif choices:
            options = [(Text(choice), choice) for choice in self._choices]
            prompt = f"({default or 'none'})"
            self.entry = Select(options, prompt=prompt, value=text or Select.NULL, compact=True)
        else:
            self.entry = Input(text, placeholder=default, compact=True, max_length=4000)
        super().__init__(Label(Text(label)), self.entry)

    @property
    def text(self) -> str:
        if isinstance(self.entry, Checkbox):
            return "true" * self.entry.value
        return self.entry.value if isinstance(self.entry.value, str) else ""

    def show(self, text: str) -> None:
        with self.entry.prevent(Checkbox.Changed, Select.Changed, Input.Changed):
            if isinstance(self.entry, Checkbox):
                self.entry.value, self.entry.label = text == "true", _yes_or_no(text == "true")
            elif isinstance(self.entry, Input):
                self.entry.value = text
            else:
                self.entry.value = text if text in self._choices else Select.NULL


def _yes_or_no(ticked: bool) -> str:
    return "yes" if ticked else "no"
