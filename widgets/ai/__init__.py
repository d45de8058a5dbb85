"""These widgets make up the AI panel."""
