-- A disqualified entrant, whose games are out of its pool's totals.
ALTER TABLE entrants ADD is_struck boolean NOT NULL DEFAULT false;
UPDATE entrants SET is_struck = true
FROM setups, jsonb_object_keys(schedule -> 'disqualified') AS struck
WHERE setups.tournament_id = entrants.tournament_id AND position = struck::integer;

-- A game is rated if both its entrants are here, and are different versions.
CREATE VIEW rated_entrants AS
SELECT entrants.tournament_id, position, version_id, pool_id
FROM entrants
JOIN tournaments ON tournaments.id = entrants.tournament_id
JOIN setups ON setups.tournament_id = entrants.tournament_id
JOIN pools ON pools.id = pool_id
WHERE NOT is_struck AND NOT is_private AND (opening_source = 'book' OR conditions @> '{"swap2": true}');

-- The pools that have counted other games are counted again.
CREATE TEMP TABLE miscounted AS
SELECT DISTINCT pool_id FROM entrants JOIN tournaments ON tournaments.id = tournament_id
WHERE NOT is_private AND played > 0
    AND NOT EXISTS (
        SELECT FROM rated_entrants AS rated
        WHERE (rated.tournament_id, rated.position) = (entrants.tournament_id, entrants.position));
CREATE TEMP TABLE sides AS SELECT * FROM rated_entrants WHERE pool_id IN (TABLE miscounted);
CREATE UNIQUE INDEX ON sides (tournament_id, position);
ANALYZE sides;
CREATE TEMP TABLE counted AS
SELECT one.pool_id, black_version_id, white_version_id, result, ending, fingerprint FROM games
JOIN sides AS one ON (one.tournament_id, one.position) = (games.tournament_id, black)
JOIN sides AS other ON (other.tournament_id, other.position) = (games.tournament_id, white)
WHERE black_version_id <> white_version_id;
ANALYZE counted;

DELETE FROM pool_totals WHERE scope_id IN (TABLE miscounted);
INSERT INTO pool_totals (scope_id, black, white, black_wins, draws, white_wins,
    distinct_black_wins, distinct_draws, distinct_white_wins)
SELECT pool_id, black_version_id, white_version_id,
    count(*) FILTER (WHERE result = 'black'),
    count(*) FILTER (WHERE result = 'draw'),
    count(*) FILTER (WHERE result = 'white'),
    count(DISTINCT fingerprint) FILTER (WHERE result = 'black'),
    count(DISTINCT fingerprint) FILTER (WHERE result = 'draw'),
    count(DISTINCT fingerprint) FILTER (WHERE result = 'white')
FROM counted GROUP BY 1, 2, 3;

-- A pair's first game is the one in which the lower number had Black: a position there, and a version's id here.
UPDATE pool_totals SET (pairs_bb, pairs_bd, pairs_bw, pairs_db, pairs_dd, pairs_dw, pairs_wb, pairs_wd, pairs_ww)
    = (bb, bd, bw, db, dd, dw, wb, wd, ww)
FROM (
    SELECT one.pool_id, least(one.version_id, other.version_id) AS low, greatest(one.version_id, other.version_id) AS high,
        sum(pairs_bb) AS bb, sum(pairs_dd) AS dd, sum(pairs_ww) AS ww,
        sum(CASE WHEN is_turned THEN pairs_db ELSE pairs_bd END) AS bd,
        sum(CASE WHEN is_turned THEN pairs_bd ELSE pairs_db END) AS db,
        sum(CASE WHEN is_turned THEN pairs_wb ELSE pairs_bw END) AS bw,
        sum(CASE WHEN is_turned THEN pairs_bw ELSE pairs_wb END) AS wb,
        sum(CASE WHEN is_turned THEN pairs_wd ELSE pairs_dw END) AS dw,
        sum(CASE WHEN is_turned THEN pairs_dw ELSE pairs_wd END) AS wd
    FROM tournament_totals
    JOIN sides AS one ON (one.tournament_id, one.position) = (scope_id, black)
    JOIN sides AS other ON (other.tournament_id, other.position) = (scope_id, white),
    LATERAL (SELECT one.version_id > other.version_id AS is_turned) AS orientation
    GROUP BY 1, 2, 3
) AS paired
WHERE (scope_id, black, white) = (pool_id, low, high);

-- Its times and memory are those of all public games, rated or not, and stay.
UPDATE version_totals SET (wins, draws, losses) = (0, 0, 0) WHERE pool_id IN (TABLE miscounted);
UPDATE version_totals AS total SET (wins, draws, losses) = (won, drawn, lost)
FROM (
    SELECT version_id, pool_id, ending, count(*) FILTER (WHERE result = color) AS won,
        count(*) FILTER (WHERE result = 'draw') AS drawn, count(*) FILTER (WHERE result NOT IN (color, 'draw')) AS lost
    FROM counted, LATERAL (VALUES (black_version_id, 'black'), (white_version_id, 'white')) AS side (version_id, color)
    GROUP BY 1, 2, 3
) AS own
WHERE (total.version_id, total.pool_id, total.ending) = (own.version_id, own.pool_id, own.ending);

UPDATE pools SET rated_games = (SELECT coalesce(sum(black_wins + draws + white_wins), 0) FROM pool_totals WHERE scope_id = id)
WHERE id IN (TABLE miscounted);
DROP TABLE miscounted, sides, counted;

-- The stored tables have a mean of 1500. They follow from the totals, and are fitted again.
UPDATE pools SET fit = NULL, fitted_games = -1;

-- False for a rating that was relative to the mean of its group at the time, as all were until now.
ALTER TABLE version_ratings ADD is_on_scale boolean NOT NULL DEFAULT false,
    DROP CONSTRAINT version_ratings_pkey, ADD PRIMARY KEY (version_id, pool_id, is_on_scale, games);

-- Each version's rating on the fixed scale as it was last fitted, so that the ladder need not read a whole table.
CREATE TABLE ladder_ratings (
    pool_id bigint NOT NULL REFERENCES pools,
    version_id bigint NOT NULL REFERENCES versions ON DELETE CASCADE,
    elo float8 NOT NULL,
    -- Half the width of its 95% interval.
    margin float8 NOT NULL,
    PRIMARY KEY (pool_id, version_id)
);
CREATE INDEX ON ladder_ratings (pool_id, elo);
