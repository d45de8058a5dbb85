"""Several levels that are played in turn: a folder or a zip, with a pack.toml at its top."""
