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
OPEN = FLOOR + START
ALL = WALLS + OPEN + DOORS + EXIT + SECRET + SWITCH
