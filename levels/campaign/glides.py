"""The campaign's best views, which the title screen glides through.

A glide is `x,y,degrees -> x,y,degrees`: a straight way over level floor, two to four cells long.
A level's first glide is also its view in the list of levels. One with no row shows its start.
"""

GLIDES: dict[int, tuple[str, ...]] = {}
