-- All of this is a cache.
CREATE TABLE attachments (
    place TEXT PRIMARY KEY, -- the source, and what it calls the file
    record TEXT NOT NULL -- a Seen as JSON
);

CREATE TABLE bodies (
    digest TEXT PRIMARY KEY, -- of the file's content
    status TEXT NOT NULL,
    chunks TEXT NOT NULL -- one a line
);

-- Only items with an attachment that has been looked at.
CREATE TABLE item_texts (
    item INTEGER PRIMARY KEY REFERENCES items,
    status TEXT NOT NULL,
    digest TEXT -- of the body that is in use
);
