"""From frames to what a terminal can show, in as few bytes as look right."""
