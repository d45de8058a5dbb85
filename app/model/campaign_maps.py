"""Every map that the campaign has had, so that runs and scores on earlier ones are recognised.

Changing a campaign level, or a type that it uses, makes a new map. Add its row to `LATER_MAPS`;
`tests/app/model/test_fingerprints.py` prints it. Never change or remove a row that was released.
"""

from typing import NamedTuple


class CampaignMap(NamedTuple):
    number: int
    name: str
    fingerprint: str
    design_digest: str


# Release 766e379 had these.
FIRST_RELEASE_MAPS = (
    CampaignMap(1, "The Gatehouse", "98e0aee5d924869b", "8c6ba9aa"),
    CampaignMap(2, "Cold Storage", "8e50f0558b1ea2c1", "346d80ca"),
    CampaignMap(3, "The Cistern", "2520aefad57caf33", "b90da263"),
    CampaignMap(4, "The Stacks", "fc56c967c7105493", "da4161c7"),
    CampaignMap(5, "Freight Yard", "5969095c1539d68e", "615c9b5c"),
    CampaignMap(6, "The Ossuary", "3344538a03849a4d", "ec1a9cb4"),
    CampaignMap(7, "Specimen Wing", "ade222b06ee854db", "f4ad68b9"),
    CampaignMap(8, "The Foundry", "feeec148e4d42d4e", "c54e7958"),
    CampaignMap(9, "The Gullet", "948dd1997cefc5c6", "fa6515f3"),
    CampaignMap(10, "The Throne", "76e500e5c02cf7dd", "b553d843"),
    CampaignMap(11, "The Night Garden", "95989fc8387a3002", "23c3cede"),
    CampaignMap(12, "Hall of the Gorgon", "2864ee05b09b4f1d", "eb5ccd1c"),
    CampaignMap(13, "The Labyrinth", "d8064b03e715943f", "54bea73f"),
    CampaignMap(14, "The Frozen Stable", "07fff6b5482a0b1b", "31e44e8e"),
    CampaignMap(15, "The Serpent's Pit", "c3ec71668e5b32b5", "29fba257"),
)

# Release c9784a2 had these.
SECOND_RELEASE_MAPS = (
    CampaignMap(1, "The Gatehouse", "665e6a4de0b53828", "54d54e98"),
    CampaignMap(2, "Cold Storage", "dc82c6a00521b8dd", "76c67ae2"),
    CampaignMap(3, "The Cistern", "acb450fc6047180a", "df332f74"),
    CampaignMap(4, "The Stacks", "3f24f23e2f1f6023", "8f7acfe4"),
    CampaignMap(5, "Freight Yard", "18dae0c1af0c5ac4", "380e91c2"),
    CampaignMap(6, "The Ossuary", "5ba6cd17e3e7935a", "1174d4af"),
    CampaignMap(7, "Specimen Wing", "de5e40fbca607e89", "6c61afe0"),
    CampaignMap(8, "The Foundry", "d490498a1209fe9a", "db015e78"),
    CampaignMap(9, "The Gullet", "0c493f02ac967f7f", "1d803ca3"),
    CampaignMap(10, "The Throne", "594f111bda0beaf0", "c4ec447d"),
    CampaignMap(11, "The Night Garden", "d6f5ad5db221d374", "027fdfe8"),
    CampaignMap(12, "Hall of the Gorgon", "dbb934214f146558", "4b090fd4"),
    CampaignMap(13, "The Labyrinth", "1521a435cf12b7a0", "cde665e6"),
    CampaignMap(14, "The Frozen Stable", "023744f158ce46d6", "1ece7925"),
    CampaignMap(15, "The Serpent's Pit", "56e397c43d89c3b3", "56f2072e"),
    CampaignMap(16, "The Watch", "1a9f9d0f35661f17", "6809e1f7"),
    CampaignMap(17, "The Hive", "096ed5738651a7de", "30dc40db"),
    CampaignMap(18, "The Necropolis", "6496506fb04e2824", "d0a85ca3"),
    CampaignMap(19, "The Arsenal", "340e1919797f307d", "c992891a"),
    CampaignMap(20, "The Overmind", "cb82af185cf5fcfc", "eccb59d1"),
)

LATER_MAPS: tuple[CampaignMap, ...] = (
    CampaignMap(1, "The Gatehouse", "ae3bf9ceb5a513bd", "b5385152"),
    CampaignMap(2, "Cold Storage", "85912b7d835ad472", "5a351c9d"),
    CampaignMap(3, "The Cistern", "12e3b04a4954c47c", "1585b064"),
    CampaignMap(4, "The Stacks", "77f594c937b8a87d", "e29a1231"),
    CampaignMap(5, "Freight Yard", "bf42aad2cbf5eba6", "8a6b94ff"),
    CampaignMap(6, "The Ossuary", "d2a6b6cd3347cf98", "10dddd86"),
    CampaignMap(7, "Specimen Wing", "ebacc73511eec45d", "a6005811"),
    CampaignMap(8, "The Foundry", "a4a6d5419ce51b18", "ae0d3847"),
    CampaignMap(9, "The Gullet", "c106852733628594", "03c68c8d"),
    CampaignMap(10, "The Throne", "21c6595b65893154", "6d215310"),
    CampaignMap(11, "The Night Garden", "691e62ac9319e513", "689d4b12"),
    CampaignMap(12, "Hall of the Gorgon", "b4e67e0ffb1a68b1", "3f5f7d3c"),
    CampaignMap(13, "The Labyrinth", "7ae17068a630bcf2", "d89cf131"),
    CampaignMap(14, "The Frozen Stable", "3683e4319c3de40a", "b8018b68"),
    CampaignMap(15, "The Serpent's Pit", "db9b0a145ec8b10f", "02b52c45"),
    CampaignMap(16, "The Watch", "4ae369d2c2e8f083", "f84f59df"),
    CampaignMap(17, "The Hive", "7e30934de7c8a843", "4283d8d5"),
    CampaignMap(18, "The Necropolis", "f386537f41e52c3d", "8e6c871f"),
    CampaignMap(19, "The Arsenal", "80824f563d801e44", "22fb32cd"),
    CampaignMap(20, "The Overmind", "0f380f6230c07e0c", "f05d258b"),
    CampaignMap(2, "Cold Storage", "2bf7a7128d2081a8", "4ff375d2"),
    CampaignMap(6, "The Ossuary", "fa2b91eabc55bcc8", "b2f51118"),
    CampaignMap(8, "The Foundry", "c87f80beeb2955f6", "aebae9d5"),
    CampaignMap(9, "The Gullet", "77bad12173609ea9", "38af6b07"),
    CampaignMap(10, "The Throne", "1f79891d7195dd9b", "a8a56656"),
    CampaignMap(13, "The Labyrinth", "8d2e5206c0b0a377", "33c52064"),
    CampaignMap(14, "The Frozen Stable", "74bd22226bf11c53", "3e418104"),
    CampaignMap(16, "The Watch", "2e7acd016f9d4099", "20ed00ab"),
    CampaignMap(17, "The Hive", "c21d6953649ab823", "19c90922"),
    CampaignMap(18, "The Necropolis", "c3b276d669d52e74", "81d197b1"),
    CampaignMap(19, "The Arsenal", "1441d472d05d2025", "22fb32cd"),
    CampaignMap(20, "The Overmind", "a66b1063812d8c1b", "8347462a"),
)

ALL_MAPS = FIRST_RELEASE_MAPS + SECOND_RELEASE_MAPS + LATER_MAPS
