"""Knows which of the AI panel's actions cost the score, and warns before the first of them."""

from app.play.actions import JUMPS
from app.play.session import Session
from app.play.viewer import SCORE_TOPIC, Viewer
from core.command import PLAIN_ORDERS
from core.render.image import colours

# Each of these actions is a help to the player, and has the words that its warning starts with.
HELPS = {
    "map": "The large AI map",
    "layers": "Seeing the whole AI map",
    "search": "Seeing its search",
    "slower": "Slowing time",
    "tune": "Tuning an enemy",
    **dict.fromkeys((*JUMPS, "seek"), "Moving through time"),
    **dict.fromkeys((*PLAIN_ORDERS, "spawn"), "Changing the game"),
}


def may_go_ahead(viewer: Viewer, session: Session, action: str, key: str, *, is_held: bool) -> bool:
    """Return whether to carry out an action. One that would cost the score first says so.

    It goes ahead if it is asked for again while its warning shows. `key` is the caption of its
    key, or is empty if it has none. A key that `is_held` is no answer to the warning.
    """
    name, _, _ = action.partition(" ")
    if not (viewer.debugging and session.is_scored and name in HELPS):
        return True
    is_descent = session.run.mode == "descent"
    cost = "marks this run as assisted" if is_descent else "costs this attempt its medals"
    warning = f"{HELPS[name]} {cost}. {f'Press {key}' if key else 'Click'} again to go on"
    if warning in viewer.messages.texts and not is_held:
        viewer.messages.withdraw(SCORE_TOPIC)
        return True
    viewer.messages.say(warning, colours.AMBER, topic=SCORE_TOPIC)
    return False
