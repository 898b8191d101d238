ALTER TABLE quotas ADD log_mib integer NOT NULL DEFAULT 32;
UPDATE quotas SET log_mib = 1024 WHERE role = 'organizer';

-- The bytes that a user's bots logged on one day, in UTC. A row goes once those logs have.
CREATE TABLE log_usage (
    user_id bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    day timestamptz NOT NULL DEFAULT date_trunc('day', now(), 'UTC'),
    bytes bigint NOT NULL DEFAULT 0,
    PRIMARY KEY (user_id, day)
);
CREATE INDEX log_usage_by_age ON log_usage (day);

-- Deleting a game looks here.
CREATE INDEX rating_history_by_game ON rating_history (game_id);

-- A move that lost on time was not counted. It took at least the time that its game's reason names.
UPDATE version_totals SET
    moves = moves + late.count, micros = micros + late.sum, longest_micros = greatest(longest_micros, late.max)
FROM (
    SELECT version_id, pool_id, count(*), sum(micros), max(micros)
    FROM (
        SELECT CASE result WHEN 'white' THEN black_version_id ELSE white_version_id END AS version_id, pool_id,
            allowed[1]::bigint * CASE allowed[2]
                WHEN 'h' THEN 3600000000 WHEN 'm' THEN 60000000 WHEN 's' THEN 1000000 WHEN 'ms' THEN 1000 ELSE 1
            END AS micros
        FROM games JOIN tournaments ON tournaments.id = games.tournament_id,
            regexp_match(reason, '^took more than the (\d+)(h|m|s|ms|us) allowed$') AS allowed
        WHERE ending = 'time' AND allowed IS NOT NULL AND NOT tournaments.is_private
            AND black_version_id <> white_version_id
    ) AS lost
    GROUP BY version_id, pool_id
) AS late
WHERE (version_totals.version_id, version_totals.pool_id, ending) = (late.version_id, late.pool_id, 'time');

-- Far slower than its meter, so the ladder makes it nobody's opponent.
ALTER TABLE versions ADD is_slow boolean NOT NULL DEFAULT false;
