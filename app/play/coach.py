"""Prompts that name the key for what can be done now. On the first level they teach the rest."""

from app.input.keymap import Keymap
from core.base.clock import ticks
from core.geometry import bearing, turn_between
from core.play.fixtures import usable_cell
from core.space import tiles
from core.world import World

IN_VIEW = 0.6  # radians either side
FIRST_MINUTE = ticks(60)
_USES = {tiles.SWITCH: "press the switch", tiles.EXIT: "leave"}


def prompt(world: World, keymap: Keymap, *, teaching: bool, has_seen_panel: bool = True) -> str:
    player, key = world.player, keymap.caption
    cell = usable_cell(world)
    tile = world.grid.tile(cell) if cell else ""
    if tile in _USES:
        return f"{key('use')}: {_USES[tile]}"
    if not teaching:
        return ""
    if tile == tiles.SECRET:
        return f"This wall is cracked. {key('use')}: push it"
    if tile == tiles.DOOR and not world.grid.opened:
        return f"Walk into a door, or press {key('use')}"
    if any(enemy.alive and enemy.warning for enemy in world.enemies) and world.tally.kills < 3:
        return f"! means it is about to strike. {key('back')}: step back"
    if not world.tally.kills and (
        watchers := [enemy for enemy in world.enemies if enemy.sees and enemy.foe is None]
    ):
        turn = turn_between(
            player.angle, bearing(player.at, min(watchers, key=world.distance_to_player).at)
        )
        if abs(turn) > IN_VIEW:
            return f"An enemy is near. {key('turn-right' if turn > 0 else 'turn-left')}: turn to it"
        return f"{key('fire')}: fire when the + turns to ×"
    if world.tally.kills and world.tick < FIRST_MINUTE and not has_seen_panel:
        return f"{key('ai-panel')}: see what the monsters are thinking"
    if player.walked < 2:
        walking, turning = (
            key("forward", "back", joint=" "),
            key("turn-left", "turn-right", joint=" "),
        )
        return f"{walking}: walk   {turning}: turn"
    if player.walked < 8:
        return (
            f"{key('strafe-left', 'strafe-right', joint=' ')}: strafe   Follow the arrow at the top"
        )
    return ""
