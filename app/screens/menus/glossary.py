"""The glossary explains every word and mark of the AI panel."""

from collections.abc import Sequence

from app.screens.base import Hint
from app.screens.menus.menu import Choice, Menu, do_nothing
from app.terminal.reports import Key, Report
from core.ai.built_in import BUILT_IN
from core.ai.words.names import STATE_MEANINGS, task_title
from core.behaviour import Repertoire
from core.render.image import colours
from core.world import World
from widgets.ai.details import in_parts
from widgets.ai.pages import Entry, labelled
from widgets.base.text_panel import Line, Span, heading

TERM_COLUMNS = 17
OTHER_ROWS = 7  # The box's border, its choices, its hints and the gaps take these.
PAGE_TURNS = {"left": -1, "right": 1, "pageup": -1, "pagedown": 1}

Terms = dict[str, str]

SECTIONS: dict[str, Terms] = {
    "States: an enemy is in one at a time": {
        str(state): meaning for state, meaning in STATE_MEANINGS.items()
    },
    "Tasks: the things that it can do": {
        "priority": "This is a task's number. The highest ready task runs.",
        "▶ running": "It is doing this now.",
        "✓ outranked": "It could do this, but a higher task is running.",
        "✗ waits": "It cannot do this until what is named comes true.",
        "timer": "A bar counts down to something, such as its next attack.",
        "winding up": "It shows ! before it attacks, which is your time to dodge.",
        "cursed": "A curse of the Descent has changed its tasks or senses.",
        "tuned": "You have changed its type's figures or tasks.",
    },
    "Senses": {
        "cell": "This is one square of the map, as wide as a door.",
        "sight": "It sees so many cells, if no wall is in the way.",
        "cone": "It sees only this wide an angle ahead of it.",
        "hearing": "A noise carries so many steps over floor. Doors stop it.",
        "target": "This is whom it is after: you, or another enemy.",
        "memory": "This is the place where it last saw or heard its target.",
        "ally": "This is another enemy of the same side.",
        "HP": "These are hit points. At 0 it dies.",
    },
    "Route": {
        "steering": "It walks straight at its goal, and sidesteps what it meets.",
        "route": "It plans a way round walls, and walks from turn to turn.",
        "search": "To plan, it tries places one by one, the likeliest first.",
        "detour": "It goes round a ledge, a drop or an opening that stops it.",
        "giving way": "It backs out of a jam to let another enemy by.",
        "12.5,4.5": "This is a place, in cells from the map's left and top.",
    },
    "The map and tuning": {
        "layer": "This is one kind of mark on the map, which can be hidden.",
        "reach": "It begins an attack from this near.",
        "type": "This is a kind of enemy, such as the imp.",
        "tuning": "You change a type's figures or tasks, for all of that type.",
        "what-if": "Your inputs run again after tuning, to see what differs.",
    },
    "History and the timeline": {
        "tick": "This is one step of the game. There are 60 in a second.",
        "↔ and ×3": "It flipped between two states three times in a moment.",
        "█": "This is the moment that you are looking at.",
        "'": "You fired.",
        "!": "You were hurt.",
        "•": "An enemy was hit.",
        "x": "An enemy died.",
        "◆": "The selected enemy changed its state.",
        "strip": "It names an enemy's tasks, and colours them by its state.",
    },
    "Cost: the time that one frame takes": {
        "rules": "This is moving everything, and every enemy's thinking.",
        "drawing": "This is making the pictures and the panel's text.",
        "encoding": "This is turning pictures into the terminal's codes.",
        "sent, rate": "These are a frame's size, and the frames in a second.",
    },
}


class GlossaryMenu(Menu):
    """It takes as many pages as the window's height calls for."""

    NARROWEST = 80

    def __init__(self, behind: World | None) -> None:
        super().__init__("What the words mean", behind=behind)
        repertoire = behind.repertoire if behind else BUILT_IN
        self._sections = SECTIONS | {"Every task": _task_terms(repertoire)}
        self._page = 0

    def choices(self) -> Sequence[Choice]:
        return [Choice("Next page", self._next_page, stays=True), Choice("Back", do_nothing)]

    def hints(self) -> list[Hint]:
        return [Hint("←→", "page"), *super().hints()]

    def _next_page(self) -> None:
        self._page += 1

    def body(self, width: int) -> Sequence[Line]:
        rows = self.app.size.height - OTHER_ROWS
        entries = []
        for title, terms in self._sections.items():
            first, *rest = (_entry(term, meaning, width) for term, meaning in terms.items())
            section = [[heading(title, width, colours.CYAN), *first], *rest]
            if sum(map(len, section)) < rows:  # A section that fits on a page is not split.
                section = [[line for entry in section for line in entry]]
            entries += section
        pages = in_parts(entries, rows + 1)
        self._page %= len(pages)
        self.set_heading(f"What the words mean, {self._page + 1} of {len(pages)}")
        lines = pages[self._page]
        return lines + [[] for _ in range(rows - len(lines))]

    def intercept(self, report: Report) -> bool:
        if isinstance(report, Key) and report.kind != "release" and report.name in PAGE_TURNS:
            self._page += PAGE_TURNS[report.name]
            self.rebuild()
            return True
        return super().intercept(report)


def _task_terms(repertoire: Repertoire) -> Terms:
    """Return what each task does, by its title. A mod's tasks are included."""
    terms = {}
    for key, task in repertoire.tasks.items():
        title = "Strike, Throw" if key == "attack" else task_title(key)
        terms[title] = task.summary.replace("_", " ")
    return terms


def _entry(term: str, meaning: str, width: int) -> Entry:
    return labelled([Span(f"{term} ".ljust(TERM_COLUMNS), colours.AMBER)], meaning, width)
