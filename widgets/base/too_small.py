"""This panel covers a screen when the window cannot hold it."""

from textual.geometry import Size

from widgets.base.text_panel import Span, TextPanel, paragraph

SMALLEST = Size(40, 12)


class TooSmall(TextPanel):
    is_showing = False  # This is asked on every beat, and is far quicker to read than `display`.

    def check(self, window: Size) -> bool:
        """Show this panel only if the window is too small, and say whether it is."""
        cramped = window.width < SMALLEST.width or window.height < SMALLEST.height
        self.display = cramped
        self.is_showing = cramped
        advice = f"Paused. Hellcast needs {SMALLEST.width}x{SMALLEST.height}."
        self.set_lines([[Span("Too small")], *paragraph(advice, window.width)])
        return cramped
