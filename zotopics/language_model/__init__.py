"""Asking a language model what to call a topic. It is shown titles, and never decides which items belong."""
