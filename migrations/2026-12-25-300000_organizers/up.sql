ALTER TABLE tournaments
    -- `finished_at` is set for the last two.
    ADD status text NOT NULL DEFAULT 'running'
        CHECK (status IN ('scheduled', 'running', 'paused', 'finished', 'cancelled')),
    -- An arena_tournaments::Format.
    ADD format jsonb NOT NULL DEFAULT '{"kind": "round-robin"}',
    ADD round integer NOT NULL DEFAULT 0,
    -- Its rows in `queue`. `game_count` also counts the rounds that are not paired yet.
    ADD queued integer NOT NULL DEFAULT 0,
    ADD starts_at timestamptz,
    ADD started_at timestamptz,
    -- A time of day and its zone. Such a row is never played; each night's copy has it as `series_id`.
    ADD nightly text,
    ADD series_id bigint REFERENCES tournaments,
    -- Null unless owners may enter their bots.
    ADD bots_per_owner integer,
    ADD deadline timestamptz,
    ADD is_private boolean NOT NULL DEFAULT false,
    ADD is_secret boolean NOT NULL DEFAULT false,
    -- Why it did not start when it was due.
    ADD hitch text,
    -- Sums that fade with each batch. Their ratio is the speed of late.
    ADD recent_games float8 NOT NULL DEFAULT 0,
    ADD recent_seconds float8 NOT NULL DEFAULT 0,
    ADD progressed_at timestamptz NOT NULL DEFAULT now();
UPDATE tournaments SET round = 1, queued = game_count - played, started_at = created_at,
    status = CASE WHEN finished_at IS NULL THEN 'running' ELSE 'finished' END,
    format = CASE WHEN is_placement THEN '{"kind": "gauntlet", "challengers": 1}' ELSE format END;
CREATE INDEX ON tournaments (starts_at) WHERE status = 'scheduled';
CREATE INDEX ON tournaments (series_id, id) WHERE series_id IS NOT NULL;
DROP INDEX tournaments_organizer_id_finished_at_idx;

-- What lists and workers need not read of a tournament.
CREATE TABLE setups (
    tournament_id bigint PRIMARY KEY REFERENCES tournaments,
    -- An arena_tournaments::Schedule. Null until the start.
    schedule jsonb,
    opening_source text NOT NULL CHECK (opening_source IN ('book', 'random', 'listed')),
    openings bytea[] NOT NULL,
    is_seed_given boolean NOT NULL,
    -- An entrant's position.
    anchor integer,
    anchor_elo float8,
    invite_code text
);
INSERT INTO setups (tournament_id, schedule, opening_source, openings, is_seed_given)
SELECT id, jsonb_build_object('format', format, 'entrants', count, 'games_per_pair', games_per_pair,
    'stages', jsonb_build_array(jsonb_build_object(
        'round', 1, 'games', games_per_pair, 'games_before', 0, 'openings_before', 0,
        'pairs', CASE WHEN is_placement THEN format ELSE '{"kind": "all"}' END || jsonb_build_object('entrants', count)
    ))), 'random', '{}', true
FROM tournaments, LATERAL (SELECT count(*) FROM entrants WHERE tournament_id = id) AS entrant;

-- Idempotency keys, each with a hash of what was sent under it.
CREATE TABLE submissions (
    organizer_id bigint NOT NULL REFERENCES users,
    key text NOT NULL,
    digest text NOT NULL,
    tournament_id bigint NOT NULL REFERENCES tournaments,
    PRIMARY KEY (organizer_id, key)
);

-- The bots that will become `entrants` at the start: each at its latest version then, unless it is pinned.
CREATE TABLE entries (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    tournament_id bigint NOT NULL REFERENCES tournaments,
    version_id bigint NOT NULL REFERENCES versions,
    is_pinned boolean NOT NULL,
    -- Whether its name in the table has the version's number.
    is_numbered boolean NOT NULL,
    -- In the file, rather than entered by its owner.
    is_listed boolean NOT NULL
);
CREATE INDEX ON entries (tournament_id, id);

-- Those who have used the invite code of a tournament without a roster.
CREATE TABLE members (
    tournament_id bigint NOT NULL REFERENCES tournaments,
    user_id bigint NOT NULL REFERENCES users,
    PRIMARY KEY (tournament_id, user_id)
);

CREATE TABLE roster (
    tournament_id bigint NOT NULL REFERENCES tournaments,
    position integer NOT NULL,
    id text NOT NULL,
    name text NOT NULL,
    -- The account, which need not exist yet, as written and as names are compared.
    user_name text,
    user_key text,
    PRIMARY KEY (tournament_id, position),
    UNIQUE (tournament_id, user_key)
);

-- In `queue`, `black` and `white` are the seats: under Swap2, `black` opens and may end with either colour.
ALTER TABLE queue
    -- The number of the other game on this opening, and once that is stored, how it went.
    ADD twin integer,
    ADD twin_result text,
    ADD twin_fingerprint bigint,
    -- An SPRT's game that has ended before an earlier one waits here, as JSON.
    ADD record bytea;
DROP INDEX queue_tournament_id_id_idx;
CREATE UNIQUE INDEX ON queue (tournament_id, number);

ALTER TABLE games
    -- On the later game of a pair, a hash of both. Null for a repeat of a pair in the same tournament.
    ADD pair_fingerprint bigint,
    -- Those of private and secret tournaments are listed only with their tournament.
    ADD is_listed boolean NOT NULL DEFAULT true;
CREATE INDEX ON games (pair_fingerprint) WHERE pair_fingerprint IS NOT NULL;
CREATE INDEX ON games (id) WHERE is_listed;
DROP INDEX games_black_version_id_id_idx, games_white_version_id_id_idx;
CREATE INDEX ON games (black_version_id, id) WHERE is_listed;
CREATE INDEX ON games (white_version_id, id) WHERE is_listed;

-- Distinct pairs of games, by the result with these colours and then with the others: black, draw or white.
DO $$
DECLARE
    results text;
BEGIN
    FOREACH results IN ARRAY '{bb, bd, bw, db, dd, dw, wb, wd, ww}'::text[] LOOP
        EXECUTE format('ALTER TABLE tournament_totals ADD pairs_%s bigint NOT NULL DEFAULT 0', results);
        EXECUTE format('ALTER TABLE pool_totals ADD pairs_%s bigint NOT NULL DEFAULT 0', results);
    END LOOP;
END $$;

CREATE TABLE opening_totals (
    tournament_id bigint NOT NULL REFERENCES tournaments,
    moves bytea NOT NULL,
    first_game integer NOT NULL,
    black_wins bigint NOT NULL,
    draws bigint NOT NULL,
    white_wins bigint NOT NULL,
    PRIMARY KEY (tournament_id, moves)
);
CREATE INDEX ON opening_totals (tournament_id, first_game);
INSERT INTO opening_totals
SELECT tournament_id, substring(moves FOR 2 * opening), min(number), count(*) FILTER (WHERE result = 'black'),
    count(*) FILTER (WHERE result = 'draw'), count(*) FILTER (WHERE result = 'white')
FROM games WHERE tournament_id IS NOT NULL AND opening > 0 GROUP BY 1, 2;

-- A bot that only private tournaments' files have made is not in the list of bots.
ALTER TABLE bots ADD is_unlisted boolean NOT NULL DEFAULT false;
CREATE INDEX ON bots (id) WHERE is_unlisted;
