ALTER TABLE users
    DROP CONSTRAINT users_role_check,
    ADD CONSTRAINT users_role_check CHECK (role IN ('guest', 'player', 'organizer', 'admin')),
    ADD is_muted boolean NOT NULL DEFAULT false,
    ADD is_banned boolean NOT NULL DEFAULT false;
CREATE INDEX ON users (name_key) WHERE is_muted OR is_banned;

ALTER TABLE credentials
    DROP CONSTRAINT credentials_kind_check,
    ADD CONSTRAINT credentials_kind_check CHECK (kind IN ('session', 'token', 'setup', 'password', 'invitation'));

-- Whether the owner lets people play it.
ALTER TABLE bots ADD is_open boolean NOT NULL DEFAULT false;
CREATE OR REPLACE VIEW named_versions AS
SELECT versions.*, bots.owner_id, users.name AS owner, bots.name, users.name_key || '/' || bots.name_key AS key, bots.is_open
FROM versions JOIN bots ON bots.id = versions.bot_id JOIN users ON users.id = bots.owner_id;

-- What the operator has set. One row.
CREATE TABLE settings (
    is_only boolean PRIMARY KEY DEFAULT true CHECK (is_only),
    sign_up text NOT NULL DEFAULT 'open' CHECK (sign_up IN ('open', 'invite-only', 'closed')),
    takes_new_games boolean NOT NULL DEFAULT true,
    connection_limit integer NOT NULL DEFAULT 10000,
    grace_seconds integer NOT NULL DEFAULT 120,
    announcement text NOT NULL DEFAULT '',
    log_cleared_through bigint NOT NULL DEFAULT 0
);
INSERT INTO settings DEFAULT VALUES;

-- People's clocks run on site time: milliseconds that pass only while some server beats. One row.
CREATE TABLE site_clock (
    is_only boolean PRIMARY KEY DEFAULT true CHECK (is_only),
    beat_at timestamptz NOT NULL DEFAULT now(),
    downtime_ms bigint NOT NULL DEFAULT 0
);
INSERT INTO site_clock DEFAULT VALUES;

-- After two seconds of silence it is already what the next beat will make it, so that no flag falls in between.
CREATE FUNCTION site_now() RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
    present timestamptz := clock_timestamp();
BEGIN
    RETURN (SELECT (1000 * extract(epoch FROM
            CASE WHEN present > beat_at + interval '2 s' THEN beat_at - interval '2 s' ELSE present END
        ))::bigint - downtime_ms
        FROM site_clock WHERE is_only);
END $$;

-- After a silence, site time goes back to the last beat, and two seconds more for pages to reconnect.
-- It does so for any server's first beat too, since a restart may be quicker than a silence.
CREATE FUNCTION site_beat(is_first boolean) RETURNS void LANGUAGE sql AS $$
    UPDATE site_clock SET beat_at = clock_timestamp(), downtime_ms = downtime_ms + CASE
        WHEN is_first OR clock_timestamp() > beat_at + interval '2 s'
        THEN (1000 * extract(epoch FROM clock_timestamp() - beat_at))::bigint + 2000
        ELSE 0
    END
    WHERE is_only
$$;

