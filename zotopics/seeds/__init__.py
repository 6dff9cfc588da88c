"""Learns from how the user has filed their items. Data in, data out; it never touches the clustering."""
