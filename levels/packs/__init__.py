"""A pack is several levels that are played in turn, in a folder or a zip with a pack.toml."""
