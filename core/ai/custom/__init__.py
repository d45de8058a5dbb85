"""Tasks that users write, and the narrow handle that they are given."""
