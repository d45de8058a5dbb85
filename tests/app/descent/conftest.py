import pytest

from app.model.descent import depths
from tests.app.descent.short_runs import short_level


@pytest.fixture(autouse=True)
def short_levels(monkeypatch):
    """Every depth is a few steps long, so that no test waits for the generator or for a fight."""
    monkeypatch.setattr(depths, "descent_level", short_level)
    depths.bare_level.cache_clear()
    yield
    depths.bare_level.cache_clear()
