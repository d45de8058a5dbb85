"""The first four lessons are won by playing, and teach an enemy's senses and states."""

import math
from dataclasses import replace

from app.lessons.lesson import Lesson, Mistake, Scene, Step
from app.lessons.mistakes import HURT, SEEN, SHOT_IT
from core.enemy import State

HOLD_OFF_SECONDS = 10  # The smith must be kept from throwing for this long.


def _has_left(scene: Scene) -> bool:
    return scene.world.outcome == "exit"


def _has_given_up(scene: Scene) -> bool:
    return scene.happened("state", cause="nobody there")


SIGHT = Lesson(
    name="sight",
    title="Sneak past by sight",
    goal="Leave unseen",
    idea="A monster knows only what its senses tell it. Its sight has three limits: how far, how "
    "wide, and what stands in the way.",
    mistakes=(SHOT_IT, SEEN),
    steps=(
        Step(
            "read",
            "A watchman guards the way out. The panel on the right shows its mind, and the "
            "sentence at the top says what it is doing and why.",
            part="summary",
        ),
        Step(
            "read",
            "A monster is always in one state, or mood, shown in [brackets]. This one is dormant, "
            "and stays so until it notices you.",
            part="diagram",
        ),
        Step(
            "act",
            "It sees only as far as the sand, so keep off that. Follow the ★ arrow left, behind "
            "the wall: {turn-left} and {turn-right} turn you, and {forward} walks.",
            lambda scene: scene.is_in("walk", scene.learner),
            part="summary",
            page="senses",
            mark=(10.5, 2.0),
        ),
        Step(
            "read",
            "You are close to it now, but the wall hides you. The Senses page always says what "
            "keeps it from seeing you.",
            part="details",
            page="senses",
        ),
        Step(
            "act",
            "Walk on with {forward} to the end of the wall, and turn right with {turn-right}. The "
            "★ arrow brings you out behind its back.",
            lambda scene: scene.is_in("behind", scene.learner),
            page="senses",
            mark=(14.5, 4.5),
        ),
        Step(
            "read",
            "No wall hides you here. But it sees only a wedge in front of it, and you are outside "
            "that wedge.",
            part="details",
            page="senses",
        ),
        Step(
            "act",
            "Stay behind it. Follow the ★ arrow to the door marked EXIT, and walk into it.",
            _has_left,
            page="senses",
            mark=(16.5, 6.5),
        ),
    ),
)


def _is_lured(scene: Scene) -> bool:
    place = scene.subject.lkp
    return place is not None and scene.holds("store", place)


HEARD_ELSEWHERE = Mistake(
    lambda scene: scene.subject.state is State.HUNTING and not _is_lured(scene),
    "It heard a noise outside the store, and is going there. A shot sounds where you stand; "
    "{noise} sounds where you aim.",
)

NOISE = Lesson(
    name="noise",
    title="Lure by noise",
    goal="Lure it away, and leave",
    idea="A noise gives a monster a place, and not a target. It acts on what it believes, so "
    "you can move it by what you let it hear.",
    mistakes=(SHOT_IT, HEARD_ELSEWHERE, SEEN),
    allows_noise=True,
    steps=(
        Step(
            "read",
            "Beyond the bars, a porter watches the only passage to the exit. You cannot sneak "
            "past, but it has ears as well as eyes.",
            part="details",
            page="senses",
        ),
        Step(
            "act",
            "To your left are more bars, with a store behind them. Turn with {turn-left}, and "
            "follow the ★ arrow up to them with {forward}.",
            lambda scene: scene.is_in("bars", scene.learner),
            page="senses",
            mark=(3.5, 5.5),
        ),
        Step(
            "act",
            "Aim through the bars at the far wall of the store, and press {noise}. That makes a "
            "noise where you aim, as a thrown stone would.",
            _is_lured,
            page="senses",
            mark=(3.5, 5.5),
        ),
        Step(
            "read",
            "It heard that, and its state has changed from dormant to hunting. A hunting monster "
            "has a place to go to, but has not found you.",
            part="diagram",
            page="senses",
        ),
        Step(
            "watch",
            "Watch the sentence count down the cells, as the porter walks into the store to look.",
            _has_given_up,
            part="summary",
            page="senses",
        ),
        Step(
            "act",
            "It found nobody, and is dormant again, far from its post. Turn about with "
            "{turn-round}, follow the ★ arrow, and walk into the exit.",
            _has_left,
            part="diagram",
            page="history",
            mark=(10.5, 7.5),
        ),
    ),
)


