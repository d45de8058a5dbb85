"""The debugger's orders."""
