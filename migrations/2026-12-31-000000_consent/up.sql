ALTER TABLE entries
    -- The owner's own entry, by which they let the organizer have the module and the logs.
    ADD is_by_owner boolean NOT NULL DEFAULT false,
    -- Its owner was admitted to the private tournament then, and it counts only while they are.
    ADD is_of_member boolean NOT NULL DEFAULT false,
    -- The path by which the tournament file gave it.
    ADD file text;
ALTER TABLE entrants ADD is_by_owner boolean NOT NULL DEFAULT false, ADD file text;

-- A deleted account keeps its row, so that its results keep their id and nobody else takes its place.
ALTER TABLE roster
    ADD user_id bigint REFERENCES users,
    -- Its user came by a link or entered a bot, and was not just named by the organizer.
    ADD has_joined boolean NOT NULL DEFAULT false,
    -- Of the row's own link.
    ADD code text NOT NULL DEFAULT left(replace(gen_random_uuid()::text, '-', ''), 20),
    -- Missing from the latest file. It is kept, so that sending the wrong file loses nobody's place.
    ADD is_dropped boolean NOT NULL DEFAULT false;
UPDATE roster SET user_id = users.id, user_name = NULL FROM users WHERE name_key = user_key AND role <> 'guest';
ALTER TABLE roster DROP user_key, ALTER code DROP DEFAULT, ADD UNIQUE (user_id, tournament_id);
-- A name that an earlier file gave, and that no account had.
ALTER TABLE roster RENAME user_name TO unmatched_user;

-- Whether the invite link, with an id, claims a row of the roster. Links that are handed out go on working.
ALTER TABLE setups ADD has_shared_link boolean NOT NULL DEFAULT false;
UPDATE setups SET has_shared_link = true WHERE tournament_id IN (SELECT tournament_id FROM roster);

-- Tells a stream of games to look for those that were made up behind it.
ALTER TABLE setups ADD reinstatements integer NOT NULL DEFAULT 0;

CREATE VIEW admitted AS
SELECT tournament_id, user_id, true AS has_joined FROM members
UNION ALL
SELECT tournament_id, user_id, has_joined FROM roster WHERE user_id IS NOT NULL AND NOT is_dropped;

-- Who made an entry was not recorded. It is taken to be the owner, where the owner could have made it.
UPDATE entries SET is_by_owner = true, is_of_member = is_private FROM tournaments, named_versions
WHERE tournaments.id = entries.tournament_id AND named_versions.id = version_id AND NOT is_listed
    AND (NOT is_private OR (tournaments.id, owner_id) IN (SELECT tournament_id, user_id FROM admitted));
UPDATE roster SET has_joined = true FROM entries JOIN named_versions ON named_versions.id = version_id
WHERE is_by_owner AND (entries.tournament_id, owner_id) = (roster.tournament_id, user_id);
UPDATE entrants SET is_by_owner = true FROM tournaments, entries, versions AS entered, versions AS played
WHERE tournaments.id = entrants.tournament_id AND entries.tournament_id = coalesce(series_id, tournaments.id)
    AND entries.is_by_owner AND entered.id = entries.version_id
    AND played.id = entrants.version_id AND played.bot_id = entered.bot_id;

-- That guess must not reach versions that are yet to be written, night after night.
UPDATE entries SET is_by_owner = false WHERE tournament_id IN (SELECT id FROM tournaments WHERE nightly IS NOT NULL);

ALTER TABLE bots
    -- Its owner chose to make it public, so entering a private contest leaves it so.
    ADD is_published boolean NOT NULL DEFAULT false,
    -- Unless it was last uploaded for the usual board.
    ADD board_size smallint;
UPDATE bots SET is_published = true, is_unlisted = false WHERE is_open OR is_shared;

-- An unlisted bot could be named in a public tournament, and is public by that.
UPDATE bots SET is_unlisted = false WHERE is_unlisted AND id IN (
    SELECT bot_id FROM versions JOIN entries ON version_id = versions.id JOIN tournaments ON tournaments.id = tournament_id
    WHERE NOT is_private);

