"""Draws the player's view for a film, with marks of its own in place of a terminal's text."""

from PIL import Image, ImageDraw

from app.films.layout import Layout
from app.films.picture import badges, inks
from core.ballistics.aim import current_target
from core.render.image.frame import Frame, Raster
from core.render.renderer import Renderer
from core.render.scene.last_look import LastLook
from core.render.scene.scene import Scene
from core.world import World

TEXT_CELL = (4, 8)  # The renderer takes the picture's shape from its cells of text.
BADGE_RADIUS = 13  # These lengths are for a film of the usual size.
CROSSHAIR = (5, 13)  # Each arm runs between these distances from the middle.


def draw_view(
    renderer: Renderer, world: World, layout: Layout, subject: int | None, last_look: float
) -> Image.Image:
    width, height = layout.view.size
    columns = max(1, round(width / TEXT_CELL[0]))
    rows = max(1, round(height / TEXT_CELL[1]))
    raster = Raster(columns, rows, width, height)
    scene = renderer.scene(world, raster, subject, LastLook(last_look))
    image = _image_of(renderer.paint(scene))
    if layout.has_words:
        _mark_enemies(image, scene, layout)
        if world.outcome == "playing" and not world.player.watching:
            _draw_crosshair(image, world, layout.scale)
    return image


def _image_of(frame: Frame) -> Image.Image:
    assert frame.pixels is not None
    height, width = frame.pixels.shape
    # In this byte order, a pixel's bytes are its blue, green and red.
    return Image.frombytes(
        "RGB", (width, height), frame.pixels.astype("<u4").tobytes(), "raw", "BGRX"
    )


def _mark_enemies(image: Image.Image, scene: Scene, layout: Layout) -> None:
    """Put over each enemy the number that it has on the map, and a sign if it warns of a blow."""
    camera = scene.camera
    radius = round(BADGE_RADIUS * layout.scale)
    for figure in scene.figures:
        enemy = figure.enemy
        if enemy is None or figure.hidden or not enemy.alive:
            continue
        marks = []
        if layout.map.width:
            marks.append((badges.colour_of(scene.world, enemy), str(enemy.id)))
        if enemy.warning:
            marks.append((inks.AMBER, "!"))
        head = camera.row(figure.drawn_depth, figure.ground + figure.feet + figure.height)
        y = max(1.5 * radius, head / camera.samples[1] - 1.5 * radius)
        for number, (colour, text) in enumerate(marks):
            x = figure.column / camera.samples[0] + 2.4 * radius * number
            badges.paste_badge(image, (x, y), radius, colour, text)


def _draw_crosshair(image: Image.Image, world: World, scale: float) -> None:
    pen = ImageDraw.Draw(image)
    colour = inks.RED if current_target(world, world.player) else inks.WHITE
    x, y = image.width // 2, image.height // 2
    near, far = (round(length * scale) for length in CROSSHAIR)
    half = round(scale * 0.9)
    arms = (
        (x - far, y - half, x - near, y + half),
        (x + near, y - half, x + far, y + half),
        (x - half, y - far, x + half, y - near),
        (x - half, y + near, x + half, y + far),
    )
    for left, top, right, bottom in arms:
        pen.rectangle((left - 1, top - 1, right + 1, bottom + 1), colour, inks.DARK)
