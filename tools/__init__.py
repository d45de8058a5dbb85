"""These commands are for working on Hellcast. None of them is installed with it."""
