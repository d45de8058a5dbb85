"""A later write keeps what was better, or what the user chose."""

import os
import stat

import pytest

from app.storage.files import StorageError, write_atomically
from app.storage.scores import Best, Scores, read_scores


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (1, 2, 0)])
def test_the_best_time_rank_and_secrets_may_each_come_from_another_run(order):
    runs = [Best(50, "C", 1), Best(90, "S", 0), Best(70, "A", 3)]
    scores = Scores({})
    for index in order:
        scores.add("level", "easy", runs[index])
    assert scores.levels == {"level": {"easy": Best(50, "S", 3)}}


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions")
def test_a_private_file_stays_private_when_it_is_written_again(tmp_path):
    path = tmp_path / "settings.toml"
    path.write_bytes(b"old")
    path.chmod(0o600)
    write_atomically(path, b"new")
    assert (path.read_bytes(), stat.S_IMODE(path.stat().st_mode)) == (b"new", 0o600)


@pytest.mark.parametrize("version", ["0", "-1", "true", '"1"', "1.0"])
def test_a_version_that_no_release_wrote_is_not_taken_for_an_old_one(tmp_path, version):
    path = tmp_path / "scores.json"
    path.write_text(f'{{"format": "hellcast-scores", "version": {version}, "levels": {{}}}}')
    with pytest.raises(StorageError, match="is not a Hellcast scores file"):
        read_scores(path)
