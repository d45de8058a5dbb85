"""Carries out the debugger's orders."""
