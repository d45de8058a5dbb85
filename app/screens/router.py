"""The one place that knows every screen."""

from app.play.places import Catalog, Editor, Game, Place, Recording, Title
from app.runtime.shell import Shell
from app.screens.base import BaseScreen
from app.screens.menus.title import TitleScreen
from app.screens.play.game import GameScreen
from app.screens.play.replay import ReplayScreen


class HellcastApp(Shell, inherit_bindings=False):
    def screen_for(self, place: Place) -> BaseScreen:
        match place:
            case Title():
                return TitleScreen(self.environment.repertoire)
            case Game():
                return GameScreen(place.session, debug=place.debug, from_editor=place.from_editor)
            case Editor():
                from app.screens.editor.editor import EditorScreen  # few games ever open it

                return EditorScreen(place.path, self.environment)
            case Recording():
                return ReplayScreen(place.playback, debug=place.debug)
            case Catalog():
                from app.screens.catalog.browser import CatalogScreen  # its search box loads slowly

                return CatalogScreen(place)
