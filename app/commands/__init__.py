"""Each subcommand has a module here, with `add_options` and `run`."""
