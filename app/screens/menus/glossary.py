"""The glossary explains every word and mark of the AI panel."""

from app.screens.menus.pages import PagedMenu
from core.ai.built_in import BUILT_IN
from core.ai.words.names import STATE_MEANINGS, task_title
from core.behaviour import Repertoire
from core.render.image import colours
from core.world import World
from widgets.ai.pages import Entry, labelled
from widgets.base.text_panel import Span

TERM_COLUMNS = 17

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


class GlossaryMenu(PagedMenu):
    def __init__(self, behind: World | None) -> None:
        super().__init__("What the words mean", behind)
        repertoire = behind.repertoire if behind else BUILT_IN
        self._sections = SECTIONS | {"Every task": _task_terms(repertoire)}

    def sections(self, width: int) -> dict[str, list[Entry]]:
        return {
            title: [_entry(term, meaning, width) for term, meaning in terms.items()]
            for title, terms in self._sections.items()
        }


def _task_terms(repertoire: Repertoire) -> Terms:
    """Return what each task does, by its title. A mod's tasks are included."""
    terms = {}
    for key, task in repertoire.tasks.items():
        title = "Strike, Throw" if key == "attack" else task_title(key)
        terms[title] = task.summary.replace("_", " ")
    return terms


def _entry(term: str, meaning: str, width: int) -> Entry:
    return labelled([Span(f"{term} ".ljust(TERM_COLUMNS), colours.AMBER)], meaning, width)
