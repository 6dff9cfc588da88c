-- Every reply of a language model, whatever became of it.
CREATE TABLE name_proposals (
    id INTEGER PRIMARY KEY,
    topic INTEGER NOT NULL,
    record TEXT NOT NULL, -- a NameProposal as JSON
    prompt TEXT NOT NULL,
    reply TEXT NOT NULL
);
