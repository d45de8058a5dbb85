"""Models the props that Freedoom lacks. The build draws each once, from in front."""
