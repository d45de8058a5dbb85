"""The enemy designer chooses a type's tasks, priorities and conditions in this menu."""

from app.editing.form import write_tasks
from app.screens.menus.type_menu import TypeMenu
from core.catalog.enemy_type import EnemyType
from levels.editing.draft import Draft, EditError
from levels.tuning import TuningError


class TasksMenu(TypeMenu):
    """Each change is written to the draft at once, as one step to undo."""

    def __init__(self, draft: Draft, type_id: str) -> None:
        self._draft = draft
        self._type_id = type_id
        heading = f"What {self.kind.the_name} can do"
        super().__init__(heading, self.kind, list(draft.level.types), draft.repertoire)

    @property
    def kind(self) -> EnemyType:
        return self._draft.level.types[self._type_id]

    def apply(self, kind: EnemyType) -> None:
        try:
            write_tasks(self._draft, kind)
        except EditError as error:
            raise TuningError(str(error)) from error
