"""This menu edits the selected enemy's type, with its tasks' verdicts beside their priorities."""

from app.play.type_keys import TUNED_GROUPS
from app.play.viewer import Viewer
from app.screens.base import Handlers, Hint
from app.screens.menus.type_menu import TypeMenu
from core.ai.why import explain
from core.catalog.enemy_type import EnemyType
from core.level_difficulty import level_hp
from core.render.image.frame import Frame, Raster
from widgets.ai.pages import VERDICT_MARKS, standing_of
from widgets.catalog.stats import range_text


class TuningMenu(TypeMenu):
    """Each change acts at once on every enemy of the type."""

    DIMS = False
    GROUPS = TUNED_GROUPS

    def __init__(self, viewer: Viewer, selected: int) -> None:
        self._viewer = viewer
        self._selected = selected
        world = viewer.world
        self._type_id = world.enemies[selected].type_id
        first = world.level.types[self._type_id]
        heading = f"Tune every {self.kind.name}"
        super().__init__(heading, first, list(world.types), world.repertoire, behind=world)

    @property
    def kind(self) -> EnemyType:
        return self._viewer.what_if.type_now(self._viewer.world, self._type_id)

    def apply(self, kind: EnemyType) -> None:
        self._viewer.tune(kind)

    def standings(self) -> dict[str, str]:
        """Return, for each task, whether the selected enemy can run it now, and why not."""
        world = self._viewer.world
        enemy = world.enemies[self._selected]
        return {
            verdict.key: f"{VERDICT_MARKS[verdict.status]} {standing_of(world, enemy, verdict)}"
            for verdict in explain(world, enemy)
        }

    def remark_on(self, key: str) -> str:
        """Say so if the level or the difficulty gives these enemies other HP than their type's."""
        if key != "hp":
            return ""
        world = self._viewer.world
        usual = (self.kind.hp, self.kind.hp)
        types = {**world.types, self._type_id: self.kind}
        given = level_hp(world.level, types, world.difficulty_name).get(self._type_id, usual)
        least, most = map(world.difficulty.scale_hp, given)
        if (least, most) == usual:
            return ""
        return f"HP. This level gives it {range_text(least, most, ' to ')}"

    def picture_behind(self, raster: Raster) -> Frame:
        # An undo can take a replay back to its recording, which is another world.
        self.behind = self._viewer.world
        return super().picture_behind(raster)

    def more_hints(self) -> list[Hint]:
        key = self.environment.keymap.caption
        return [
            Hint("Tab", "next group", "next-group"),
            Hint(key("undo"), "undo", "undo"),
            Hint(key("rerun"), "run again", "rerun"),
            Hint(key("keep-type"), "keep in a file", "keep-type"),
        ]

    def handlers(self) -> Handlers:
        return {
            **super().handlers(),
            "undo": self._undo,
            "keep-type": self._keep_type,
            "rerun": self._rerun,
            "tune": self.leave,
        }

    def _undo(self) -> None:
        self.status = self._viewer.undo()

    def _keep_type(self) -> None:
        self.status = self._viewer.keep_type()

    def _rerun(self) -> None:
        self.leave()
        self._viewer.rerun()
