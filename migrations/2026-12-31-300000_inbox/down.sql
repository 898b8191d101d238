UPDATE events SET details = details || named.fields
FROM (SELECT event_id, jsonb_object_agg(field, text) AS fields FROM event_names GROUP BY event_id) AS named
WHERE event_id = events.id;

INSERT INTO messages (room, author_id, recipient_id, text, created_at)
SELECT 'person ' || user_id, author_id, recipient_id, text, created_at
FROM conversations JOIN messages USING (room) WHERE id >= first_id ORDER BY id;
DROP TABLE event_names, former_names, conversations;
DELETE FROM messages WHERE room LIKE 'private %';
