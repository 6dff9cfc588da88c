"""Keeping topics up to date, looking at them, correcting and evaluating them."""
