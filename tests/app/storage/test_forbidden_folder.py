"""On Windows, `os.access` calls every folder writable, even one whose permissions forbid it."""

import errno
import os
import tempfile
from types import SimpleNamespace

import pytest

from app.storage.files import StorageError, write_atomically


def test_a_forbidden_folder_is_reported_at_the_first_refusal(tmp_path, monkeypatch):
    attempts = []

    def refuse(path, *_):
        attempts.append(path)
        raise PermissionError(errno.EACCES, "Access is denied")

    with monkeypatch.context() as patch:
        patch.setattr(os, "open", refuse)
        patch.setattr(tempfile, "_os", SimpleNamespace(**{**vars(os), "name": "nt"}))
        patch.setattr(tempfile, "TMP_MAX", 50)  # On Windows it is over two thousand million.
        with pytest.raises(StorageError, match="Access is denied"):
            write_atomically(tmp_path / "scores.json", b"{}")
    assert len(attempts) == 1
