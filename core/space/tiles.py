"""The characters of a level's map."""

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
PIT = "_"
LIQUID = "~"
WATER = ","
SAFE = FLOOR + START + WATER
OPEN = SAFE + LIQUID  # a walker can stand here
SEE_THROUGH = OPEN + GRATE + PIT
MOVABLE = WALLS + GRATE + PIT  # what a switch or a trigger can turn into floor
ALL = WALLS + SEE_THROUGH + DOORS + EXIT + SECRET + SWITCH
NAMES = {GRATE: "grate", PIT: "pit", LIQUID: "liquid"}
