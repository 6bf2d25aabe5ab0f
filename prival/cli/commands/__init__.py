"""One module for each `prival` command, with a `run(options)` that is called once Django is set up."""
