-- A private message is now one row, in the room of its two people.
DELETE FROM messages WHERE recipient_id IS NOT NULL AND room <> 'person ' || recipient_id;
UPDATE messages SET room = 'private ' || least(author_id, recipient_id) || ' ' || greatest(author_id, recipient_id)
WHERE recipient_id IS NOT NULL;

-- One person's side of a conversation. They can read the room's messages from `first_id` on.
CREATE TABLE conversations (
    user_id bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    other_id bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    room text NOT NULL,
    first_id bigint NOT NULL,
    last_id bigint NOT NULL,
    is_unread boolean NOT NULL,
    PRIMARY KEY (user_id, other_id),
    -- Messages expire oldest first, so the conversation goes with its last.
    FOREIGN KEY (room, last_id) REFERENCES messages ON DELETE CASCADE
);
CREATE INDEX ON conversations (user_id, last_id);
CREATE INDEX ON conversations (user_id, last_id) WHERE is_unread;
CREATE INDEX ON conversations (other_id);
CREATE INDEX ON conversations (last_id);

-- Nothing says what was seen, so whatever has had no answer is unread.
INSERT INTO conversations
SELECT DISTINCT ON (user_id, other_id) user_id, other_id, room, 0, id, author_id <> user_id
FROM messages, LATERAL (VALUES (author_id, recipient_id), (recipient_id, author_id)) AS side (user_id, other_id)
WHERE recipient_id IS NOT NULL
ORDER BY user_id, other_id, id DESC;

CREATE TABLE former_names (
    user_id bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    name_key text NOT NULL,
    PRIMARY KEY (user_id, name_key)
);

-- What a field of an event says for as long as the account that it names exists. `events.details` has what is left.
CREATE TABLE event_names (
    event_id bigint NOT NULL REFERENCES events ON DELETE CASCADE,
    field text NOT NULL,
    user_id bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    text text NOT NULL,
    PRIMARY KEY (event_id, field)
);
CREATE INDEX ON event_names (user_id);

-- Stored events have only names. Each time that a name was given up, this has whose it was, or 0 if they are deleted.
CREATE TEMPORARY TABLE given_up ON COMMIT DROP AS
SELECT id, coalesce(details ->> 'old', details ->> 'name') AS name, CASE kind WHEN 'account-deleted' THEN 0::bigint END AS user_id
FROM events WHERE kind IN ('renamed', 'account-deleted');
CREATE INDEX ON given_up (name, id);
CREATE INDEX ON given_up (id);
CREATE TEMPORARY TABLE held ON COMMIT DROP AS SELECT id, name, created_at FROM users WHERE NOT is_deleted;
CREATE INDEX ON held (name);

CREATE FUNCTION pg_temp.holder(wanted text, event_id bigint, moment timestamptz) RETURNS bigint LANGUAGE sql AS $$
    SELECT user_id FROM (
        (SELECT id, user_id FROM given_up WHERE name = wanted AND id >= event_id ORDER BY id LIMIT 1)
        UNION ALL
        SELECT NULL, id FROM held WHERE name = wanted AND created_at <= moment
    ) AS holders ORDER BY id NULLS LAST LIMIT 1
$$;

DO $$
DECLARE
    renaming record;
BEGIN
    FOR renaming IN SELECT * FROM events WHERE kind = 'renamed' ORDER BY id DESC LOOP
        UPDATE given_up SET user_id = pg_temp.holder(renaming.details ->> 'name', renaming.id + 1, renaming.created_at)
        WHERE id = renaming.id;
    END LOOP;
END $$;

CREATE TEMPORARY TABLE named ON COMMIT DROP AS
SELECT id, key, value, pg_temp.holder(split_part(value, '/', 1), id, created_at) AS user_id
FROM events, jsonb_each_text(details)
WHERE key IN ('name', 'old', 'admin', 'black', 'white', 'version') AND value IS NOT NULL;
DROP FUNCTION pg_temp.holder;

INSERT INTO event_names SELECT id, key, user_id, value FROM named WHERE user_id > 0;
UPDATE events SET details = details || blanks.fields
FROM (
    SELECT id, jsonb_object_agg(key, 'deleted~' || coalesce(nullif(user_id, 0)::text, '') || regexp_replace(value, '^[^/]*', '')) AS fields
    FROM named WHERE user_id IS NOT NULL GROUP BY id
) AS blanks
WHERE blanks.id = events.id;
