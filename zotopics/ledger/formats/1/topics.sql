-- Rows are never deleted, so that an id is never used twice.
CREATE TABLE topics (
    id INTEGER PRIMARY KEY,
    active INTEGER NOT NULL,
    record TEXT NOT NULL -- a Topic as JSON
);

CREATE TABLE placements (
    item INTEGER PRIMARY KEY,
    digest TEXT NOT NULL, -- of the text that was placed
    topic INTEGER,
    earned TEXT NOT NULL, -- ids of the topics whose tags are true of it, as JSON
    detail TEXT NOT NULL, -- a Detail as JSON
    vector BLOB -- centred; only for a newcomer, which is an item placed since the last fit
);
CREATE INDEX placements_newcomers ON placements (item) WHERE vector IS NOT NULL;

-- Items whose vector changed since the last fit while their title and abstract did not.
CREATE TABLE shifted_items (
    serial INTEGER PRIMARY KEY AUTOINCREMENT,
    item INTEGER NOT NULL UNIQUE
);

-- What new items are compared with. One row.
CREATE TABLE space (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    arrays BLOB NOT NULL
);

CREATE TABLE seed_members (
    item INTEGER NOT NULL,
    topic INTEGER NOT NULL,
    PRIMARY KEY (item, topic)
) WITHOUT ROWID;

CREATE TABLE history (
    id INTEGER PRIMARY KEY,
    record TEXT NOT NULL -- a Chapter as JSON
);

-- The user's corrections. These cannot be computed again.
CREATE TABLE topic_decisions (
    topic INTEGER PRIMARY KEY,
    record TEXT NOT NULL -- a TopicDecision as JSON
);

CREATE TABLE item_decisions (
    serial INTEGER PRIMARY KEY, -- the later of two decisions wins when duplicates are merged
    item INTEGER NOT NULL,
    topic INTEGER NOT NULL,
    pinned INTEGER NOT NULL, -- else barred
    UNIQUE (item, topic)
);

-- Items that were placed, pinned or barred since the last change that could touch every item's tags.
CREATE TABLE retagged_items (
    item INTEGER PRIMARY KEY,
    revision INTEGER NOT NULL
);
