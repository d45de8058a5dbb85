"""The AI panel's map: the ground, the chosen layers over it, and then everyone who is on it."""

from collections.abc import Collection

from core.enemy import Enemy
from core.render.image import colours
from core.render.image.frame import Frame
from core.render.maps.layers import LAYERS, NO_TRAILS, Scene, Trails
from core.render.maps.pen import Pen
from core.render.maps.symbols import MapPicture, Symbol
from core.render.maps.topdown import MapView, draw_ground, draw_things, known_cells, mark_player
from core.world import World

MOST_DETAILED = 24  # This many enemies, the nearest, have their layers drawn.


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

    scene = Scene(world, view, detailed, chosen, trails)
    pen = Pen(frame, view, is_open)
    layer_symbols = []
    for name, layer in LAYERS.items():
        if name in layers and layer.draw(scene, pen, layer.ink):
            sample = layer.sample_for(as_text=as_text)
            layer_symbols.append(Symbol(sample, layer.label, layer.ink.colour, layer=name))

    thing_symbols = draw_things(frame, world, view, known)
    body_symbols = _mark_enemies(frame, view, living, chosen)
    body_symbols = mark_player(frame, world, view) + body_symbols
    return MapPicture(frame, (*layer_symbols, *body_symbols, *ground_symbols, *thing_symbols))


def _mark_enemies(
    frame: Frame, view: MapView, living: list[Enemy], chosen: Enemy | None
) -> list[Symbol]:
    """Write each enemy's number in the colour of its state, with the nearest on top."""
    symbols = []
    for enemy in reversed(living):
        colour = colours.STATE_COLOURS[enemy.state]
        if enemy is not chosen and view.mark(frame, enemy.at, str(enemy.id), colour, colours.INK):
            symbols = [Symbol(str(enemy.id), "enemy", colour, colours.INK)]
    if chosen:
        column, row = view.cell(chosen.at)
        text = f"[{chosen.id}]"
        # In pixels the coloured paper marks it out, and brackets would hide its ring.
        if frame.pixels is not None:
            text = str(chosen.id)
        colour = colours.STATE_COLOURS[chosen.state]
        frame.write(column - (len(text) - 1) // 2, row, text, colours.INK, colour)
        if view.shows(chosen.at):
            symbols.insert(0, Symbol(text, chosen.type.name, colours.INK, colour))
    return symbols
