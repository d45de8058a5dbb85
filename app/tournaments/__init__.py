"""Sets mods against each other in pairs, and ranks them."""
