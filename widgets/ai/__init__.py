"""The parts of the AI panel."""
