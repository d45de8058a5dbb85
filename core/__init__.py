"""The rules and the picture: pure, deterministic, and private to the `hellcast` command."""
