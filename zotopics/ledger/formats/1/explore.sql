-- All of this is a cache, filled when it is first asked for. A sync never touches it.
CREATE VIRTUAL TABLE search USING fts5(
    title, abstract, byline, notes, -- the rowid is the item
    tokenize = 'porter unicode61 remove_diacritics 2'
);

CREATE TABLE map_points (
    item INTEGER PRIMARY KEY,
    x REAL NOT NULL,
    y REAL NOT NULL,
    added INTEGER NOT NULL -- put beside its neighbours after the map was drawn
);
