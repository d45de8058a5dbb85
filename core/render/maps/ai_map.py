"""The AI panel's map: the ground, the chosen layers over it, and then everyone who is on it."""

from collections.abc import Collection

import numpy as np

from core.render.image.frame import CLEAR
from core.render.maps.layers import LAYERS, NO_TRAILS, Scene, Trails
from core.render.maps.numbers import heights_in_view, number_enemies, write_heights
from core.render.maps.pen import Pen
from core.render.maps.symbols import MapPicture, Symbol
from core.render.maps.topdown import (
    MapView,
    draw_ground,
    draw_things,
    known_cells,
    mark_player,
    still_showing,
)
from core.world import World

MOST_DETAILED = 24  # This many enemies, the nearest, have their layers drawn.
# A floor's height may be written over these, which are no marks.
SHADING = (CLEAR, *(ord(LAYERS[name].ink.glyphs) for name in ("sight", "views", "searched")))


def ai_map(
    world: World,
    view: MapView,
    layers: Collection[str],
    selected: int | None,
    *,
    reveal: bool = True,
    trails: Trails = NO_TRAILS,
    as_text: bool,
) -> MapPicture:
    """Draw the map. Without `reveal` it keeps to explored ground, and so gives no help."""
    known = known_cells(world, reveal=reveal)
    frame, is_open, ground_symbols = draw_ground(world, view, known, as_text=as_text)
    living = [
        enemy for enemy in world.enemies if enemy.alive and (reveal or world.has_explored(enemy.at))
    ]
    living.sort(key=world.distance_to_player)
    chosen = next((enemy for enemy in living if enemy.id == selected), None)
    detailed = living[:MOST_DETAILED]
    if chosen and not any(enemy is chosen for enemy in detailed):
        detailed.append(chosen)

    bare_ground = frame.glyph.copy()
    scene = Scene(world, view, detailed, chosen, trails)
    pen = Pen(frame, view, is_open)
    layer_symbols = []
    for name, layer in LAYERS.items():
        if name in layers and layer.draw(scene, pen, layer.ink):
            sample = layer.sample_for(as_text=as_text)
            layer_symbols.append(Symbol(sample, layer.label, layer.ink.colour, layer=name))

    things = draw_things(frame, world, view, known)
    body_symbols = number_enemies(frame, world, view, living, chosen)
    body_symbols = mark_player(frame, world, view) + body_symbols
    is_marked = (frame.glyph != bare_ground) & ~np.isin(frame.glyph, SHADING)
    ground_symbols += write_heights(frame, heights_in_view(world, view, known), is_marked)
    legend = (*layer_symbols, *body_symbols, *ground_symbols, *still_showing(frame, things))
    return MapPicture(frame, legend)
