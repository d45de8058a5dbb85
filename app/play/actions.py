"""Decides what the keys and clicks of the map and the AI panel do to a viewer."""

from app.play.viewer import Viewer
from core.base.clock import TICKS_PER_SECOND
from core.command import PLAIN_ORDERS
from core.render.image import colours

# Each of these actions moves through time by so many ticks.
JUMPS = {"step-back": -1, "step": 1, "rewind": -TICKS_PER_SECOND, "skip": TICKS_PER_SECOND}
# A recording can be watched at up to this multiple of real time. A game cannot be sped up.
FASTEST_REPLAY = 4.0


def perform(viewer: Viewer, action: str) -> None:
    """Carry out an action, named as in the keymap. A click adds an argument, as in "seek 120".

    An action that is unknown, or that is not available now, does nothing.
    """
    if action == "map":
        sizes = 3 if viewer.debugging else 2
        viewer.map_size = (viewer.map_size + 1) % sizes
    elif action == "ai-panel":
        _toggle_panel(viewer)
    elif action in PLAIN_ORDERS:
        if viewer.can_stage:
            viewer.stage(PLAIN_ORDERS[action])
    elif viewer.debugging or viewer.feed.is_recording:
        name, _, argument = action.partition(" ")
        _control_time(viewer, name, argument)
        _control_what_if(viewer, name)
        _control_selection(viewer, name, argument)


def _toggle_panel(viewer: Viewer) -> None:
    viewer.debugging = not viewer.debugging
    viewer.map_size = 0
    if viewer.debugging:
        viewer.debugger.select_on_opening(viewer.world)
    if not (viewer.debugging or viewer.feed.is_recording):
        viewer.debugger.let_time_run()
        # Comparing two futures doubles the cost of a tick, and nothing shows them now.
        viewer.what_if.stop_comparing()


def _control_time(viewer: Viewer, name: str, argument: str) -> None:
    debugger = viewer.debugger
    timeline = viewer.feed.timeline
    fastest = FASTEST_REPLAY if viewer.feed.is_recording else 1.0
    if name in JUMPS:
        viewer.jump(timeline.position + JUMPS[name])
    elif name == "seek":
        viewer.jump(min(int(argument), timeline.end))
    elif name == "freeze":
        debugger.frozen = not debugger.frozen
        viewer.what_if.rerunning = False
    elif name == "slower":
        debugger.change_speed(-1, fastest)
    elif name == "faster":
        debugger.change_speed(1, fastest)
    elif name == "watch":
        debugger.watching = not debugger.watching
        state = "on" if debugger.watching else "off"
        viewer.messages.say(f"Freeze when its state changes: {state}")


def _control_what_if(viewer: Viewer, name: str) -> None:
    if name == "rerun":
        viewer.rerun()
    elif name == "undo":
        viewer.messages.say(viewer.undo(), colours.CYAN)
    elif name == "keep-type":
        viewer.messages.say(viewer.keep_type(), colours.CYAN)


def _control_selection(viewer: Viewer, name: str, argument: str) -> None:
    """Choose the enemy that the panel shows, or the layers that its map shows."""
    debugger = viewer.debugger
    if name == "select":
        debugger.select(int(argument))
    elif name == "next-enemy":
        debugger.select_next(viewer.world, 1)
    elif name == "previous-enemy":
        debugger.select_next(viewer.world, -1)
    elif name == "pick-enemy":
        if not debugger.select_at_crosshair(viewer.world):
            viewer.messages.say("No enemy under the crosshair")
    elif name == "layer":
        debugger.layers ^= {argument}
