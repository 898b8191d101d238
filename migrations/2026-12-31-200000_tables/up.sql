-- A game is no more public than its table, or than the bot that played it. Games that were played on from a saved
-- position have always been at tables by link.
UPDATE games SET
    is_listed = false,
    at_table = at_table || jsonb_build_object(
        'is_public', false, 'link_key', hashtextextended(gen_random_uuid()::text, 0) & 9223372036854775807)
WHERE at_table IS NOT NULL AND (at_table ->> 'is_public' = 'false' OR EXISTS (
    SELECT FROM versions JOIN bots ON bots.id = bot_id
    WHERE is_unlisted AND versions.id IN (black_version_id, white_version_id)));
UPDATE tables SET is_public = false WHERE is_public AND EXISTS (
    SELECT FROM versions JOIN bots ON bots.id = bot_id
    WHERE is_unlisted AND replace(state, '\u0000', '\u0001')::jsonb -> 'chairs'
        @> format('[{"occupant": {"bot": %s}}]', versions.id)::jsonb);

-- So that players still find those games.
CREATE INDEX unlisted_games_by_black ON games (black_player, kind, finished_at, id) INCLUDE (white_player)
    WHERE NOT is_listed AND at_table IS NOT NULL;
CREATE INDEX unlisted_games_by_white ON games (white_player, kind, finished_at, id) INCLUDE (black_player)
    WHERE NOT is_listed AND at_table IS NOT NULL;

ALTER TABLE tables
    -- An arena_tables::RatedPosition, while a rated game is in play, and when that game began.
    ADD rated_position bytea,
    ADD rated_since timestamptz NOT NULL DEFAULT now();
CREATE INDEX rated_tables ON tables (id) WHERE rated_position IS NOT NULL;
-- The next change of the table fills in the stones.
UPDATE tables SET rated_position = ''
WHERE phase = 'playing' AND replace(state, '\u0000', '\u0001')::jsonb #>> '{settings, is_rated}' = 'true';

-- The rated games between two established accounts. Whoever has none is not in the ranking.
ALTER TABLE records ADD ranked_games integer NOT NULL DEFAULT 0;
UPDATE records SET ranked_games = (
    SELECT count(*) FROM rating_history AS history JOIN games ON games.id = game_id
    WHERE (history.user_id, history.game) = (records.user_id, records.game) AND octet_length(moves) >= 4
        AND NOT EXISTS (SELECT FROM users WHERE users.id IN (black_user_id, white_user_id) AND role = 'guest'));