-- A private tournament's file that became a later version of a public bot moves to a private one, NAME-private.
WITH sent AS (
    SELECT DISTINCT versions.id, bot_id
    FROM versions JOIN bots ON bots.id = bot_id
        JOIN entries ON version_id = versions.id JOIN tournaments ON tournaments.id = tournament_id
    WHERE is_private AND versions.created_at = tournaments.created_at AND number > 1
        AND NOT is_unlisted AND length(bots.name) <= 24
        AND NOT EXISTS (SELECT FROM entries JOIN tournaments ON tournaments.id = tournament_id
            WHERE version_id = versions.id AND NOT is_private)
        AND NOT EXISTS (SELECT FROM entrants JOIN tournaments ON tournaments.id = tournament_id
            WHERE version_id = versions.id AND NOT is_private AND (position = 0 OR NOT is_placement))
), made AS (
    INSERT INTO bots (owner_id, name, name_key, is_unlisted, is_retired)
    SELECT owner_id, name || '-private', name_key || '-private', true, is_retired FROM bots
    WHERE id IN (SELECT bot_id FROM sent) ORDER BY id
    ON CONFLICT DO NOTHING RETURNING id, owner_id, name_key
), moved AS (
    UPDATE versions SET bot_id = made.id FROM sent, bots, made
    WHERE versions.id = sent.id AND bots.id = sent.bot_id
        AND (made.owner_id, made.name_key) = (bots.owner_id, bots.name_key || '-private')
    RETURNING versions.id, versions.bot_id
)
UPDATE games SET
    black_player = coalesce((SELECT -bot_id FROM moved WHERE id = black_version_id), black_player),
    white_player = coalesce((SELECT -bot_id FROM moved WHERE id = white_version_id), white_player)
WHERE black_version_id IN (SELECT id FROM moved) OR white_version_id IN (SELECT id FROM moved);

-- Where such a file could not move, or is a secret tournament's, it was still never chosen for sharing.
UPDATE bots SET is_shared = false WHERE is_shared AND id IN (
    SELECT bot_id FROM versions JOIN entries ON version_id = versions.id JOIN tournaments ON tournaments.id = tournament_id
    WHERE (is_private OR is_secret) AND number > 1 AND versions.created_at = tournaments.created_at);

-- The bots that were uploaded for a private contest, as arena/store/src/bots/privacy.rs tells them.
UPDATE bots SET is_unlisted = true
WHERE NOT is_published AND EXISTS (
    SELECT FROM versions JOIN entries ON version_id = versions.id JOIN tournaments ON tournaments.id = tournament_id
    WHERE bot_id = bots.id AND is_of_member
        AND tournaments.created_at <= (SELECT min(created_at) FROM versions WHERE bot_id = bots.id)
) AND NOT EXISTS (
    SELECT FROM versions JOIN entries ON version_id = versions.id JOIN tournaments ON tournaments.id = tournament_id
    WHERE bot_id = bots.id AND NOT is_private);
UPDATE games SET is_listed = false FROM bots
WHERE is_listed AND is_unlisted AND black_player = -bots.id
    AND NOT EXISTS (SELECT FROM tournaments WHERE id = tournament_id AND NOT is_placement);
UPDATE games SET is_listed = false FROM bots
WHERE is_listed AND is_unlisted AND white_player = -bots.id
    AND NOT EXISTS (SELECT FROM tournaments WHERE id = tournament_id AND NOT is_placement);

CREATE OR REPLACE VIEW named_versions AS
SELECT versions.*, bots.owner_id, users.name AS owner, bots.name, users.name_key || '/' || bots.name_key AS key,
    bots.is_open, bots.is_shared, bots.is_retired, bots.is_unlisted AS is_private
FROM versions JOIN bots ON bots.id = versions.bot_id JOIN users ON users.id = bots.owner_id;
