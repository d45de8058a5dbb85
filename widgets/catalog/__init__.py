"""The parts of the enemy catalog."""
