import pytest

from app.model.errors import ScriptError
from app.scripting.source import Source, run_source


def test_a_no_break_space_in_a_student_s_code_is_named_with_its_cure():
    with pytest.raises(ScriptError, match=r"ada\.py:2: SyntaxError: .* type an ordinary space"):
        run_source(Source(b"ada.py", "x = 1\ny\u00a0= 2\n"), "agent")
