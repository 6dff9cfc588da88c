-- The journal. It cannot be recomputed.
CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    source TEXT NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('tags', 'filing', 'undo', 'undo all')),
    started TEXT NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('unfinished', 'finished', 'undone')),
    undoes INTEGER REFERENCES runs
);

CREATE TABLE steps (
    id INTEGER PRIMARY KEY,
    run INTEGER NOT NULL REFERENCES runs,
    source TEXT NOT NULL,
    -- sent: its fate is not known yet; overtaken: done, but changed again since, so that undo spares it
    state TEXT NOT NULL CHECK (state IN ('sent', 'done', 'overtaken')),
    action TEXT NOT NULL,
    item TEXT NOT NULL, -- Zotero's key
    target TEXT NOT NULL,
    automatic INTEGER NOT NULL,
    name TEXT NOT NULL,
    parent TEXT NOT NULL,
    topic INTEGER,
    origin INTEGER NOT NULL
);
CREATE INDEX steps_run ON steps (run);
CREATE INDEX steps_sent ON steps (source, item) WHERE state = 'sent';
CREATE INDEX steps_filed ON steps (source, item) WHERE state = 'done' AND action = 'file';

-- Each Zotero entry's tags as last read or written, and which of them are zotopics' own.
CREATE TABLE known_tags (
    source TEXT NOT NULL,
    key TEXT NOT NULL,
    record TEXT NOT NULL, -- a Known as JSON
    unread INTEGER NOT NULL,
    pending TEXT CHECK (pending IN ('waiting', 'held back')), -- why steps planned for it are not done
    PRIMARY KEY (source, key)
) WITHOUT ROWID;
CREATE INDEX known_tags_unread ON known_tags (source) WHERE unread;
CREATE INDEX known_tags_pending ON known_tags (source, pending) WHERE pending IS NOT NULL;
