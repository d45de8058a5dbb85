"""One line of a form: a label, and whichever of Textual's widgets suits the value."""

from collections.abc import Sequence

from rich.text import Text
from textual import events
from textual.containers import Horizontal
from textual.markup import escape
from textual.widgets import Checkbox, Input, Label, OptionList, Select

LONGEST_TEXT = 100_000  # This is room for the longest list of positions that a level may have.


class Dropdown(Select[str]):
    """A choice among texts, or none of them. Typing in its open list finds a choice."""

    def __init__(self, choices: Sequence[str], text: str, default: str) -> None:
        self._choices = list(choices)
        self._offer(text)
        # Textual reads the prompt as markup when it is closed, and as plain text in the list.
        prompt = escape(f"({default or 'none'})")
        value = text or Select.NULL
        super().__init__(self._labelled(), prompt=prompt, value=value, compact=True)

    def _offer(self, text: str) -> bool:
        """Make the file's own value a choice, even if it is a wrong one. Say if it is new."""
        is_new = bool(text) and text not in self._choices
        if is_new:
            self._choices.append(text)
        return is_new

    def _labelled(self) -> list[tuple[Text, str]]:
        return [(Text(choice), choice) for choice in self._choices]

    def on_mount(self, event: events.Mount) -> None:
        # Once the app is quitting, or the screen closing, Textual mounts no more children. Its
        # own handler of this event would then fail to find them.
        if not (self.query(OptionList) and self.query("#label")):
            event.prevent_default()

    def show(self, text: str) -> None:
        if self._offer(text):
            self.set_options(self._labelled())
        self.value = text or Select.NULL

    def accept(self) -> None:
        """Take the highlighted choice of the open list, and close it."""
        highlighted = self.query_one(OptionList).highlighted
        if highlighted is not None:
            self.show(["", *self._choices][highlighted])
        self.expanded = False
        self.screen.set_focus(self)


class FieldRow(Horizontal):
    """Whichever widget it has, its value is text, and that is empty if none is given."""

    def __init__(
        self, label: str, text: str, default: str, choices: Sequence[str], *, is_tick: bool
    ) -> None:
        self.entry: Checkbox | Dropdown | Input
        if is_tick:
            is_ticked = text == "true"
            self.entry = Checkbox(_yes_or_no(is_ticked), is_ticked, compact=True)
        elif choices:
            self.entry = Dropdown(choices, text, default)
        else:
            self.entry = Input(text, placeholder=default, compact=True, max_length=LONGEST_TEXT)
        super().__init__(Label(Text(label)), self.entry)

    @property
    def text(self) -> str:
        if isinstance(self.entry, Checkbox):
            return "true" if self.entry.value else ""
        return self.entry.value if isinstance(self.entry.value, str) else ""

    def show(self, text: str) -> None:
        """Change the value, without the message that a change by the user sends."""
        with self.entry.prevent(Checkbox.Changed, Select.Changed, Input.Changed):
            if isinstance(self.entry, Checkbox):
                self.entry.value = text == "true"
                self.entry.label = _yes_or_no(self.entry.value)
            elif isinstance(self.entry, Dropdown):
                self.entry.show(text)
            else:
                self.entry.value = text


def _yes_or_no(is_ticked: bool) -> str:
    return "yes" if is_ticked else "no"
