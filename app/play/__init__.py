"""Playing and debugging a game, with no screen."""
