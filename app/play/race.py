"""Races the player against the ghost of their best run. The world never hears of it."""

from app.model.route import Route, footstep_at
from app.play.session import Session
from app.storage.files import StorageError
from app.storage.ghosts import load_ghost
from core.base.clock import minutes_and_seconds
from core.render.scene.figure import Figure
from core.render.scene.ghost import ghost_figure
from core.world import World


class Race:
    """The ghost goes by the world's clock, so it follows a pause, a rewind or a load."""

    def __init__(self, route: Route = ()) -> None:
        self.route = route

    @classmethod
    def for_session(cls, session: Session) -> "Race":
        """Return the race on the session's level. Whatever goes wrong joins its problems."""
        if session.is_practice:
            return cls()
        try:
            route, passed_over = load_ghost(session.run, session.world.level)
        except StorageError as error:
            session.problems.append(str(error))
            return cls()
        session.problems += passed_over
        return cls(route)

    def news(self, world: World) -> str:
        """Return a line on how the race stands, or an empty string if there is no ghost."""
        if not self.route:
            return ""
        finish = self.route[-1].tick
        if world.tick < finish:
            return f"Racing your ghost, which takes {minutes_and_seconds(finish)}"
        return f"Your ghost reached the exit at {minutes_and_seconds(finish)}"

    def figures(self, world: World) -> list[Figure]:
        """Return the ghost's figure, or nothing once it has left the level."""
        now = footstep_at(self.route, world.tick)
        if now is None or world.outcome != "playing":
            return []
        following = footstep_at(self.route, world.tick + 1) or now
        return [ghost_figure(world, now.at, now.z, now.angle, is_moving=following.at != now.at)]
