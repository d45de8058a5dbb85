"""Works out what is in view, and where, whichever look draws it."""