def _where_to_hide(scene: Scene) -> str:
    return "Stop, and wait here" if scene.is_in("nook", scene.learner) else ""


CHASE = Lesson(
    name="chase",
    title="Break a chase",
    goal="Make it give up",
    idea="Dormant, aware, hunting, dormant: a few states, and the events that lead from one to "
    "the next. That is all that a state machine is.",
    mistakes=(
        SHOT_IT,
        replace(HURT, why="It caught you. It is slow, so keep walking, and turn each corner."),
    ),
    steps=(
        Step(
            "act",
            "This time, be seen. Walk toward the worm with {forward} until it notices you. Time "
            "will stop when it does.",
            lambda scene: scene.subject.state is State.AWARE,
            part="diagram",
            mark=(8.5, 8.5),
        ),
        Step(
            "read",
            "Seeing you changed its state to aware. It will chase you for as long as it can see "
            "you, and no longer.",
            part="diagram",
        ),
        Step(
            "act",
            "Get out of its sight. Turn left with {turn-left}, and follow the ★ arrow with "
            "{forward}, up the path beside the tomb.",
            lambda scene: scene.subject.state is State.HUNTING,
            part="diagram",
            mark=(8.5, 2.5),
        ),
        Step(
            "read",
            "It has lost sight of you, so it is hunting. Read where it is going: not to you, but "
            "to where it last saw you.",
            part="summary",
        ),
        Step(
            "act",
            "From there it will see up this path, so do not stay. Follow the ★ arrow on, "
            "then left behind the tomb, and wait until the worm gives up.",
            _has_given_up,
            part="diagram",
            mark=(1.5, 2.5),
            progress=_where_to_hide,
        ),
        Step(
            "read",
            "It found nobody, and has forgotten you. The History page lists each change of state "
            "that you caused, and why it happened.",
            part="details",
            page="history",
        ),
    ),
)


def _seconds_to_hold_off(scene: Scene) -> str:
    return f"{math.ceil(HOLD_OFF_SECONDS - scene.seconds)} s to go"


FLINCH = Lesson(
    name="flinch",
    title="Make a monster flinch",
    goal="Let it throw nothing",
    idea="Pain is a state that interrupts every other, and the attack must then start again. A "
    "long warning is your chance to cause it.",
    mistakes=(
        Mistake(
            lambda scene: scene.happened("bolt"),
            "It finished winding up, and threw. Only the chaingun makes it flinch, and not with "
            "every bullet, so keep firing until it does.",
        ),
        Mistake(
            lambda scene: not scene.subject.alive,
            "You killed it, and the dead do not flinch. A short burst is enough.",
        ),
    ),
    steps=(
        Step(
            "act",
            "The smith throws hot coals, but it warns you first. Walk straight toward it with "
            "{forward}, and watch its state as it sees you.",
            lambda scene: scene.subject.state is State.ATTACKING,
            part="diagram",
        ),
        Step(
            "act",
            "It is attacking: the ! shows, and a timer counts down to the throw. Try to stop it. "
            "You are aiming at it, so press {fire} to fire the pistol.",
            lambda scene: scene.happened("enemy_hit", weapon="pistol"),
            part="details",
        ),
        Step(
            "act",
            "It lost health, but is still attacking, because a pistol's bullet passes clean "
            "through. Press {weapon3} to draw the chaingun.",
            lambda scene: scene.learner.kit.in_hand == "chaingun",
            part="diagram",
        ),
        Step(
            "act",
            "Each bullet from this gun has a chance to make it flinch. Hold {fire}, and watch its "
            "state.",
            lambda scene: scene.changed_state(State.ATTACKING, State.PAIN),
            part="diagram",
        ),
        Step(
            "read",
            "It is in pain. For a moment none of its tasks can run, and the throw that it was "
            "winding up is lost.",
            part="details",
        ),
        Step(
            "act",
            f"Now keep it from throwing for {HOLD_OFF_SECONDS} seconds. Each time that it winds "
            "up, fire with {fire} until it flinches, before the timer runs out.",
            lambda scene: scene.seconds >= HOLD_OFF_SECONDS,
            part="details",
            progress=_seconds_to_hold_off,
        ),
    ),
)
