"""Pictures are drawn here with characters, each of which has a pattern and two colours."""
