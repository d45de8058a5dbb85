"""Runs the tasks that users write, and gives them a narrow handle on their enemy."""
