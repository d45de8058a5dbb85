import pytest

from app.editing.state import EditorState
from app.screens.editor.help import BRUSHES
from app.screens.editor.palette import palette
from core.ai.built_in import BUILT_IN
from core.catalog import CATALOG
from levels.editing.draft import NEW_LEVEL, Draft
from widgets.base.text_panel import width_of


@pytest.mark.parametrize("width", [58, 78, 117, 118, 158])
def test_every_brush_is_offered_in_two_rows_and_named_where_there_is_room(width):
    state = EditorState(Draft(NEW_LEVEL, "", BUILT_IN, CATALOG))
    for brush in BRUSHES:
        state.choose_brush(brush)
        lines = palette(state, width)
        assert len(lines) == 2 and max(map(width_of, lines)) <= width
        spans = [span for line in lines for span in line]
        assert {span.action for span in spans} >= {f"brush {tile}" for tile in BRUSHES}
        assert ("exit" in [span.text for span in spans]) == (width >= 78)
