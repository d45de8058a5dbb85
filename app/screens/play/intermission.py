"""The intermission is a picture of a finished level: the tally, the route, and the way on."""

from collections.abc import Sequence

from app.play.journey import journey_of, strides_of
from app.play.progress import Finish
from app.play.session import Session
from app.screens.menus.animated import AnimatedMenu
from app.screens.menus.menu import Choice
from app.screens.play.tally import LARGE_TALLY_ROWS, SMALL_TALLY_ROWS, TALLY_TICKS, Tally
from app.sound.cues import ITEM_SOUND, POWER_SOUND
from core.base.clock import ticks
from core.base.text import cell_width, elided
from core.render.image import colours
from core.render.image.frame import Frame, Raster
from core.render.posters.episode_map import STOP_COLUMNS, EpisodeMap
from core.render.posters.poster import Area, Poster
from core.render.posters.route_map import RouteMap, write_key
from widgets.base.text_panel import Line

WALK_TICKS = ticks(1.2)  # After the tally, the walk to the next level takes this long.
MOST_STOPS = 10
BOX_ROWS = 7  # The choices take these rows, under the tally.
BOX_COLUMNS = 29
WIDE_BOX_COLUMNS = 46  # The box is this wide when it holds the tally as well.
LEAST_TALLY_COLUMNS = 46
SMALL_TALLY_COLUMNS = 52  # With these, the time has room for its par.
LARGE_TALLY_COLUMNS = 76
RANK_COLUMNS = 17
LEAST_EPISODE_ROWS = 7  # The episode's map is left out of a window that has no room for this.
LEAST_ROUTE_COLUMNS = 12
# The tally is large in a window of at least this size.
LARGE_COLUMNS = 130
LARGE_ROWS = 38


class Layout:
    """The episode's map runs along the top. Under it are the route, and then the tally."""

    def __init__(self, raster: Raster, *, has_episode: bool) -> None:
        columns, rows = raster.columns, raster.rows
        is_large = columns >= LARGE_COLUMNS and rows >= LARGE_ROWS
        tally_columns = min(columns, LARGE_TALLY_COLUMNS if is_large else SMALL_TALLY_COLUMNS)
        tally_rows = LARGE_TALLY_ROWS if is_large else SMALL_TALLY_ROWS
        left = columns - tally_columns

        top = min(rows * 3 // 8, rows - tally_rows - BOX_ROWS)
        if not has_episode or top < LEAST_EPISODE_ROWS:
            top = 0
        self.episode = Area(0, 0, columns, top)
        spare_rows = max(0, rows - top - tally_rows - BOX_ROWS)
        self.tally = Area(left, top + spare_rows // 2, tally_columns, tally_rows)
        rank_columns = max(RANK_COLUMNS, tally_columns - BOX_COLUMNS)
        self.rank = Area(left, rows - BOX_ROWS, rank_columns, BOX_ROWS)
        self.heading = Area(0, top, left, 1)
        self.route = Area(1, top + 1, left - 2, rows - top - 2)
        self.key = Area(0, rows - 1, left, 1)


class Intermission(AnimatedMenu):
    def __init__(self, session: Session, finish: Finish, choices: Sequence[Choice]) -> None:
        super().__init__("Level complete", choices, escapes=False)
        self._run = session.run
        self._world = session.world
        self._strides = strides_of(session.route)
        self._next_name = finish.next_level[1].name if finish.next_level else ""
        self._tally = Tally(session.world, finish, is_scored=session.run.scored)
        self.length = TALLY_TICKS + (WALK_TICKS if self._run.series else 0)
        # The maps are slow to make, so they are kept until the window or the look changes.
        self._drawn_for: tuple[Raster, bool] | None = None
        self._episode_map: EpisodeMap | None = None
        self._route_map: RouteMap | None = None

    @property
    def _is_cramped(self) -> bool:
        """Say whether the box would cover the tally, which must then be written inside it."""
        width, height = self.app.size
        has_notices = bool(self.notices or self.environment.notices)
        return has_notices or width < LEAST_TALLY_COLUMNS or height < SMALL_TALLY_ROWS + BOX_ROWS

    def rebuild(self) -> None:
        self.NARROWEST = WIDE_BOX_COLUMNS if self._is_cramped else BOX_COLUMNS
        super().rebuild()

    def body(self, width: int) -> Sequence[Line]:
        return self._tally.lines() if self._is_cramped else []

    def play_to(self, tick: int, *, is_hurried: bool) -> None:
        """Move on, with a sound for each medal and another for the rank."""
        if self.ticks_shown < TALLY_TICKS <= tick:
            self.environment.speaker.play_sound(POWER_SOUND)
        elif self._tally.awarded(tick) != self._tally.awarded(self.ticks_shown):
            self.environment.speaker.play_sound(ITEM_SOUND)
        super().play_to(tick, is_hurried=is_hurried)

    def picture_behind(self, raster: Raster) -> Frame:
        as_text = self.environment.maps_as_text
        page = Poster.page(raster)
        layout = Layout(raster, has_episode=self._run.series is not None)
        if self._drawn_for != (raster, as_text):
            self._drawn_for = (raster, as_text)
            self._make_maps(page, layout, as_text=as_text)

        if self._episode_map:
            walked = max(0.0, (self.ticks_shown - TALLY_TICKS) / WALK_TICKS)
            page.paste(self._episode_map.frame(walked), layout.episode)
            self._write_episode(page.frame, has_arrived=walked == 1)
        if self._route_map:
            drawn = min(1.0, self.ticks_shown / TALLY_TICKS)
            page.paste(self._route_map.frame(drawn), layout.route)
            page.caption(layout.heading, 0, self._run.title(self._world.level), colours.AMBER)
            write_key(page, layout.key)
        if self._is_cramped:
            return page.frame
        self._tally.draw(page, layout.tally, self.ticks_shown, as_text=as_text)
        if self.ticks_shown >= TALLY_TICKS:
            self._tally.draw_rank(page, layout.rank, as_text=as_text)
        return page.frame

    def _make_maps(self, page: Poster, layout: Layout, *, as_text: bool) -> None:
        """Make whichever of the two maps the window has room for."""
        self._episode_map = None
        self._route_map = None
        pack = self._run.series
        if pack and layout.episode.rows:
            most_stops = min(MOST_STOPS, layout.episode.columns // STOP_COLUMNS)
            journey = journey_of(self._run, pack, most_stops)
            self._episode_map = EpisodeMap(journey, page.raster_of(layout.episode), as_text=as_text)
        if layout.route.columns >= LEAST_ROUTE_COLUMNS and layout.route.rows > 0:
            raster = page.raster_of(layout.route)
            self._route_map = RouteMap(self._world, self._strides, raster, as_text=as_text)

    def _write_episode(self, frame: Frame, *, has_arrived: bool) -> None:
        """Write the episode's name in one top corner, and the next level's in the other."""
        pack = self._run.series
        assert pack is not None
        episode = pack.episode_of(self._run.number)
        room = frame.columns // 2 - 2
        name = episode.name if episode and episode.name else pack.about.name
        frame.write(0, 0, f" {elided(name, room)} ", colours.AMBER)
        if has_arrived and self._next_name:
            onward = f" {elided(f'Next: {self._next_name}', room)} "
            frame.write(frame.columns - cell_width(onward), 0, onward, colours.GREEN)
