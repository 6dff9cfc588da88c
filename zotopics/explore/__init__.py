"""Ways of looking at topics: the map, trends, summaries, links and search. Data in, data out, seeded."""
