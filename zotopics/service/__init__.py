"""The use cases. These modules import no numeric library; the code that does is in `work`."""
