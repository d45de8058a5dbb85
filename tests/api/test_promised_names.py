"""A program written against a release finds each name where it was, and can call it as it did."""

import inspect
import pkgutil

import pytest

import hellcast

MODULES = [
    "core.ai.task",
    "core.bot",
    "core.catalog.enemy_type",
    "core.command",
    "core.enemy",
    "core.geometry",
    "core.navigation.motion",
    "core.navigation.search",
    "core.simulation",
    "core.world",
    "hellcast.gym",
    "levels.endless",
]
EXPORTED = [
    "Command",
    "Game",
    "HellcastError",
    "Me",
    "Seen",
    "Task",
    "bearing",
    "line_of_sight",
    "route",
    "trial",
]
# These are the parameters as release c9784a2 had them. Those after a `*` are keywords only,
# and those with `=` have a default.
PARAMETERS = {
    "core.ai.task:no_target": "world enemy",
    "core.ai.task:Task.blocked": "self world enemy",
    "core.ai.task:Task.run": "self world enemy",
    "core.bot:Bot": "seed= skill=",
    "core.command:Command": (
        "forward= strafe= turn= look= sprint= fire= use= reload= weapon= stage="
    ),
    "core.geometry:ahead": "origin angle distance",
    "core.geometry:bearing": "origin target",
    "core.navigation.motion:step_toward": "world enemy goal",
    "core.navigation.search:find_route": "walls start goal radius margin= bodies= view=",
    "core.simulation:new_world": "level * seed= difficulty= god= kit= repertoire=",
    "core.simulation:step": "world command",
    "levels.endless:endless_level": "seed depth",
    "hellcast:Command": "forward= strafe= turn= look= sprint= fire= use= reload= weapon=",
    "hellcast:Game": "level= seed= difficulty= god= mods= * armory= endless=",
    "hellcast:Game.step": "self command=",
    "hellcast:Game.render": "self width= height=",
    "hellcast:Game.save_replay": "self path",
    "hellcast:bearing": "seen point",
    "hellcast:line_of_sight": "seen point start=",
    "hellcast:route": "seen goal",
    "hellcast:trial": (
        "level= * seeds= difficulty= seconds= skill= agent= mods= "
        "first_seed= god= armory= endless= keep= jobs= executor="
    ),
}


@pytest.mark.parametrize(
    "name", [*MODULES, "core.enemy:Enemy", "core.world:World", "core.catalog.enemy_type:EnemyType"]
)
def test_a_promised_path_imports(name):
    assert pkgutil.resolve_name(name)


def test_the_package_exports_all_that_it_did():
    assert set(EXPORTED) <= set(hellcast.__all__)


@pytest.mark.parametrize("name", PARAMETERS)
def test_a_call_that_a_release_took_still_binds_in_the_same_way(name):
    signature = inspect.signature(pkgutil.resolve_name(name))
    words = PARAMETERS[name].replace("*", "").split()
    required = [word for word in words if not word.endswith("=")]
    signature.bind(**dict.fromkeys(required))
    signature.bind(**{word.removesuffix("="): None for word in words})

    positional = PARAMETERS[name].partition("*")[0].replace("=", "").split()
    assert list(signature.bind_partial(*positional).arguments) == positional
