ALTER TABLE bots
    -- Whether anyone may download its modules.
    ADD is_shared boolean NOT NULL DEFAULT false,
    ADD is_retired boolean NOT NULL DEFAULT false;

CREATE OR REPLACE VIEW named_versions AS
SELECT versions.*, bots.owner_id, users.name AS owner, bots.name, users.name_key || '/' || bots.name_key AS key,
    bots.is_open, bots.is_shared, bots.is_retired
FROM versions JOIN bots ON bots.id = versions.bot_id JOIN users ON users.id = bots.owner_id;

-- A name goes on meaning its bot until another of the owner's bots is renamed to it.
CREATE TABLE former_bot_names (
    owner_id bigint NOT NULL REFERENCES users,
    name_key text NOT NULL,
    bot_id bigint NOT NULL REFERENCES bots,
    PRIMARY KEY (owner_id, name_key)
);

-- What each user of a role may have. Admins have the organizers'.
CREATE TABLE quotas (
    role text PRIMARY KEY CHECK (role IN ('player', 'organizer')),
    uploads_per_day integer NOT NULL,
    storage_mib integer NOT NULL,
    queued_games integer NOT NULL
);
INSERT INTO quotas VALUES ('player', 100, 512, 1000), ('organizer', 5000, 8192, 4000000);

ALTER TABLE tournaments
    -- A new version's first games, which its upload queued.
    ADD is_placement boolean NOT NULL DEFAULT false,
    ADD is_in_history boolean NOT NULL DEFAULT false;
CREATE INDEX ON tournaments (id) WHERE finished_at IS NOT NULL AND NOT is_in_history;
CREATE INDEX ON tournaments (organizer_id, finished_at) WHERE is_placement;

-- A version's rating after each of its tournaments, when it had played so many games in the pool.
CREATE TABLE version_ratings (
    version_id bigint NOT NULL REFERENCES versions,
    pool_id bigint NOT NULL REFERENCES pools,
    games bigint NOT NULL,
    elo integer NOT NULL,
    low integer NOT NULL,
    high integer NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (version_id, pool_id, games)
);

-- Running totals of a version's rated games that had one ending.
CREATE TABLE version_totals (
    version_id bigint NOT NULL,
    pool_id bigint NOT NULL,
    ending text NOT NULL,
    wins bigint NOT NULL,
    draws bigint NOT NULL,
    losses bigint NOT NULL,
    moves bigint NOT NULL DEFAULT 0,
    micros bigint NOT NULL DEFAULT 0,
    longest_micros bigint NOT NULL DEFAULT 0,
    memory_kib bigint NOT NULL DEFAULT 0,
    PRIMARY KEY (version_id, pool_id, ending)
);
INSERT INTO version_totals (version_id, pool_id, ending, wins, draws, losses)
SELECT side.version_id, pool_id, ending, count(*) FILTER (WHERE result = side.color),
    count(*) FILTER (WHERE result = 'draw'), count(*) FILTER (WHERE result NOT IN (side.color, 'draw'))
FROM games JOIN tournaments ON tournaments.id = games.tournament_id,
    LATERAL (VALUES (black_version_id, 'black'), (white_version_id, 'white')) AS side (version_id, color)
WHERE black_version_id <> white_version_id
GROUP BY side.version_id, pool_id, ending;

CREATE INDEX ON pool_totals (scope_id, white);

-- A bot's moves in the game at a table, until that is stored. arena/store/src/packing.rs has the bytea layouts.
CREATE TABLE bot_notes (
    table_id bigint NOT NULL REFERENCES tables ON DELETE CASCADE,
    round integer NOT NULL,
    ply integer NOT NULL,
    micros bigint NOT NULL,
    report bytea NOT NULL,
    log bytea NOT NULL,
    PRIMARY KEY (table_id, round, ply)
);
