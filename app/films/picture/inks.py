"""Holds a film's colours, which are the AI panel's wherever that has one."""

from app.trials.picture import floor_plan, style
from app.trials.picture.style import Colour, blend
from core.render.image import colours
from core.render.image.colours import channels
from core.render.maps.layers import LAYERS

PAPER = style.PAPER
ROCK = (10, 10, 14)
DARK = channels(colours.INK)
WHITE = channels(colours.WHITE)
FAINT = style.FAINT_INK
AMBER = channels(colours.AMBER)
RED = channels(colours.RED)
GREEN = channels(colours.GREEN)
WALL_EDGE = floor_plan.WALL_EDGE
LEDGE = (170, 160, 136)
STEP = (20, 22, 30)
FLOORS = ((44, 48, 62), (92, 104, 126))  # A floor is lighter the higher it is.
WATER = (34, 58, 92)
PICKUP = (150, 214, 170)
POST = (120, 124, 140)
KEG = (200, 130, 50)
STATES = {state: channels(colour) for state, colour in colours.STATE_COLOURS.items()}
SIDES = {"red": (255, 96, 84), "blue": (104, 160, 255)}

# These layers of the AI map are drawn. With all of them, a slide could not be read at a glance.
SHADINGS = ("sight", "views")
DRAWINGS = (
    *("searched", "noise", "shouts", "reach", "patrols"),
    *("sees", "fights", "routes", "bolts", "lkp", "links"),
)
SHADE = 0.2  # Shading gives the floor this share of its colour.


def shaded(layer: str) -> Colour:
    """Return the colour of the lowest floor, under a layer's shading."""
    return blend((FLOORS[0], channels(LAYERS[layer].ink.colour)), SHADE)


def _flat_colours() -> list[Colour]:
    greys = [blend((PAPER, WHITE), step / 7) for step in range(8)]
    floors = [blend(FLOORS, step / 3) for step in range(4)]
    layers = [channels(LAYERS[name].ink.colour) for name in DRAWINGS]
    keys = map(channels, colours.KEY_COLOURS.values())
    plain = [ROCK, DARK, FAINT, WALL_EDGE, LEDGE, PICKUP, POST, KEG]
    ground = [floor_plan.DOOR, floor_plan.LIQUID, WATER, *map(shaded, SHADINGS)]
    marks = [*STATES.values(), *SIDES.values(), *keys, *layers]
    return list(dict.fromkeys([*greys, *floors, *plain, *ground, *marks]))


# A GIF's palette always has these, since a thin line would otherwise lose its colour to the view.
FLAT_COLOURS = _flat_colours()
