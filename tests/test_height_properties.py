"""What holds on any ground: movement, the picture, the aim, `check` and the bot all agree."""

import math
import random

import numpy as np
import pytest

from core.ballistics.aim import in_cone, shot_of
from core.ballistics.sight import in_sight
from core.bot import Bot
from core.bot.skill import HUMAN, PERFECT
from core.catalog import CATALOG
from core.command import Command
from core.geometry import ahead, bearing, cells_under
from core.play.footing import place
from core.play.spawning import bring_in, new_enemy
from core.player import PLAYER_RADIUS
from core.render.image.frame import Raster
from core.render.image.pixels import FOCUS
from core.render.renderer import Renderer
from core.simulation import new_world, step
from levels.reader import parse_level
from tests.drawn import aim_at
from tests.random_ground import HEIGHT, WIDTH, random_world
from tests.random_quests import checked, random_quest
from tests.reference.art import SampleArt

HAIR = 1e-4
RASTER = Raster.of(80, 24)


def assert_in_the_open(world, body, radius, walls):
    """The room is worked out here, apart from the code under test."""
    ground = world.ground
    cells = cells_under(body.at, radius - HAIR)
    assert body.z >= max(ground.floors[y][x] for x, y in cells) - HAIR
    assert body.z <= min(ground.ceilings[y][x] for x, y in cells) - 0.8 + HAIR
    for x, y in cells:
        if (x, y) in ground.relief.slants and body is world.player:
            east, south = ground.relief.slants[x, y]
            past_slant = (body.at[0] - x - 0.5) * east + (body.at[1] - y - 0.5) * south
            assert past_slant + 2 * radius <= HAIR
        else:
            assert not walls.solid(x, y)


def assert_all_in_the_open(world):
    assert_in_the_open(world, world.player, PLAYER_RADIUS, world.grid.player_walls)
    for foe in world.enemies:
        if foe.alive and not foe.buried:
            assert_in_the_open(world, foe, foe.radius, world.grid.fences)


@pytest.mark.parametrize("seed", range(4))
def test_no_body_is_ever_inside_a_wall_a_floor_or_a_ceiling(seed):
    dice = random.Random(seed)
    world = new_world(parse_level(random_quest(seed)), seed=seed, god=True)
    for _ in range(25):
        held = Command(
            forward=dice.choice((1, 1, 1, -1)),
            strafe=dice.choice((-1, 0, 1)),
            turn=dice.choice((-1, 0, 0, 1)),
            sprint=dice.random() < 0.5,
            fire=dice.random() < 0.1,
            use=dice.random() < 0.3,
        )
        for _ in range(dice.randrange(5, 45)):
            step(world, held)
            assert_all_in_the_open(world)


def stand_anywhere(dice, world, radius):
    while True:
        at = dice.uniform(1, WIDTH - 1), dice.uniform(1, HEIGHT - 1)
        if world.grid.barriers.fits(at, radius) and world.ground.has_headroom(at, radius):
            return at


def meetings(seed, count):
    """Yield a world and its enemy, with the player facing that way, each time somewhere else."""
    dice = random.Random(seed)
    kind = dice.choice([name for name, one in sorted(CATALOG.items()) if one.radius < 0.5])
    world = random_world(seed)
    foe = bring_in(world, new_enemy(world, CATALOG[kind], world.player.at))
    for number, platform in enumerate(world.ground.platforms):
        height = dice.uniform(min(platform.stops), max(platform.stops))
        world.platforms[number].height = height
        world.ground.set_height(number, height)
    for _ in range(count):
        place(world.ground, world.player, stand_anywhere(dice, world, PLAYER_RADIUS))
        world.crowd.move(foe, stand_anywhere(dice, world, foe.radius))
        foe.z = world.ground.floor_under(foe.at, foe.radius)
        aim_at(world, foe.at)
        world.player.angle += dice.uniform(-0.1, 0.1)
        world.player.pitch = dice.uniform(-0.35, 0.35)
        if world.distance_to_player(foe) > 1 and not foe.buried:
            yield world, foe


def is_drawn(renderer, world, foe):
    shown = renderer.view(world, RASTER, bare=True)
    if shown.pixels is not None:
        return (shown.pixels & FOCUS).any()
    foe.unborn = True
    without = renderer.view(world, RASTER, bare=True)
    foe.unborn = False
    return (shown.fg != without.fg).any() or (shown.glyph != without.glyph).any()


def eye_is_in_view(renderer, world, foe):
    camera = renderer.scene(world, RASTER).camera
    depth, right = camera.locate(foe.at)
    column = camera.column(depth, right)
    return 0 <= column < camera.width and 0 <= camera.row(depth, foe.z + 0.7) < camera.height


@pytest.mark.parametrize("art", [SampleArt(), None], ids=["textures", "glyphs"])
@pytest.mark.parametrize("seed", range(6))
def test_an_enemy_whose_eye_is_in_sight_and_in_view_is_drawn(seed, art):
    renderer = Renderer(art)
    for world, foe in meetings(seed, 25):
        world.player.watching = True  # This takes the weapon out of the textured picture.
        if in_sight(world, world.player, foe) and eye_is_in_view(renderer, world, foe):
            assert is_drawn(renderer, world, foe)


def is_wholly_hidden(world, foe):
    player = world.player
    across = bearing(player.at, foe.at) + math.pi / 2
    return not any(
        world.ground.clear_line(player.at, player.z + 0.7, ahead(foe.at, across, side), foe.z + up)
        for side in (0, -foe.radius, foe.radius)
        for up in (0.7, *np.linspace(foe.feet, foe.top, 12))
    )


def hidden_enemies_cannot_be_shot(seed):
    """Returns how many were tried."""
    hidden = 0
    for world, foe in meetings(seed, 40):
        if is_wholly_hidden(world, foe):
            hidden += 1
            shot = shot_of(world, world.player, 30)
            assert shot.enemies == in_cone(world, world.player, 30, shot.slope, 15) == []
    return hidden


def test_an_enemy_that_is_wholly_hidden_cannot_be_shot():
    assert sum(map(hidden_enemies_cannot_be_shot, range(6))) > 30


def bot_finishes_if_accepted(seed):
    """Returns whether `check` accepted the level."""
    level, said = checked(random_quest(seed))
    if said:
        return False
    world = new_world(level, seed=seed, god=True)
    bot = Bot(seed, HUMAN if seed % 2 else PERFECT)
    while world.outcome == "playing" and world.tick < 120 * 60:
        step(world, bot.command(world))
        assert_all_in_the_open(world)
    assert world.outcome == "exit", seed
    return True


def test_the_bot_finishes_whatever_check_accepts_without_a_warning():
    assert sum(map(bot_finishes_if_accepted, range(20))) >= 5
