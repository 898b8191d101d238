DROP VIEW admitted;
ALTER TABLE roster RENAME unmatched_user TO user_name;
ALTER TABLE roster ADD user_key text, ADD UNIQUE (tournament_id, user_key);
DELETE FROM roster WHERE is_dropped;
UPDATE roster SET user_name = users.name, user_key = name_key FROM users WHERE users.id = user_id;
ALTER TABLE roster DROP user_id, DROP has_joined, DROP code, DROP is_dropped;
CREATE INDEX roster_by_user ON roster (user_key) WHERE user_key IS NOT NULL;
ALTER TABLE setups DROP has_shared_link, DROP reinstatements;
ALTER TABLE entries DROP is_by_owner, DROP is_of_member, DROP file;
ALTER TABLE entrants DROP is_by_owner, DROP file;
-- `named_versions` keeps its last column, since other views stand on it.
ALTER TABLE bots DROP is_published, DROP board_size;
