ALTER TABLE settings
    ADD talk_days integer NOT NULL DEFAULT 30,
    ADD bot_log_days integer NOT NULL DEFAULT 30;

-- The row of a deleted account stays for as long as games, bots or tournaments name it.
ALTER TABLE users ADD is_deleted boolean NOT NULL DEFAULT false;

-- Set when an owner's account is deleted. `bytes` is then emptied, unless somebody else needs them.
ALTER TABLE modules ADD disowned_at timestamptz;

-- What goes with an account. arena/store/src/upkeep/deletion.rs follows these rules even where the row stays.
DO $$
DECLARE
    own record;
BEGIN
    FOR own IN SELECT * FROM (VALUES
        ('credentials', 'user_id'), ('messages', 'author_id'), ('messages', 'recipient_id'), ('blocks', 'user_id'),
        ('blocks', 'blocked_id'), ('records', 'user_id'), ('rating_history', 'user_id'), ('members', 'user_id'),
        ('submissions', 'organizer_id'), ('former_bot_names', 'owner_id')
    ) AS own (relation, field) LOOP
        EXECUTE format(
            'ALTER TABLE %1$s DROP CONSTRAINT %1$s_%2$s_fkey, ADD FOREIGN KEY (%2$s) REFERENCES users ON DELETE CASCADE',
            own.relation, own.field);
    END LOOP;
END $$;

-- So that deleting costs by what is deleted, and not by what is kept.
CREATE INDEX messages_by_age ON messages (created_at);
CREATE INDEX messages_by_author ON messages (author_id);
CREATE INDEX messages_by_recipient ON messages (recipient_id) WHERE recipient_id IS NOT NULL;
CREATE INDEX events_by_age ON events (created_at);
CREATE INDEX closed_tables_by_age ON tables (changed_at) WHERE phase = 'closed';
CREATE INDEX credentials_by_expiry ON credentials (expires_at) WHERE expires_at IS NOT NULL;
CREATE INDEX logged_games_by_age ON games (finished_at) WHERE octet_length(logs) > 0;
CREATE INDEX guests_by_age ON users (created_at) WHERE role = 'guest' AND NOT is_deleted;
CREATE INDEX disowned_modules ON modules (disowned_at) WHERE disowned_at IS NOT NULL;
CREATE INDEX blocks_by_blocked ON blocks (blocked_id);
CREATE INDEX members_by_user ON members (user_id);
CREATE INDEX roster_by_user ON roster (user_key) WHERE user_key IS NOT NULL;
CREATE INDEX connections_by_user ON connections (user_id) WHERE user_id IS NOT NULL;
CREATE INDEX tournaments_by_organizer ON tournaments (organizer_id);
CREATE INDEX versions_by_module ON versions (sha256);
CREATE INDEX entries_by_version ON entries (version_id);
