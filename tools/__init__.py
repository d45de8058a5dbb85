"""Commands for working on Hellcast. None is installed with it."""
