"""Puts a frame together: a heading, the view, the map, a sentence about one enemy, and a legend."""

from PIL import Image, ImageDraw

from app.films.clip import Look, Shot
from app.films.layout import Layout, layout_of
from app.films.picture import badges, inks
from app.films.picture.ai_map import draw_map
from app.films.picture.legend import MARGIN, draw_legend
from app.films.picture.view import draw_view
from app.films.sides import is_match, team_of
from app.trials.picture.style import Colour, Font, fitted, font
from core.base.clock import TICK
from core.enemy import Enemy
from core.level import Level
from core.player import LOW_HP
from core.render.renderer import Renderer
from core.world import World
from levels.problems import printable

# These lengths are for a film of the usual size.
TITLE_HEIGHT = 24
FIGURE_HEIGHT = 21
SENTENCE_HEIGHT = 22
LONG_SENTENCE_HEIGHT = 18  # A sentence that needs two lines is set this small.
ENDING_HEIGHT = 34
WORD_GAP = 28
NAME_WIDTH = 260


def draw_frame(renderer: Renderer, world: World, shot: Shot, look: Look) -> Image.Image:
    layout = layout_of(look.size, has_map=look.has_map)
    image = Image.new("RGB", look.size, inks.PAPER)
    subject = None if shot.subject is None else world.enemies[shot.subject]
    view = draw_view(renderer, world, layout, shot.subject, shot.last_look)
    image.paste(view, layout.view.corner)
    if look.has_map:
        image.paste(draw_map(world, layout, shot.centre, subject), layout.map.corner)
    if not layout.has_words:
        return image

    words = _Words(image, layout)
    words.write_heading(world, shot.position * TICK)
    if shot.ending:
        words.write_ending(shot.ending)
    if look.has_map:
        words.write_caption(world, subject, shot.sentence)
        legend = draw_legend(layout.legend.size, layout.scale, is_match=is_match(world))
        image.paste(legend, layout.legend.corner)
    return image


class _Words:
    def __init__(self, image: Image.Image, layout: Layout) -> None:
        self._image = image
        self._pen = ImageDraw.Draw(image)
        self._layout = layout
        self._left = self._scaled(MARGIN)
        self._right = image.width - self._left

    def write_heading(self, world: World, seconds: float) -> None:
        """Write the level's name and, from the right, the time and how the fight stands."""
        middle = self._layout.heading.height / 2
        lettering = font(self._scaled(FIGURE_HEIGHT))
        right: float = self._right
        for text, colour in [(f"{seconds:.1f} s", inks.FAINT), *reversed(_figures(world))]:
            text = fitted(printable(text), lettering, self._scaled(NAME_WIDTH))
            self._pen.text((right, middle), text, colour, lettering, "rm")
            right -= lettering.getlength(text) + self._scaled(WORD_GAP)
        bold = font(self._scaled(TITLE_HEIGHT), bold=True)
        title = fitted(printable(_title_of(world.level)), bold, right - self._left)
        self._pen.text((self._left, middle), title, inks.WHITE, bold, "lm")

    def write_ending(self, ending: str) -> None:
        view = self._layout.view
        bold = font(self._scaled(ENDING_HEIGHT), bold=True)
        padding = self._scaled(MARGIN)
        text = fitted(printable(ending), bold, view.width - 4 * padding)
        x = view.width / 2
        y = view.top + view.height * 0.86
        half_width = bold.getlength(text) / 2 + padding
        half_height = self._scaled(ENDING_HEIGHT * 0.85)
        box = (x - half_width, y - half_height, x + half_width, y + half_height)
        self._pen.rectangle(box, inks.PAPER)
        self._pen.text((x, y), text, inks.WHITE, bold, "mm")

    def write_caption(self, world: World, subject: Enemy | None, sentence: str) -> None:
        """Name the enemy that the map explains, and say what it is doing."""
        box = self._layout.caption
        middle = box.top + box.height / 2
        lettering = font(self._scaled(SENTENCE_HEIGHT))
        if subject is None:
            self._pen.text((self._left, middle), "No enemy is near.", inks.FAINT, lettering, "lm")
            return
        radius = self._scaled(14)
        colour = badges.colour_of(world, subject)
        at = self._left + radius, middle
        badges.paste_badge(self._image, at, radius, colour, str(subject.id))
        left: float = self._left + 3 * radius
        bold = font(self._scaled(SENTENCE_HEIGHT), bold=True)
        name = fitted(printable(subject.type.name), bold, self._scaled(NAME_WIDTH))
        self._pen.text((left, middle), name, colour, bold, "lm")
        left += bold.getlength(name) + radius

        lines = [printable(sentence)]
        if lettering.getlength(lines[0]) > self._right - left:
            lettering = font(self._scaled(LONG_SENTENCE_HEIGHT))
            lines = _two_lines(lines[0], lettering, self._right - left)
        for number, line in enumerate(lines):
            y = middle + (number - (len(lines) - 1) / 2) * self._scaled(LONG_SENTENCE_HEIGHT * 1.25)
            self._pen.text((left, y), line, inks.WHITE, lettering, "lm")

    def _scaled(self, length: float) -> int:
        return max(1, round(length * self._layout.scale))


def _title_of(level: Level) -> str:
    course = level.course
    if course is None:
        return level.name
    curse = f" ({course.curse.name})" if course.curse else ""
    return f"Descent {course.depth}: {level.name}{curse}"


def _figures(world: World) -> list[tuple[str, Colour]]:
    """Return each side's HP in a match, and otherwise the player's HP and weapon."""
    if is_match(world):
        return [
            (f"{side} {sum(enemy.hp for enemy in team_of(world, side))} HP", colour)
            for side, colour in inks.SIDES.items()
        ]
    player = world.player
    if player.watching:
        return []
    kit = player.kit
    rounds = f" {player.ammo.rounds}" if player.weapon.magazine else ""
    figures = [(f"{kit.hp} HP", inks.RED if kit.hp <= LOW_HP else inks.GREEN)]
    if kit.armor:
        figures.append((f"{kit.armor} armour", inks.STATES["hunting"]))
    return [*figures, (kit.in_hand + rounds, inks.WHITE)]


def _two_lines(text: str, lettering: Font, width: float) -> list[str]:
    """Break a text into two lines if it needs them, and cut short what is still too long."""
    words = text.split(" ")
    count = len(words)
    while count > 1 and lettering.getlength(" ".join(words[:count])) > width:
        count -= 1
    lines = " ".join(words[:count]), " ".join(words[count:])
    return [fitted(line, lettering, width) for line in lines if line]
