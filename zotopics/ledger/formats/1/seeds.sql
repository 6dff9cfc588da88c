-- What the user has said about a collection. One with no row is a subject with no tag of its own.
CREATE TABLE collection_roles (
    source TEXT NOT NULL,
    collection TEXT NOT NULL,
    role TEXT CHECK (role IN ('subject', 'inbox', 'finished')), -- NULL until they have answered
    tagged INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (source, collection)
) WITHOUT ROWID;

-- Phrases that the user typed and tags that they picked.
CREATE TABLE seeds (
    kind TEXT NOT NULL CHECK (kind IN ('phrase', 'tag')),
    name TEXT NOT NULL,
    PRIMARY KEY (kind, name)
) WITHOUT ROWID;

-- One action in the review, and so the unit of undoing. A number is never used twice.
CREATE TABLE review_steps (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    at TEXT NOT NULL,
    summary TEXT NOT NULL
);

CREATE TABLE verdicts (
    source TEXT NOT NULL,
    item INTEGER NOT NULL REFERENCES items,
    collection TEXT NOT NULL,
    step INTEGER NOT NULL REFERENCES review_steps ON DELETE CASCADE,
    -- waiting, then written: accepted for Zotero. kept: for a .bib file or a picked tag, which never change.
    state TEXT NOT NULL CHECK (state IN ('rejected', 'waiting', 'written', 'kept')),
    run INTEGER,
    PRIMARY KEY (source, item, collection)
) WITHOUT ROWID;
CREATE INDEX verdicts_step ON verdicts (step);

-- Collections that the user made from a proposal, and that their source does not have (yet).
CREATE TABLE new_collections (
    step INTEGER PRIMARY KEY REFERENCES review_steps ON DELETE CASCADE,
    source TEXT NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    parent TEXT
);

-- Proposed collections that were created or turned down, and must not be proposed again.
CREATE TABLE settled_proposals (
    step INTEGER PRIMARY KEY REFERENCES review_steps ON DELETE CASCADE,
    source TEXT NOT NULL,
    record TEXT NOT NULL -- a Proposal as JSON
);

-- A cache.
CREATE TABLE filings (
    source TEXT NOT NULL,
    item INTEGER NOT NULL,
    collection TEXT NOT NULL,
    record TEXT NOT NULL, -- a Filing as JSON
    PRIMARY KEY (source, item, collection)
) WITHOUT ROWID;

-- With these two, the review page of a large library reads neither every entry nor every filing.
CREATE INDEX entries_filed ON entries (source, json_extract(record, '$.collections'), item, status);
CREATE INDEX filings_surest ON filings (source, json_extract(record, '$.probability') DESC, item, collection);
