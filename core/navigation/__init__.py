"""Moving bodies round walls and each other."""
