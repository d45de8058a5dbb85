"""Lists that choose a type's tasks, their order and conditions, and its traits, by name."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial

from app.play.type_keys import CONDITIONS, Guide
from app.screens.menus.menu import FRAME_COLUMNS, Choice, Menu
from app.screens.menus.search_menu import SearchMenu
from core.ai.words.names import task_title
from core.base.text import elided
from core.behaviour import Task
from core.catalog.enemy_type import EnemyType, When
from core.render.image import colours
from core.world import World
from widgets.base.text_panel import Line, paragraph

SUMMARY_COLUMNS = 52
ABOUT_ROWS = 2  # What a task does always takes this many rows, so that the list keeps still.


class TaskPicker(SearchMenu):
    """Lists the tasks that a type lacks, and says in full what the highlighted one does."""

    NARROWEST = 78

    def __init__(
        self,
        kind: EnemyType,
        tasks: Mapping[str, Task],
        add: Callable[[str], object],
        behind: World | None,
    ) -> None:
        self._abouts = []
        choices = []
        for key, task in tasks.items():
            if key not in kind.tasks:
                does = f"It {task.summary}. " if task.summary else ""
                self._abouts.append(f"{does}In a file: {key}")
                summary = elided(task.summary, SUMMARY_COLUMNS)
                choices.append(Choice(task_title(key, kind), partial(add, key), summary, also=key))
        super().__init__("Add a task", choices, behind=behind)

    def body(self, width: int) -> Sequence[Line]:
        lines: list[Line] = []
        if self.matches:
            place = self.matches[min(self.highlighted_row, len(self.matches) - 1)]
            lines = paragraph(self._abouts[place], width, colours.CYAN)
        blank_rows: list[Line] = [[]] * ABOUT_ROWS
        return [*(lines + blank_rows)[:ABOUT_ROWS], *super().body(width)]

    def on_option_list_option_highlighted(self) -> None:
        self.text.set_lines(self.text_lines(self.text.size.width or self.NARROWEST - FRAME_COLUMNS))


def own_task_choices(kind: EnemyType, act: Callable[[str], object]) -> list[Choice]:
    """Return a choice for each of the type's tasks, from the highest down."""
    return [
        Choice(task_title(task, kind), partial(act, task), f"priority {kind.tasks[task]}")
        for task in kind.task_order
    ]


def place_choices(kind: EnemyType, task: str, move: Callable[[int], object]) -> list[Choice]:
    """Return a choice for each place that a task could have among the others."""
    choices = [Choice("First of all", partial(move, 0))]
    others = [other for other in kind.task_order if other != task]
    for place, other in enumerate(others, 1):
        choices.append(Choice(f"Below {task_title(other, kind)}", partial(move, place)))
    return choices


def condition_choices(kind: EnemyType, task: str, add: Callable[[str], object]) -> list[Choice]:
    """Return a choice for each condition that a task does not have yet."""
    when = kind.when.get(task, When())
    return [
        Choice(guide.name.capitalize(), partial(add, name), guide.about, also=name)
        for name, guide in CONDITIONS.items()
        if getattr(when, name) is None
    ]


class TickMenu(Menu):
    """Each row is one item that a list may hold, and Enter puts it in or takes it out."""

    def __init__(
        self,
        guide: Guide,
        ticked: Collection[str],
        write: Callable[[list[str]], object],
        behind: World | None = None,
    ) -> None:
        """`write` is given the whole list after each change."""
        super().__init__(guide.name, behind=behind)
        self._guide = guide
        self._ticked = list(ticked)
        self._write = write

    def body(self, width: int) -> Sequence[Line]:
        return paragraph(self._guide.about, width, colours.GREY)

    def choices(self) -> Sequence[Choice]:
        choices = []
        for item, words in self._guide.words.items():
            box = "[x]" if item in self._ticked else "[ ]"
            toggle = partial(self._toggle, item)
            choices.append(Choice(f"{box} {words.capitalize()}", toggle, item, stays=True))
        return choices

    def _toggle(self, item: str) -> None:
        if item in self._ticked:
            self._ticked.remove(item)
        else:
            self._ticked.append(item)
        self._write(list(self._ticked))
