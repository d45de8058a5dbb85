"""This package holds what `import hellcast` offers, and runs users' agents and mods."""
