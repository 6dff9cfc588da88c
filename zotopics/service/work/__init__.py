"""The numeric half of the use cases, imported only by the function that needs it."""
