"""What outlasts a screen: the settings and a run."""
