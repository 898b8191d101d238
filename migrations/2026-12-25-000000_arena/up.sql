CREATE TABLE users (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name text NOT NULL,
    -- The name as it is compared.
    name_key text NOT NULL UNIQUE,
    -- Null for a user who has only API tokens.
    password_hash text,
    role text NOT NULL CHECK (role IN ('player', 'organizer', 'admin')),
    created_at timestamptz NOT NULL DEFAULT now()
);

-- Sign-ins, API tokens and one-time links. Only the SHA-256 of each secret is kept.
CREATE TABLE credentials (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    digest bytea NOT NULL UNIQUE,
    kind text NOT NULL CHECK (kind IN ('session', 'token', 'setup', 'password')),
    user_id bigint REFERENCES users,
    label text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    expires_at timestamptz,
    CHECK ((kind = 'setup') = (user_id IS NULL))
);
CREATE INDEX ON credentials (user_id);

CREATE TABLE modules (
    sha256 text PRIMARY KEY,
    bytes bytea NOT NULL
);

CREATE TABLE bots (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    owner_id bigint NOT NULL REFERENCES users,
    name text NOT NULL,
    name_key text NOT NULL,
    UNIQUE (owner_id, name_key)
);

CREATE TABLE versions (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    bot_id bigint NOT NULL REFERENCES bots,
    number integer NOT NULL,
    sha256 text NOT NULL REFERENCES modules,
    size integer NOT NULL,
    games text[] NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    UNIQUE (bot_id, number)
);

CREATE VIEW named_versions AS
SELECT versions.*, bots.owner_id, users.name AS owner, bots.name, users.name_key || '/' || bots.name_key AS key
FROM versions JOIN bots ON bots.id = versions.bot_id JOIN users ON users.id = bots.owner_id;

-- The games played under one set of conditions, which share an Elo table.
CREATE TABLE pools (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    conditions jsonb NOT NULL,
    meter_version integer NOT NULL,
    rated_games bigint NOT NULL DEFAULT 0,
    -- The table as it stood after `fitted_games` of the rated games.
    fit jsonb,
    fitted_games bigint NOT NULL DEFAULT 0,
    UNIQUE (conditions, meter_version)
);

CREATE TABLE tournaments (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name text NOT NULL,
    organizer_id bigint NOT NULL REFERENCES users,
    pool_id bigint NOT NULL REFERENCES pools,
    -- The bits of an unsigned number.
    seed bigint NOT NULL,
    games_per_pair integer NOT NULL,
    pace_micros bigint,
    warnings text[] NOT NULL,
    game_count integer NOT NULL,
    played integer NOT NULL DEFAULT 0,
    created_at timestamptz NOT NULL DEFAULT now(),
    finished_at timestamptz
);
CREATE INDEX ON tournaments (id) WHERE finished_at IS NULL;

CREATE TABLE entrants (
    tournament_id bigint NOT NULL REFERENCES tournaments,
    position integer NOT NULL,
    name text NOT NULL,
    version_id bigint NOT NULL REFERENCES versions,
    PRIMARY KEY (tournament_id, position)
);
CREATE INDEX ON entrants (version_id);

-- Games still to play. One transaction moves a row from here to `games`, under the same id.
-- `black` and `white` are entrants' positions. arena/store/src/packing.rs has the bytea layouts.
CREATE TABLE queue (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    tournament_id bigint NOT NULL REFERENCES tournaments,
    number integer NOT NULL,
    black integer NOT NULL,
    white integer NOT NULL,
    opening smallint NOT NULL,
    -- The opening, and once the game is `on_show`, the moves so far.
    moves bytea NOT NULL,
    micros bytea NOT NULL DEFAULT '',
    reports bytea NOT NULL DEFAULT '',
    on_show boolean NOT NULL DEFAULT false,
    -- Only the holder of this token may publish or finish the game.
    lease bigint,
    leased_until timestamptz NOT NULL DEFAULT 'epoch'
);
CREATE INDEX ON queue (tournament_id, id);
CREATE INDEX ON queue (id) WHERE on_show;

CREATE TABLE games (
    id bigint PRIMARY KEY,
    tournament_id bigint NOT NULL REFERENCES tournaments,
    number integer NOT NULL,
    black integer NOT NULL,
    white integer NOT NULL,
    black_version_id bigint NOT NULL,
    white_version_id bigint NOT NULL,
    opening smallint NOT NULL,
    moves bytea NOT NULL,
    micros bytea NOT NULL,
    reports bytea NOT NULL,
    logs bytea NOT NULL,
    result text NOT NULL CHECK (result IN ('black', 'white', 'draw')),
    ending text NOT NULL,
    reason text,
    -- A hash of pool, versions, moves and result. Null for a repeat of a game in the same tournament.
    fingerprint bigint,
    finished_at timestamptz NOT NULL DEFAULT now(),
    UNIQUE (tournament_id, number)
);
CREATE INDEX ON games (fingerprint) WHERE fingerprint IS NOT NULL;
CREATE INDEX ON games (black_version_id, id);
CREATE INDEX ON games (white_version_id, id);

-- Running totals, so that no page has to count games. In `tournament_totals` the scope is a
-- tournament and the players are entrants' positions; in `pool_totals`, a pool and versions.
CREATE TABLE tournament_totals (
    scope_id bigint NOT NULL,
    black bigint NOT NULL,
    white bigint NOT NULL,
    black_wins bigint NOT NULL,
    draws bigint NOT NULL,
    white_wins bigint NOT NULL,
    distinct_black_wins bigint NOT NULL,
    distinct_draws bigint NOT NULL,
    distinct_white_wins bigint NOT NULL,
    PRIMARY KEY (scope_id, black, white)
);
CREATE TABLE pool_totals (LIKE tournament_totals INCLUDING ALL);
ALTER TABLE tournament_totals ADD FOREIGN KEY (scope_id) REFERENCES tournaments;
ALTER TABLE pool_totals ADD FOREIGN KEY (scope_id) REFERENCES pools;

-- The games that an entrant lost by each kind of fault, with the number of the first and its reason.
CREATE TABLE tournament_faults (
    tournament_id bigint NOT NULL REFERENCES tournaments,
    entrant integer NOT NULL,
    ending text NOT NULL,
    games integer NOT NULL,
    first_game integer NOT NULL,
    reason text NOT NULL,
    PRIMARY KEY (tournament_id, entrant, ending)
);

-- Finished and unfinished games alike, with what a list shows of them.
CREATE VIEW named_games AS
SELECT game.*, tournaments.name AS tournament_name, pools.conditions,
    black_entrant.name AS black_name, white_entrant.name AS white_name
FROM (
    SELECT id, tournament_id, number, black, white,
        opening, moves, micros, reports, result, ending, reason, finished_at, false AS on_show
    FROM games
    UNION ALL
    SELECT id, tournament_id, number, black, white,
        opening, moves, micros, reports, NULL::text, NULL::text, NULL::text, NULL::timestamptz, on_show
    FROM queue
) AS game
JOIN tournaments ON tournaments.id = game.tournament_id
JOIN pools ON pools.id = tournaments.pool_id
JOIN entrants AS black_entrant ON (black_entrant.tournament_id, black_entrant.position) = (game.tournament_id, game.black)
JOIN entrants AS white_entrant ON (white_entrant.tournament_id, white_entrant.position) = (game.tournament_id, game.white);
