"""What players keep: saves, replays, scores and settings."""
