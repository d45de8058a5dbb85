"""The card stands above a lesson's view. It says what to do now, or how the lesson has ended."""

from app.input.keymap import ACTIONS, Keymap
from app.lessons.attempt import Attempt
from app.lessons.course import lesson_after, number_of
from app.screens.base import Hint
from core.render.image import colours
from widgets.base.text_panel import Line, Span, TextPanel, flow, heading, key_hints, width_of

GO_ON = "go-on"
GO_ON_KEY = "next-page"  # A lesson borrows the key of this action to go on with.
LONGEST_LINE = 110  # A longer line of text is hard to read.


class LessonCard(TextPanel):
    def show(self, attempt: Attempt, keymap: Keymap) -> None:
        width = self.size.width
        title, colour = _title(attempt)
        cue = _cue(attempt, keymap)
        top = [*heading(title, width - width_of(cue), colour), *cue]
        self.set_lines([top, *text_lines(_text(attempt), keymap, min(width, LONGEST_LINE))])


def text_lines(text: str, keymap: Keymap, width: int) -> list[Line]:
    """Return a step's text wrapped to a width, with the keys that it names picked out."""
    return flow([_word(word, keymap) for word in text.split()], width, gap=" ")


def with_keys(text: str, keymap: Keymap) -> str:
    """Return a text in which each action's name in braces has become the player's key for it."""
    if "{" not in text:
        return text
    return text.format_map({action: keymap.caption(action) for action in ACTIONS})


def next_hint(attempt: Attempt, keymap: Keymap) -> Hint | None:
    """Return the key that moves the lesson on, or None while that is up to the learner's play."""
    key = keymap.caption(GO_ON_KEY)
    if attempt.status == "failed":
        return Hint(key, "try again", GO_ON)
    if attempt.status == "passed":
        return Hint(key, "next lesson" if lesson_after(attempt.lesson) else "finish", GO_ON)
    if attempt.status == "running" or attempt.step.kind == "act":
        return None
    if attempt.step.kind == "tune":
        return Hint(keymap.caption("tune"), "tune", "tune")
    return Hint(key, "go on" if attempt.step.kind == "read" else "watch", GO_ON)


def _title(attempt: Attempt) -> tuple[str, int]:
    lesson = attempt.lesson
    number = number_of(lesson)
    if attempt.status == "passed":
        return f"✓ Lesson {number} passed: {lesson.title}", colours.GREEN
    if attempt.status == "failed":
        return "✗ Not this time", colours.RED
    place = f"step {attempt.index + 1} of {len(lesson.steps)}"
    return f"Lesson {number}: {lesson.title}, {place}", colours.CYAN


def _cue(attempt: Attempt, keymap: Keymap) -> Line:
    hint = next_hint(attempt, keymap)
    if hint is None:
        return []
    return [Span(" "), *key_hints([hint], LONGEST_LINE)[0]]


def _text(attempt: Attempt) -> str:
    if attempt.status == "passed":
        return attempt.lesson.idea
    return attempt.failure or attempt.step.text


def _word(word: str, keymap: Keymap) -> Line:
    colour = colours.AMBER if "{" in word else colours.WHITE
    return [Span(with_keys(word, keymap), colour)]
