"""The panels and pictures. Private to the `hellcast` command."""
