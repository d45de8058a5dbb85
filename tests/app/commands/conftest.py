import json

import pytest

from app.cli import run
from tests.drawn import enemy, hall, level_text


@pytest.fixture
def hellcast(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "duel.toml").write_text(
        level_text(hall(), enemies=[enemy("imp", (2.7, 4.5), "aware")])
    )
    (tmp_path / "broken.toml").write_text('map = "#.#"\n[[enemies]]\ntype = "impp"\n')

    def call(line):
        try:
            code = run(line.split())
        except SystemExit as leaving:
            code = leaving.code
        return code, *capsys.readouterr()

    return call


def trace(hellcast, line):
    code, output, errors = hellcast(line)
    assert (code, errors) == (0, "")
    return [json.loads(row) for row in output.splitlines()]
