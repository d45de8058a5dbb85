import pytest

from app.runtime import environment
from tests.reference.art import SampleArt


@pytest.fixture
def sample_art(monkeypatch):
    """Make the app draw with the tests' own art, whether or not Freedoom is installed."""
    monkeypatch.setattr(environment, "open_wads", lambda *paths: ["a stand-in for a WAD"])
    monkeypatch.setattr(environment, "Library", lambda wads: SampleArt())
