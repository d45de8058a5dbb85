"""The scenes that end the campaign's episodes, and the plainer one that ends any other."""

from app.model.route import Route
from app.model.run import Run
from app.play.cinema.cutscene import Cue, Cutscene, Shot
from app.play.cinema.glide import Glide, Viewpoint, deepest_glide
from core.geometry import cell_of
from core.history.snapshot import copy_of
from core.simulation import new_world
from core.world import World
from levels.stages import stage_level

# A pack's scene lasts as long as its text takes to read, and never less than this.
CHARACTERS_PER_SECOND = 14
SHORTEST_SECONDS = 4.0


def ending_scene(run: Run, world: World, route: Route, text: str) -> Cutscene:
    """Return the scene that follows a run's finished level, with this text for its subtitles."""
    if run.mode == "campaign" and run.number in _CAMPAIGN_SHOTS:
        return Cutscene(_CAMPAIGN_SHOTS[run.number](), text)
    # A pack has no stage, so the camera looks back over the level as the player left it.
    places = [footstep.at for footstep in route if world.level.is_on_map(cell_of(footstep.at))]
    glide = deepest_glide(world, [*places, world.player.at])
    seconds = max(SHORTEST_SECONDS, len(text) / CHARACTERS_PER_SECOND)
    return Cutscene([Shot(copy_of(world), glide, seconds)], text)


def _stage(name: str) -> World:
    return new_world(stage_level(name))


def _the_empty_throne() -> list[Shot]:
    throne = _stage("throne")
    the_dead = ("first", "second", "third", "keeper")
    cues = [Cue(0, tag, "lie dead") for tag in the_dead]
    cues += [Cue(0.8 + 1.3 * turn, tag, "rest") for turn, tag in enumerate(the_dead)]
    up_the_hall = Glide(Viewpoint(2.5, 6.5, 0, rise=0.5), Viewpoint(7.5, 6.5, 0, rise=0.4))
    to_the_garden = Glide(Viewpoint(9.5, 8.2, -16, rise=0.6), Viewpoint(19.2, 6.5, 0, rise=0.2))
    return [Shot(throne, up_the_hall, 8.2, cues), Shot(throne, to_the_garden, 7.0)]


def _the_fort_on_the_ridge() -> list[Shot]:
    ridge = _stage("ridge")
    cues = [Cue(1.5, "snake", "die"), Cue(4.0, "snake", "vanish")]
    round_the_snake = Glide(Viewpoint(4.4, 7.2, 17, rise=0.3), Viewpoint(4.8, 9.2, -10, rise=0.4))
    to_the_fort = Glide(Viewpoint(13, 8.5, 0, pitch=0.1), Viewpoint(19.5, 8.5, 0, 0.9, 0.12))
    return [Shot(ridge, round_the_snake, 6.0, cues), Shot(ridge, to_the_fort, 8.5)]


def _the_morning() -> list[Shot]:
    falling = [Cue(0.8 + 0.3 * turn, "overmind", "blaze") for turn in range(6)]
    falling += [Cue(2.6, "overmind", "die"), Cue(3.6, "left", "die"), Cue(4.1, "right", "die")]
    falling += [Cue(5.2, tag, "rest") for tag in ("overmind", "left", "right")]
    beasts = ("medusa", "giant", "minotaur")
    leaving = [Cue(1.0 + 0.6 * turn, tag, "vanish") for turn, tag in enumerate(beasts)]
    to_the_overmind = Glide(Viewpoint(4, 5.5, 0, rise=0.3), Viewpoint(6, 5.5, 0, rise=0.3))
    in_the_garden = Glide(Viewpoint(19, 6.9, -3, rise=0.2), Viewpoint(20, 6.2, 3, rise=0.2))
    out_of_the_gate = Glide(Viewpoint(2, 8.5, 0), Viewpoint(12, 8.5, 0, pitch=0.06))
    return [
        Shot(_stage("core"), to_the_overmind, 7.8, falling),
        Shot(_stage("throne"), in_the_garden, 3.5, leaving),
        Shot(_stage("morning"), out_of_the_gate, 6.0),
    ]


# Each is listed under the number of the level that it follows.
_CAMPAIGN_SHOTS = {10: _the_empty_throne, 15: _the_fort_on_the_ridge, 20: _the_morning}
