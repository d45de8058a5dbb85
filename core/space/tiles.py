"""Names the characters of a level's map."""

WALL = "#"
WALLS = "#123456789"
FLOOR = "."
START = "@"
DOOR = "D"
EXIT = "X"
SECRET = "S"
SWITCH = "T"
LOCKS = {"B": "blue", "R": "red", "Y": "yellow"}
DOORS = DOOR + "".join(LOCKS)
GRATE = "="
WINDOW = "%"
SLANT = "/"  # Half of the cell is wall, in the corner between its two walls.
PIT = "_"
LIQUID = "~"
WATER = ","
SAFE = FLOOR + START + WATER
OPEN = SAFE + LIQUID  # A walker can stand on these.
SEE_THROUGH = OPEN + GRATE + PIT + WINDOW + SLANT
MOVABLE = WALLS + GRATE + PIT  # A switch or a trigger can turn these into floor.
ALL = WALLS + SEE_THROUGH + DOORS + EXIT + SECRET + SWITCH
NAMES = {GRATE: "grate", PIT: "pit", LIQUID: "liquid", WINDOW: "window", SLANT: "slanted wall"}
