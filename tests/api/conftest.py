import textwrap

import pytest

from tests.app.commands.conftest import hellcast  # noqa: F401


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name, text):
        (tmp_path / name).write_text(textwrap.dedent(text).lstrip("\n"), "utf-8")
        return name

    return write
