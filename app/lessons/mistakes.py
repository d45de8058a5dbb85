"""These mistakes fail a step in several of the lessons."""

from app.lessons.lesson import Mistake

SEEN = Mistake(
    lambda scene: scene.subject.sees,
    "It saw you: you were near enough, in front of it, and with no wall between.",
)
HURT = Mistake(
    lambda scene: scene.happened("player_hit"),
    "It got near enough to hurt you.",
)
SHOT_IT = Mistake(
    lambda scene: scene.happened("enemy_hit", by="player"),
    "You shot it. This lesson is won by knowing how it thinks, so hold your fire.",
)
