import pytest

from app.editing.problem_words import in_words
from core.ai.built_in import BUILT_IN
from core.catalog import CATALOG
from levels.editing.draft import Draft
from levels.reader import findings
from levels.toml.document import parse_document


@pytest.mark.parametrize(
    ("lines", "beginning"),
    [
        (
            'pickups = [{ type = "blue_key", at = [1.5, 0.5] }]\n'
            'triggers = [{ when = { pickup = "blue_key" } }]',
            "The trigger on blue_key does nothing; ",
        ),
        ('enemies = [{ type = "imp", at = [2.5, 0.5], hp = 0 }]', "The imp at 2,0 (HP): 0 "),
        ('props = [{ type = "keg", at = [nan, inf] }]', "The keg at nan,inf: "),
        ('areas = [{ name = "hall" }]', "The area hall: "),
        ("triggers = [7]", "Trigger number 1: "),
        ("chase = 99", "The level (Chase speed): 99 "),
        ("weapons.pistol.damage = -1", "The pistol (Damage): -1 "),
        ('exit = "boss"', "The level (Exit needs): the exit waits for a boss"),
    ],
)
def test_a_problem_names_its_subject(lines, beginning):
    text = f'map = "@....X"\n{lines}\n'
    _, problems = findings(parse_document(text, ""), BUILT_IN, CATALOG)
    assert in_words(Draft(text, "", BUILT_IN, CATALOG), problems[0]).startswith(beginning)
