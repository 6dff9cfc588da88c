"""The user's seeds, the suggestions learned from them, and the review."""
