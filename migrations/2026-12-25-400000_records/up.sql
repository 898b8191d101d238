-- What the archive finds a game by. arena/store/src/archive/keys.rs says what the numbers mean.
ALTER TABLE games ADD kind smallint, ADD black_player bigint, ADD white_player bigint;
UPDATE games SET
    kind = 256 * array_position('{gomoku, gomoku-standard, renju, othello}', coalesce(at_table, (
            SELECT conditions FROM tournaments JOIN pools ON pools.id = pool_id WHERE tournaments.id = tournament_id
        )) ->> 'game')
        + 64 * array_position('{black, white, draw}', result)
        + array_position('{five, discs, board-full, move-limit, forbidden, illegal-move, time, memory, crash, resign,
            abandoned, agreed}', ending),
    black_player = coalesce(black_user_id, (SELECT -bot_id FROM versions WHERE versions.id = black_version_id)),
    white_player = coalesce(white_user_id, (SELECT -bot_id FROM versions WHERE versions.id = white_version_id));
ALTER TABLE games ALTER kind SET NOT NULL, ALTER black_player SET NOT NULL, ALTER white_player SET NOT NULL;
DROP INDEX games_id_idx;
CREATE INDEX ON games (kind, finished_at, id) WHERE is_listed;
CREATE INDEX ON games (black_player, kind, finished_at, id) INCLUDE (white_player) WHERE is_listed;
CREATE INDEX ON games (white_player, kind, finished_at, id) INCLUDE (black_player) WHERE is_listed;

-- What was sent to the Open page, for some days. `code` is a hash of the files and of how they are read.
CREATE TABLE opened_files (
    code text PRIMARY KEY,
    summary jsonb NOT NULL,
    size integer NOT NULL,
    opened_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON opened_files (opened_at);

CREATE TABLE opened_parts (
    code text NOT NULL REFERENCES opened_files ON DELETE CASCADE,
    position integer NOT NULL,
    bytes bytea NOT NULL,
    PRIMARY KEY (code, position)
);

-- `key` is a hash of `game`, an arena_records::Record with only the rule, the start and the moves.
CREATE TABLE reviews (
    key text PRIMARY KEY,
    game jsonb NOT NULL,
    -- An arena_records::review::Appraisal for each position so far.
    appraisals jsonb NOT NULL DEFAULT '[]',
    status text NOT NULL DEFAULT 'queued' CHECK (status IN ('queued', 'finished', 'failed')),
    asker_id bigint REFERENCES users ON DELETE SET NULL,
    asked_at timestamptz NOT NULL DEFAULT now(),
    lease bigint,
    leased_until timestamptz NOT NULL DEFAULT 'epoch',
    -- Claims since it last got further.
    attempts integer NOT NULL DEFAULT 0
);
CREATE INDEX ON reviews (asked_at) WHERE status = 'queued';
CREATE INDEX ON reviews (asked_at);
CREATE INDEX ON reviews (asker_id);
