"""The map, the graph, trends, summaries, search and export."""
