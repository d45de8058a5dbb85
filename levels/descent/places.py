"""The places that the Descent goes through: what each is built of, and what stands in it."""

from dataclasses import dataclass

from core.base.rng import Rng
from core.catalog.themes import LIT_WALL
from core.space.tiles import LIQUID, PIT, WATER
from levels.descent.outlines import Outline, built, cave, skewed


@dataclass(frozen=True, kw_only=True)
class Place:
    """A list of words is one text with spaces. A choice from it is even, so a word may repeat."""

    # A level's name is one of these and one of the nouns. Its sky comes from its themes, so no
    # word may promise an hour of the day, or a roof where there may be none.
    adjectives: str
    nouns: str
    outlines: tuple[Outline, ...]
    outdoors: str  # This is the theme of its rooms under the sky.
    indoors: str  # These are the themes of the rest. A large room has the first.
    open_air: int  # This many rooms in a hundred have sky.
    floor: str | None = None  # This and the next two are grounds. None leaves the theme's own.
    terrace: str
    path: str
    blocks: str  # Its furniture is made of these grounds.
    pools: str  # These tiles fill its pools and channels.
    accent: str  # This wall faces its pillars, and the sides of its doorways.
    lamp: str = LIT_WALL  # This replaces the wall lamps, where the theme's own would not suit.
    lights: str  # This and all the rest are props.
    landmarks: str
    standing: str  # These are solid.
    litter: str
    hanging: str


def pick(rng: Rng, words: str) -> str:
    return rng.choice(words.split())


