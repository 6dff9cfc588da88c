"""The command line: a client of `service`."""
