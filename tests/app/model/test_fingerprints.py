"""Fingerprints and score keys are kept by users, so the values that releases gave are pinned."""

import hashlib
from dataclasses import dataclass, fields, replace

import pytest

from app.model import campaign_maps, score_keys
from app.model.campaign_maps import ALL_MAPS, CampaignMap
from app.model.fingerprints import design_digest, fingerprint
from app.model.run import new_run
from app.model.score_keys import campaign_key, score_title
from app.storage.replays import read_replay
from app.storage.saves import read_save
from core.level import Area, Level
from core.trigger import Trigger
from levels.campaign import LAST_LEVEL, campaign_level
from levels.endless import endless_level
from tests.app.storage.test_released_formats import FIXTURES


def recorded_level(name):
    return read_replay(FIXTURES / name).timeline.world.level


@pytest.fixture(scope="module")
def level():
    """This level has areas, triggers, props and a type of its own."""
    return recorded_level("replay-2.replay")


@pytest.mark.parametrize(
    ("name", "released_fingerprint", "released_key"),
    [
        ("save-1.save", "df02fa1b5066c3c6", "Untitled a23444de"),
        ("save-2.save", "929036ba337b10b8", "Two places 1: Every place e2a9e95b"),
    ],
)
def test_a_stored_level_has_the_values_that_it_had(name, released_fingerprint, released_key):
    save = read_save(FIXTURES / name)
    assert fingerprint(save.world.level) == released_fingerprint
    assert save.run.score_key(save.world.level) == released_key


def test_each_release_s_campaign_level_keeps_its_score_key():
    assert campaign_key(3, recorded_level("replay-1-campaign.replay")) == "campaign 3"
    assert campaign_key(3, recorded_level("replay-2-campaign.replay")) == "campaign level 3"


@dataclass(frozen=True)
class LaterTrigger(Trigger):
    lift: float = 0.0


@dataclass(frozen=True)
class LaterArea(Area):
    floor: float | None = None


@dataclass(frozen=True)
class LaterLevel(Level):
    gravity: float = 1.0
    areas: tuple[LaterArea, ...] = ()
    triggers: tuple[LaterTrigger, ...] = ()


def as_later(kind, part, **changes):
    values = {field.name: getattr(part, field.name) for field in fields(part)}
    return kind(**values | changes)


def test_a_field_added_later_counts_only_where_a_level_uses_it(level):
    def digests(lift=0.0, floor=None, gravity=1.0):
        triggers = tuple(as_later(LaterTrigger, one, lift=lift) for one in level.triggers)
        areas = tuple(as_later(LaterArea, one, floor=floor) for one in level.areas)
        later = as_later(LaterLevel, level, triggers=triggers, areas=areas, gravity=gravity)
        return fingerprint(later), design_digest(later)

    assert digests() == ("929036ba337b10b8", "e2a9e95b")
    variants = [digests(), digests(lift=1.0), digests(floor=0.5), digests(gravity=2.0)]
    assert len({whole for whole, _ in variants}) == 4
    assert len({design for _, design in variants}) == 4


def test_a_file_s_name_goes_into_its_key_as_it_is(level):
    named = replace(level, name="cafe\u0301  two")
    assert new_run("custom", named).score_key(named) == "cafe\u0301  two e2a9e95b"


def test_the_table_of_maps_holds_today_s_campaign():
    missing = []
    for number in range(1, LAST_LEVEL + 1):
        level = campaign_level(number)
        assert level.areas, f"level {number} needs an area, or its scores join the first release's"
        row = CampaignMap(number, level.name, fingerprint(level), design_digest(level))
        if row not in ALL_MAPS:
            missing.append(f"    CampaignMap{tuple(row)},")
    assert not missing, "\n".join(["Add to LATER_MAPS in app/model/campaign_maps.py:", *missing])


def test_the_table_of_maps_loses_no_row():
    """Rows are only ever added. After adding some, pin them here too."""
    pinned_rows = 67
    rows = repr([tuple(row) for row in ALL_MAPS[:pinned_rows]])
    digest = hashlib.sha256(rows.encode()).hexdigest()[:12]
    assert digest == "c4ee8e8944f7", "a released row was changed or removed; put it back"
    assert len(campaign_maps.SECOND_RELEASE_MAPS) == 20
    assert len(ALL_MAPS) == pinned_rows, "raise pinned_rows, and update the digest to match"


def test_endless_levels_are_those_that_were_released():
    """The audit generates a run's level again, so a changed generator makes old runs unfair."""
    found = [fingerprint(endless_level(seed, depth)) for seed, depth in ((0, 1), (7, 5), (8, 12))]
    assert found == ["88757453a713ca27", "4d1e5338629857f1", "ea6ad578d66c5650"]


def test_every_redrawing_has_its_own_key_and_the_earlier_ones_are_marked(monkeypatch):
    released = recorded_level("replay-2-campaign.replay")
    redrawn = replace(released, pickups=released.pickups[1:])
    latest = replace(released, pickups=released.pickups[2:])
    keys = [campaign_key(3, one) for one in (released, redrawn, latest)]
    monkeypatch.setattr(score_keys, "_current_campaign_key", lambda number: keys[-1])
    assert [score_title(key) for key in ("campaign 3", *keys)] == [
        "campaign 3 (earlier map)",
        "campaign level 3 (earlier map)",
        f"campaign level 3 (earlier map {design_digest(redrawn)})",
        "campaign level 3",
    ]


def test_only_today_s_map_goes_unmarked():
    assert score_title(campaign_key(5, campaign_level(5))) == "campaign level 5"
    assert score_title("campaign level 999") == "campaign level 999 (earlier map)"
    assert score_title("endless level 4") == "endless level 4"
