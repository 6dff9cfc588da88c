CREATE TABLE state (name TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE sources (
    id TEXT PRIMARY KEY,
    record TEXT NOT NULL -- a Source as JSON
);

-- Rows are never deleted, because the user's decisions point at them.
CREATE TABLE items (
    id INTEGER PRIMARY KEY,
    active INTEGER NOT NULL DEFAULT 0,
    merged_into INTEGER REFERENCES items,
    digest TEXT NOT NULL DEFAULT '',
    changed INTEGER NOT NULL DEFAULT 0, -- the library's revision when this row last changed
    record TEXT -- an Item as JSON
);
CREATE INDEX items_changed ON items (changed);
CREATE INDEX items_active ON items (active, digest);
CREATE INDEX items_merged ON items (merged_into) WHERE merged_into IS NOT NULL;

CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    source TEXT NOT NULL REFERENCES sources,
    key TEXT NOT NULL,
    item INTEGER REFERENCES items,
    status TEXT NOT NULL CHECK (status IN ('present', 'trashed', 'left out', 'vanished')),
    record TEXT NOT NULL, -- an Entry as JSON
    UNIQUE (source, key)
);
CREATE INDEX entries_item ON entries (item);

-- Entries that share a clue may be the same work.
CREATE TABLE clues (
    entry INTEGER NOT NULL REFERENCES entries,
    clue TEXT NOT NULL,
    PRIMARY KEY (entry, clue)
) WITHOUT ROWID;
CREATE INDEX clues_clue ON clues (clue);

CREATE TABLE citekeys (
    entry INTEGER NOT NULL REFERENCES entries,
    citekey TEXT NOT NULL,
    since TEXT NOT NULL,
    until TEXT, -- when the entry vanished or got another key
    PRIMARY KEY (entry, citekey)
) WITHOUT ROWID;

CREATE TABLE collections (
    source TEXT NOT NULL REFERENCES sources,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    parent TEXT,
    PRIMARY KEY (source, key)
) WITHOUT ROWID;

CREATE TABLE vectors (
    model TEXT NOT NULL,
    digest TEXT NOT NULL,
    vector BLOB NOT NULL, -- little-endian float16
    UNIQUE (model, digest)
);
