"""The panels are made of these widgets."""
