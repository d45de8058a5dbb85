"""Reads, writes and edits the TOML files that people write: levels, packs and settings."""
