"""Reading, checking, editing and storing `[weapons.NAME]` tables."""

import pytest

from app.editing.form import enter, rows_for
from app.model.choosing import read_own_level
from app.model.fingerprints import design_digest, fingerprint
from core.ai.built_in import BUILT_IN
from core.base.codec import DataError, encode
from core.catalog import CATALOG
from core.catalog.weapons import WEAPONS
from core.history.snapshot import unpack_level
from levels.editing.draft import NEW_LEVEL, Draft
from levels.packs.pack import read_pack, review_pack
from levels.problems import BadFileError
from levels.reader import parse_level, review_level
from levels.reading.weapons import WEAPON_KEYS
from levels.toml.document import parse_document
from tools.doc_tables import DOCS

MAP = 'map = """\n#####\n#@..X\n#####\n"""\n'  # It takes five lines.


def pack_of(folder, manifest, level):
    (folder / "pack.toml").write_text('levels = ["a.toml"]\n' + manifest)
    (folder / "a.toml").write_text(MAP + level)
    return read_pack(folder)


def warnings_of(text):
    return review_level(parse_document(MAP + text, "level"))[1]


def test_a_levels_keys_lie_over_its_packs_and_those_over_the_campaigns(tmp_path):
    manifest = "[weapons.shotgun]\ndamage = 2\ncooldown = 2\n"
    pack = pack_of(tmp_path, manifest, "campaign_weapons = true\n[weapons.Shotgun]\nDamage = 3")
    for level in (pack.level(1), read_own_level(tmp_path / "a.toml", BUILT_IN)):
        shotgun = level.arsenal()["shotgun"]
        assert (shotgun.damage, shotgun.cooldown, shotgun.pellets) == (3, 2, 9)


def test_a_lower_cap_lowers_an_inherited_start():
    level = parse_level(MAP + "[weapons.pistol]\nreserve_cap = 5")
    assert level.arsenal()["pistol"].reserve_start == 5


@pytest.mark.parametrize(
    "text, line, words",
    [
        ("[weapons.shotgn]\ndamage = 2", 6, "shotgun"),
        ("[weapons.shotgun]\npelets = 2", 7, "pellets"),
        ("[weapons.shotgun]\npellets = 21", 7, "from 1 to 20"),
        ("[weapons.shotgun]\ncooldown = nan", 7, "not finite"),
        ("[weapons.rocket]\nhurts_user = 1", 7, "true or false"),
        ("[weapons.pistol]\nbox = 0", 7, "from 1 to 999"),
        ("[weapons.pistol]\nreserve_start = 99", 7, "raise reserve_cap"),
        ("[weapons.chainsaw]\nmagazine = 9", 7, "add reload, reserve_cap, box"),
        ("[weapons]\npistol = 2", 7, "write [weapons.pistol]"),
        ('weapons = ["shotgun"]', 6, "under [player]"),
        ('campaign_weapons = "yes"', 6, "true or false"),
    ],
)
def test_a_fault_is_given_with_its_line_and_its_cure(text, line, words):
    with pytest.raises(BadFileError) as caught:
        parse_level(MAP + text)
    [message] = caught.value.lines
    assert message.startswith(f"level:{line}:") and words in message


def test_a_fault_in_a_pack_is_given_in_its_own_file(tmp_path):
    with pytest.raises(BadFileError, match=r"pack\.toml:3:.*from 1 to 1000"):
        pack_of(tmp_path, "[weapons.bfg]\ndamage = 0", "")


@pytest.mark.parametrize(
    "text, words",
    [
        ("[weapons.pistol]\nhurts_user = true", "add splash_radius"),
        ("[weapons.pistol]\nsplash_radius = 2", "add splash_damage"),
        ("[weapons.pistol]\npellets = 3", "add spread"),
        ("[weapons.chainsaw]\nbox = 3", "no magazine"),
        ("[weapons.rocket]\nstagger = 2", "never make an enemy flinch"),
        ("[weapons.rocket]\nhurts_user = true\nreach = 1", "hurt its user"),
        ('pickups = [{ type = "bfg_ammo", at = [[2.5, 1.5], [3.5, 1.5]] }]', "has no bfg"),
    ],
)
def test_check_warns_of_what_does_nothing(text, words):
    [warning] = warnings_of(text)
    assert words in warning


def test_a_pack_is_warned_of_once_and_the_campaigns_figures_never(tmp_path):
    pack = pack_of(tmp_path, "[weapons.pistol]\npellets = 3", "")
    faults, [warning] = review_pack(pack, BUILT_IN)
    assert not faults and "pack.toml:3:" in warning
    assert warnings_of("campaign_weapons = true") == []


def test_only_a_changed_figure_changes_a_levels_digests():
    plain, blank, changed = (
        parse_level(MAP + text) for text in ("", "[weapons.bfg]", "[weapons.bfg]\nbox = 2")
    )
    for digest in (fingerprint, design_digest):
        assert digest(plain) == digest(blank) != digest(changed)


def test_a_stored_level_carries_its_figures_and_damaged_ones_are_refused():
    level = parse_level(NEW_LEVEL)
    stored = encode(level)
    assert unpack_level(stored).arsenal() == level.arsenal() != WEAPONS
    for sound, damaged in [(b'"pellets":9', b'"pellets":99'), (b'"bfg":{', b'"axe":{')]:
        with pytest.raises(DataError):
            unpack_level(stored.replace(sound, damaged))


def test_the_editors_form_shows_what_is_inherited_and_writes_a_table():
    draft = Draft(NEW_LEVEL, "new.toml", BUILT_IN, CATALOG)
    assert enter(draft, ("weapons", "shotgun", "pellets"), 5) == ""
    rows = {row.key: row for row in rows_for(draft, ("weapons", "shotgun"))}
    assert rows.keys() == WEAPON_KEYS.keys() and all(row.about for row in rows.values())
    assert (rows["pellets"].default, draft.level.arsenal()["shotgun"].pellets) == (9, 5)
    assert "raise reserve_cap" in enter(draft, ("weapons", "shotgun", "reserve_start"), 500)


def test_the_manual_names_every_key():
    page = (DOCS / "weapons.md").read_text("utf-8")
    assert [key for key in WEAPON_KEYS if f"`{key}`" not in page] == []
