"""Only this module knows every screen. It imports each when it is wanted, for a quick start."""

from app.play.places import (
    Catalog,
    Descent,
    Editor,
    Game,
    Lessons,
    Place,
    Recording,
    Searches,
    Title,
)
from app.runtime.shell import Shell
from app.screens.base import BaseScreen


class HellcastApp(Shell, inherit_bindings=False):
    """The whole game, as a Textual app."""

    def screen_for(self, place: Place) -> BaseScreen:
        match place:
            case Title():
                from app.screens.menus.title import TitleScreen

                return TitleScreen(self.environment.repertoire, place.left)
            case Descent():
                from app.screens.descent.lobby import screen_for_descent

                return screen_for_descent(place, self.environment.repertoire)
            case Game() if place.session.run.mode == "descent":
                from app.screens.descent.game import DescentScreen

                return DescentScreen(place.session, debug=place.debug)
            case Game():
                from app.screens.play.game import GameScreen

                return GameScreen(
                    place.session,
                    debug=place.debug,
                    from_editor=place.from_editor,
                    practice_fight=place.practice_fight,
                )
            case Lessons(number=int(number)):
                from app.lessons.course import LESSONS
                from app.screens.lessons.screen import LessonScreen

                return LessonScreen(LESSONS[number - 1])
            case Lessons():
                from app.screens.lessons.menu import LessonsMenu

                return LessonsMenu()
            case Editor():
                from app.screens.editor.editor import EditorScreen

                return EditorScreen(place.path, self.environment)
            case Recording():
                from app.screens.play.replay import ReplayScreen

                return ReplayScreen(place.playback, debug=place.debug)
            case Catalog():
                from app.screens.catalog.browser import CatalogScreen

                return CatalogScreen(place)
            case Searches():
                from app.screens.search.screen import SearchScreen

                return SearchScreen(place.race)
