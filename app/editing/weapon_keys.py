"""Says in a few words what each key of a `[weapons.NAME]` table does, for the editor's form."""

ABOUT_WEAPON_KEYS = {
    "damage": "The HP that one shot takes, or each pellet of it",
    "cooldown": "Seconds between shots",
    "magazine": "Shots between reloads. With 0, it needs no ammunition",
    "reload": "Seconds to fill the magazine",
    "reach": "How many cells a shot goes",
    "pellets": "A shot is this many, in an even fan. They never make an enemy flinch",
    "spread": "Degrees to each side that the fan reaches, or that a lone shot may stray",
    "pierces": "A shot passes through every enemy in its line",
    "splash_damage": "The HP that its blast takes from everyone else nearby",
    "splash_radius": "How many cells its blast reaches",
    "hurts_user": "Its blast hurts the player too, the more the nearer",
    "knockback": "How many cells a whole shot pushes a small enemy back",
    "stagger": "An enemy's chance of flinching is multiplied by this",
    "auto_switch": "After its last round, it gives way to the next best weapon",
    "reserve_start": "The spare rounds that it comes with",
    "reserve_cap": "The most spare rounds that the player can carry, without a backpack",
    "box": "The rounds in one pickup",
    "loot": "The dead drop its boxes in proportion to this. If all are 0, they drop ammo",
}
