"""Writes a measured figure so that it never contradicts the limit that it stands beside."""

TIE = 1e-9  # Figures nearer than this differ only by floating-point noise.
_MOST_PLACES = 10


def limit_text(limit: float) -> str:
    """Return a limit as its author wrote it: in full, but without floating-point noise."""
    return f"{limit:.12g}"


def is_tie(figure: float, limit: float) -> bool:
    return abs(figure - limit) <= TIE


def figure_beside(figure: float, limit: float, places: int) -> str:
    """Return a figure with `places` decimals, or with more if it needs them.

    Rounding must leave the figure on its own side of the limit: beside 7, the figure 7.04 is
    written "7.04" and not "7.0". A figure that equals the limit is written as the limit is.
    """
    if is_tie(figure, limit):
        return limit_text(limit)
    written_limit = float(limit_text(limit))
    for decimals in range(places, _MOST_PLACES):
        rounded = round(figure, decimals)
        if rounded != written_limit and (rounded > written_limit) == (figure > limit):
            return f"{figure:.{decimals}f}"
    return f"{figure:.{_MOST_PLACES}f}"
