"""A world as stored data, and play that can be gone through again."""
