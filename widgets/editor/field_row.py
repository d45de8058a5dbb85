"""One line of a form: a label, and whichever of Textual's widgets suits the value."""

from collections.abc import Callable, Sequence

from rich.text import Text
from textual import events
from textual.containers import Horizontal
from textual.markup import escape
from textual.message import Message
from textual.widgets import Checkbox, Input, Label, OptionList, Select, Static

from core.base.text import is_showable

LONGEST_TEXT = 100_000  # This is room for the longest list of positions that a level may have.


class Dropdown(Select[str]):
    """A choice among texts, or none of them. Typing in its open list finds a choice."""

    def __init__(
        self, choices: Sequence[str], text: str, default: str, words_for: Callable[[str], str] = str
    ) -> None:
        self._choices = list(choices)
        self._words_for = words_for
        self._offer(text)
        # Textual reads the prompt as markup when it is closed, and as plain text in the list.
        prompt = escape(f"({words_for(default) or 'none'})")
        value = text or Select.NULL
        super().__init__(self._labelled(), prompt=prompt, value=value, compact=True)

    def _offer(self, text: str) -> bool:
        """Make the file's own value a choice, even if it is a wrong one. Say if it is new."""
        is_new = bool(text) and text not in self._choices
        if is_new:
            self._choices.append(text)
        return is_new

    def _labelled(self) -> list[tuple[Text, str]]:
        return [(Text(self._words_for(choice)), choice) for choice in self._choices]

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


class TextEntry(Input):
    """Takes typed joiners and no-break spaces too, which Textual's own `Input` ignores."""

    def on_key(self, event: events.Key) -> None:
        if event.character and not event.is_printable and is_showable(event.character):
            event.stop()
            self.replace(event.character, *self.selection)


class Opener(Static, can_focus=True):
    """Shows a value that is chosen in a menu of its own. Enter, Space or a click asks for that."""

    BINDINGS = [("enter,space", "open")]  # noqa: RUF012

    class Pressed(Message):
        """The user wants to change the value."""

    def action_open(self) -> None:
        self.post_message(self.Pressed())

    def on_click(self) -> None:
        self.action_open()


class FieldRow(Horizontal):
    """Whichever widget it has, its value is text, and that is empty if none is given."""

    def __init__(
        self,
        label: str,
        text: str,
        default: str,
        choices: Sequence[str],
        *,
        is_tick: bool,
        is_picked: bool = False,
        words_for: Callable[[str], str] = str,
    ) -> None:
        """`words_for` returns a choice as the list shows it."""
        self.entry: Checkbox | Dropdown | Input | Opener
        self._picked = text
        if is_picked:
            self.entry = Opener()
        elif is_tick:
            is_ticked = text == "true"
            self.entry = Checkbox(_yes_or_no(is_ticked), is_ticked, compact=True)
        elif choices:
            self.entry = Dropdown(choices, text, default, words_for)
        else:
            self.entry = TextEntry(text, placeholder=default, compact=True, max_length=LONGEST_TEXT)
        self._unit = Static(classes="unit")
        self._unit.display = False
        super().__init__(Label(Text(label)), self.entry, self._unit)

    def show_unit(self, unit: str) -> None:
        if self._unit.content != unit:
            self._unit.update(unit)
            self._unit.display = bool(unit)

    @property
    def text(self) -> str:
        if isinstance(self.entry, Opener):
            return self._picked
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
            elif isinstance(self.entry, Opener):
                self._picked = text
            else:
                self.entry.value = text


def _yes_or_no(is_ticked: bool) -> str:
    return "yes" if is_ticked else "no"
