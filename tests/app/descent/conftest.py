import pytest

from app.model.descent import outfit
from tests.app.descent.short_runs import short_level


@pytest.fixture(autouse=True)
def short_levels(monkeypatch):
    """Every depth is a few steps long, so that no test waits for the generator or for a fight."""
    monkeypatch.setattr(outfit, "descent_level", short_level)
    outfit.bare_level.cache_clear()
    yield
    outfit.bare_level.cache_clear()
