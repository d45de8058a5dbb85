import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.base.figures import figure_beside, is_tie, limit_text


@pytest.mark.parametrize(
    ("figure", "limit", "places", "text"),
    [
        (9.04, 7, 1, "9.0"),
        (7.04, 7, 1, "7.04"),
        (6.9996, 7, 1, "6.9996"),
        (3.249, 3.21, 1, "3.25"),  # One decimal would put it on the wrong side.
        (60.3, 60, 0, "60.3"),
        (1 / 60, 0, 1, "0.02"),
        (33 / 50, 0.66, 2, "0.66"),
        (0.1 + 0.2, 0.3, 2, "0.3"),
    ],
)
def test_a_figure_has_only_the_decimals_that_it_needs(figure, limit, places, text):
    assert figure_beside(figure, limit, places) == text


@given(st.floats(0, 200), st.floats(-0.2, 0.2), st.integers(0, 2))
def test_what_is_written_compares_as_what_was_measured(limit, offset, places):
    figure = limit + offset
    written = float(figure_beside(figure, limit, places)) - float(limit_text(limit))
    if is_tie(figure, limit):
        assert written == 0
    else:
        assert written * offset > 0
