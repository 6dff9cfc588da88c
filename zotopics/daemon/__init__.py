"""The daemon: a client of `service` that watches the sources and offers the use cases over HTTP."""
