"""The loops that touch every column or pixel. They take arrays and numbers, and no World.

A frame goes through them in this order: `cast` cuts each column into spans, `scenery` textures
the spans, `sprites`, `bars` and `marks` draw over them, and `finish` averages the samples into
the picture's pixels. `glyphs` stands in for `scenery` when there is no art.

Until `finish`, pictures are indexed `[column, row]`, so that each column lies together in memory.
"""