-- `state` is an arena_tables::Table. The columns after it, and `seats`, are derived from it.
CREATE TABLE tables (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    code text NOT NULL UNIQUE,
    state jsonb NOT NULL,
    phase text NOT NULL CHECK (phase IN ('waiting', 'playing', 'closed')),
    is_public boolean NOT NULL,
    -- In site time.
    deadline bigint,
    -- From when a server may take up the bot's move. Null unless a bot is to move.
    bot_due_at timestamptz,
    changed_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON tables (id) WHERE phase <> 'closed';
CREATE INDEX ON tables (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX ON tables (bot_due_at) WHERE bot_due_at IS NOT NULL;

CREATE TABLE seats (
    user_id bigint NOT NULL REFERENCES users,
    table_id bigint NOT NULL REFERENCES tables,
    tab bigint,
    -- Challenged, and yet to answer.
    is_invited boolean NOT NULL,
    PRIMARY KEY (user_id, table_id)
);
CREATE INDEX ON seats (table_id);
CREATE INDEX ON seats (table_id) WHERE tab IS NOT NULL;

-- Presence means nothing after a crash, so it need not be logged. The ids are random.
CREATE UNLOGGED TABLE servers (
    id bigint PRIMARY KEY,
    address text NOT NULL,
    started_at timestamptz NOT NULL,
    beat_at timestamptz NOT NULL DEFAULT now(),
    must_stop boolean NOT NULL DEFAULT false
);

CREATE UNLOGGED TABLE connections (
    id bigint PRIMARY KEY,
    server_id bigint NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id bigint REFERENCES users,
    session bytea REFERENCES credentials (digest) ON DELETE SET NULL,
    -- Null unless the page is a table's.
    table_id bigint,
    -- When its page was made, in milliseconds. A page that reconnects keeps it.
    tab bigint NOT NULL,
    address text NOT NULL,
    port integer NOT NULL,
    opened_at timestamptz NOT NULL DEFAULT now(),
    is_dismissed boolean NOT NULL DEFAULT false
);
CREATE INDEX ON connections (table_id, user_id);
CREATE INDEX ON connections (session);
CREATE INDEX ON connections (server_id) WHERE is_dismissed OR (user_id IS NOT NULL AND session IS NULL);

-- A private message is here twice, once in each person's room.
CREATE TABLE messages (
    room text NOT NULL,
    id bigint GENERATED ALWAYS AS IDENTITY,
    author_id bigint NOT NULL REFERENCES users,
    recipient_id bigint REFERENCES users,
    text text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (room, id)
);

CREATE TABLE blocks (
    user_id bigint NOT NULL REFERENCES users,
    blocked_id bigint NOT NULL REFERENCES users,
    PRIMARY KEY (user_id, blocked_id)
);

CREATE TABLE events (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    kind text NOT NULL,
    details jsonb NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);

-- A person's rated results in one game, such as 'renju'.
CREATE TABLE records (
    user_id bigint NOT NULL REFERENCES users,
    game text NOT NULL,
    elo integer NOT NULL,
    score integer NOT NULL DEFAULT 0,
    wins integer NOT NULL DEFAULT 0,
    draws integer NOT NULL DEFAULT 0,
    losses integer NOT NULL DEFAULT 0,
    PRIMARY KEY (user_id, game)
);
CREATE INDEX ON records (game, elo DESC, user_id);

-- A game is now of a tournament, or of a table. At a table, each side is a user or a version.
ALTER TABLE games
    ALTER id SET DEFAULT nextval(pg_get_serial_sequence('queue', 'id')),
    ALTER tournament_id DROP NOT NULL,
    ALTER black DROP NOT NULL,
    ALTER white DROP NOT NULL,
    ALTER black_version_id DROP NOT NULL,
    ALTER white_version_id DROP NOT NULL,
    ADD black_user_id bigint REFERENCES users,
    ADD white_user_id bigint REFERENCES users,
    -- An arena_store::TableGame.
    ADD at_table jsonb,
    ADD CHECK ((tournament_id IS NULL) <> (at_table IS NULL));
CREATE INDEX ON games (black_user_id, id) WHERE black_user_id IS NOT NULL;
CREATE INDEX ON games (white_user_id, id) WHERE white_user_id IS NOT NULL;

-- The rating after each rated game.
CREATE TABLE rating_history (
    user_id bigint NOT NULL REFERENCES users,
    game text NOT NULL,
    game_id bigint NOT NULL REFERENCES games,
    elo integer NOT NULL,
    PRIMARY KEY (user_id, game, game_id)
);

-- For a table's game, `conditions` is `at_table`.
ALTER VIEW named_games RENAME TO named_tournament_games;
CREATE VIEW named_games AS
SELECT * FROM named_tournament_games
UNION ALL
SELECT id, NULL, number, NULL, NULL, opening, moves, micros, reports, result, ending, reason, finished_at, false, NULL, at_table,
    coalesce((SELECT name FROM users WHERE users.id = black_user_id),
        (SELECT owner || '/' || name FROM named_versions WHERE named_versions.id = black_version_id)),
    coalesce((SELECT name FROM users WHERE users.id = white_user_id),
        (SELECT owner || '/' || name FROM named_versions WHERE named_versions.id = white_version_id))
FROM games
WHERE at_table IS NOT NULL;