# fmt: off
_SURFACE = (
    Place(
        adjectives="Broken Fallen Last Empty", nouns="Bailey Barbican Keep Ramparts",
        outlines=(built, built, skewed), outdoors="fort", indoors="stone stone library",
        open_air=55, floor="grass", terrace="stone", path="cobbles", blocks="crate",
        pools=WATER, accent="2", lights="torch brazier", landmarks="statue fountain",
        standing="cask cart tree", litter="rubble sandbags corpse", hanging="banner chains",
    ),
    Place(
        adjectives="Sunken Overgrown Mossy Silent", nouns="Garden Cloister Orchard Terraces",
        outlines=(built, cave, skewed), outdoors="garden", indoors="temple stone",
        open_air=65, terrace="marble", path="sand", blocks="hedge",
        pools=WATER, accent="2", lights="torch candelabra", landmarks="fountain angel",
        standing="tree tree statue", litter="bush bush rock", hanging="blue_banner",
    ),
    Place(
        adjectives="Restless Paupers' Drowned Crooked", nouns="Churchyard Barrows Graves Acre",
        outlines=(cave, skewed, built), outdoors="graveyard", indoors="crypt stone",
        open_air=60, floor="grass", terrace="marble", path="sand", blocks="tomb",
        pools=WATER, accent="2", lights="brazier torch", landmarks="angel obelisk",
        standing="dead_tree gravestone gravestone", litter="bones gravestone", hanging="hanged",
    ),
    Place(
        adjectives="Rusted Abandoned Sooty Flooded", nouns="Sidings Wharf Depot Pithead",
        outlines=(skewed, built), outdoors="yard", indoors="base arsenal",
        open_air=55, terrace="grating", path="boards", blocks="container crate",
        pools=WATER + LIQUID, accent="2", lights="lamp floor_lamp", landmarks="signal pylon",
        standing="cart winch barrel", litter="rubble sandbags", hanging="chains",
    ),
)
_CELLARS = (
    Place(
        adjectives="Dusty Forbidden Mouldering Unread", nouns="Archive Library Scriptorium",
        outlines=(built,), outdoors="labyrinth", indoors="library library stone",
        open_air=15, terrace="boards", path="carpet", blocks="shelves",
        pools=WATER, accent="1", lights="candelabra", landmarks="statue angel",
        standing="desk desk column", litter="books books candle", hanging="banner blue_banner",
    ),
    Place(
        adjectives="Choked Reeking Green Weeping", nouns="Sluices Drains Outfall Culverts",
        outlines=(skewed, built, cave), outdoors="graveyard", indoors="sewer sewer stone",
        open_air=25, terrace="marble", path="tiles", blocks="pipes",
        pools=LIQUID + LIQUID + WATER, accent="2", lights="floor_lamp lamp", landmarks="pump",
        standing="valve barrel pump", litter="rubble bones", hanging="chains",
    ),
    Place(
        adjectives="Nameless Whispering Royal Plundered", nouns="Catacombs Vaults Tombs Charnel",
        outlines=(cave, cave, built), outdoors="graveyard", indoors="crypt crypt stone",
        open_air=15, terrace="marble", path="bones", blocks="tomb",
        pools=PIT + WATER, accent="1", lights="torch blue_torch", landmarks="angel obelisk",
        standing="sarcophagus skull_heap gargoyle", litter="bones skulls", hanging="hanged chains",
    ),
)
_DEEPS = (
    Place(
        adjectives="Frozen Blue Splintered Howling", nouns="Rift Grotto Crevasse Hollows",
        outlines=(cave, cave, skewed), outdoors="frost", indoors="frost frost stone",
        open_air=45, floor="snow", terrace="ice", path="boards", blocks="ice",
        pools=WATER + PIT, accent="1", lamp="1", lights="blue_torch brazier",
        landmarks="obelisk statue",
        standing="ice_spikes ice_spikes dead_tree", litter="rock bones", hanging="icicles",
    ),
    Place(
        adjectives="Lost Gilded Thirsty Toppled", nouns="Temple Ziggurat Sanctum Oracle",
        outlines=(built, skewed), outdoors="desert", indoors="temple labyrinth",
        open_air=45, floor="sand", terrace="marble", path="cobbles", blocks="tomb marble",
        pools=WATER + LIQUID, accent="5", lights="brazier torch",
        landmarks="statue obelisk", standing="column pillar obelisk",
        litter="rubble bones", hanging="banner",
    ),
    Place(
        adjectives="Sealed Sterile Leaking Unlisted", nouns="Laboratory Wards Vats Annex",
        outlines=(built, skewed), outdoors="base", indoors="base lab lab core",
        open_air=0, terrace="metal", path="tiles", blocks="console container",
        pools=LIQUID, accent="5", lights="lamp short_lamp", landmarks="tank",
        standing="tank broken_tank console", litter="blood corpse", hanging="chains",
    ),
)
_PIT = (
    Place(
        adjectives="Roaring Molten Black Tireless", nouns="Forges Smeltery Furnaces Crucible",
        outlines=(built, skewed), outdoors="hell", indoors="foundry foundry arsenal",
        open_air=25, terrace="metal", path="grating", blocks="container pipes",
        pools=LIQUID, accent="2", lights="brazier floor_lamp", landmarks="crucible",
        standing="anvil crucible cart", litter="rubble", hanging="chains",
    ),
    Place(
        adjectives="Humming Swollen Amber Teeming", nouns="Combs Nest Brood Warren",
        outlines=(cave, skewed), outdoors="desert", indoors="hive hive crypt",
        open_air=15, terrace="comb", path="marble", blocks="comb",
        pools=LIQUID + PIT, accent="2", lights="green_torch", landmarks="brain ribs",
        standing="eggs eggs tentacle", litter="bones eggs", hanging="carcass meat",
    ),
    Place(
        adjectives="Hungry Raw Beating Wet", nouns="Maw Entrails Belly Marrow",
        outlines=(cave,), outdoors="hell", indoors="flesh flesh hive",
        open_air=25, terrace="flesh", path="bones", blocks="bones",
        pools=LIQUID, accent="2", lights="torch fire", landmarks="ribs brain",
        standing="teeth tentacle ribs", litter="blood bones", hanging="fangs flayed",
    ),
    Place(
        adjectives="Dreaming Sleepless Cold Counting", nouns="Engine Circuits Reactor Machine",
        outlines=(skewed, built), outdoors="core", indoors="core base core",
        open_air=25, terrace="metal", path="tiles", blocks="console",
        pools=PIT + LIQUID, accent="2", lights="lamp blue_torch", landmarks="brain pylon",
        standing="pylon console", litter="rubble corpse", hanging="chains",
    ),
)
BOTTOM = Place(
    adjectives="Bottomless", nouns="Pit",
    outlines=(cave, built), outdoors="hell", indoors="crypt flesh",
    open_air=60, terrace="marble", path="bones", blocks="tomb",
    pools=LIQUID, accent="1", lights="fire torch", landmarks="gargoyle obelisk",
    standing="skull_pole stake gargoyle", litter="bones skulls", hanging="hanged chains",
)
# fmt: on

# A run takes this many places from each layer, from the top down.
_LAYERS = ((_SURFACE, 2), (_CELLARS, 2), (_DEEPS, 2), (_PIT, 3))


def places_of_run(rng: Rng) -> list[Place]:
    """Return a place for each depth. None comes twice."""
    places = []
    for layer, count in _LAYERS:
        places += list(rng.shuffled(layer))[:count]
    return [*places, BOTTOM]
