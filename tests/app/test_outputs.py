"""Results open properly in a spreadsheet, and a file that cannot be written is refused early."""

import csv
import os
from pathlib import Path

import pytest

from app.storage.files import StorageError
from app.storage.outputs import check_output_folder, check_outputs
from app.storage.spreadsheet import as_text, write_csv


@pytest.mark.parametrize(
    "name", ["=1+1.py", " @SUM(A1)", "-x.py", "+x", "\tx", "007", "1e5", "3-4", "MARCH1", "TRUE"]
)
def test_a_name_that_a_spreadsheet_would_change_is_marked_as_text(name):
    assert as_text(name) == f"'{name}"


@pytest.mark.parametrize(
    "name", ["imp", "may", "marksman: 2", "007.py", "../a.py", "2024/agent.py", "e", ""]
)
def test_any_other_name_is_left_alone(name):
    assert as_text(name) == name


def test_a_csv_has_excel_s_mark_and_line_ends_and_keeps_numbers(tmp_path):
    path = tmp_path / "new" / "a.csv"
    write_csv(path, ["name", "seed", "x"], [['Zoë, "Z"', -3, None], ["a;=1", 0.5, 1]])
    assert path.read_bytes().startswith(b"\xef\xbb\xbfname,seed,x\r\n")
    rows = list(csv.reader(path.read_text("utf-8-sig").splitlines()))
    assert rows[1:] == [['Zoë, "Z"', "-3", ""], ["a;'=1", "0.5", "1"]]


def test_outputs_are_checked_without_leaving_anything(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.py").touch()
    check_outputs([Path("new/a.csv"), None], [Path("a.py")])
    check_output_folder(Path("new/deeper"))
    for names in (["."], ["a.py/b.csv"], ["a.py"], ["b", "new/../b"], [os.devnull]):
        with pytest.raises(StorageError, match="Cannot write"):
            check_outputs(map(Path, names), [Path("a.py")])
    with pytest.raises(StorageError, match="Cannot write in"):
        check_output_folder(Path("a.py/lost"))
    assert list(Path().iterdir()) == [Path("a.py")]
