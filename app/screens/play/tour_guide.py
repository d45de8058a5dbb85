"""Shows the AI panel's tour on a screen, and decides which input belongs to it."""

from app.input.keymap import Keymap
from app.play.tour import STOPS, Tour, has_been_seen
from app.play.viewer import Viewer
from app.screens.play.hints import tour_hints
from app.screens.play.panels import PlayPanels
from widgets.ai.tour_card import TourCard

MOVES = {"next-page": 1, "previous-page": -1}


class TourGuide:
    def __init__(self, viewer: Viewer, panels: PlayPanels) -> None:
        self.card = TourCard().add_class("floating")
        self._viewer = viewer
        self._panels = panels
        self._tour = Tour(viewer.debugger)
        # Whoever starts with the panel already open has asked for it by name.
        self._may_be_new = not viewer.debugging

    @property
    def is_touring(self) -> bool:
        return self._tour.stop is not None

    def begin_if_first_time(self) -> None:
        """Begin if the panel is open on an enemy, and the user has never seen the tour."""
        if self._may_be_new and self._viewer.selected is not None:
            self._may_be_new = False
            if not has_been_seen():
                self.begin()

    def begin(self) -> None:
        self._viewer.map_size = 0
        self._panels.ai_panel.open_page("tasks")
        self._tour.begin()
        self._light_the_part()

    def end(self) -> None:
        self._tour.end()
        self._light_the_part()

    def takes(self, action: str) -> bool:
        """Return whether an action was the tour's own, and so is done. Any other ends the tour."""
        if not self.is_touring:
            return False
        if action in MOVES:
            self._tour.move(MOVES[action])
            self._light_the_part()
            if self._is_fight_on():
                # Whoever reads the tour to its end reads the panel next, and must not be bitten.
                self._viewer.debugger.frozen = True
            return True
        self.end()
        return action == "end-tour"

    def _is_fight_on(self) -> bool:
        return any(enemy.alive and enemy.has_target for enemy in self._viewer.world.enemies)

    def _light_the_part(self) -> None:
        stop = self._tour.stop
        self.card.display = stop is not None
        self._panels.light(stop.part if stop else None)

    def show(self, keymap: Keymap) -> None:
        """Write the card, and stand it by the part that it tells of."""
        stop = self._tour.stop
        if stop is None:
            return
        self.card.border_title = f"{self._tour.number} of {len(STOPS)}"
        self.card.show(
            stop.title,
            stop.text_with_keys(keymap),
            tour_hints(keymap, is_last=stop is STOPS[-1]),
            inside=self._panels.viewport.place,
            beside=self._panels.parts[stop.part].region,
        )
