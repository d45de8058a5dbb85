"""The data that outlasts a screen: the settings, a run, and what identifies a level."""
