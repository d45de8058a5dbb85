"""This menu lists the lessons, and marks those that have been passed."""

from collections.abc import Sequence
from functools import partial

from app.lessons.course import LESSONS, first_to_do
from app.play.places import Lessons, Title
from app.screens.menus.menu import Choice, Menu
from app.storage.lessons import load_passed
from core.render.image import colours
from core.simulation import new_world
from widgets.base.text_panel import Line, paragraph

INVITATION = "Learn how monsters think by outwitting them. Each lesson takes about two minutes."
ALL_PASSED = (
    "You have passed them all. In any game, {key} opens the same panel on any monster, and the "
    "level editor lets you design your own."
)


class LessonsMenu(Menu):
    """It opens on the first lesson that is still to do, with that lesson's level behind it."""

    def __init__(self) -> None:
        self._passed, problems = load_passed()
        lesson = first_to_do(self._passed)
        super().__init__("Lessons", behind=new_world(lesson.level), first=LESSONS.index(lesson))
        self.notices = problems

    def body(self, width: int) -> Sequence[Line]:
        if all(lesson.name in self._passed for lesson in LESSONS):
            key = self.environment.keymap.caption("ai-panel")
            return paragraph(ALL_PASSED.format(key=key), width, colours.GREEN)
        return paragraph(INVITATION, width)

    def choices(self) -> Sequence[Choice]:
        choices = []
        for number, lesson in enumerate(LESSONS, 1):
            start = partial(self.shell.go_to, Lessons(number))
            note = "✓ passed" if lesson.name in self._passed else ""
            choices.append(Choice(f"{number}  {lesson.title:32}", start, note, stays=True))
        return choices

    def leave(self) -> None:
        if self.app.screen is self:
            self.shell.go_to(Title(left=Lessons()))
